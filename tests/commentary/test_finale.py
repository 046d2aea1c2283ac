from math import sqrt

import pytest

from warptable import Prompt
from warptable.commentary.finale import tally


def test_a_tally_sets_what_came_up_against_the_weights():
    die = Prompt("chance", "red", 0, "Ann", (3, "rest"), (1, 2))
    three, rest = tally([(die, 3)] * 5 + [(die, "rest")] * 4)
    assert (three.seen, rest.seen) == (5, 4)
    assert (three.expected, rest.expected, rest.deviation) == pytest.approx((3, 6, sqrt(2)))
