"""Every game passes the checks that are offered to games from outside."""

import pytest

from tests.games.rpg.commanding import random_answer
from warptable.kit.registry import all_plugins
from warptable.testing import check_pages, check_rules, variants


def shortened(game, players, options):
    """A race along a whole screen is long, so only the variants that change the board run one."""
    changes_the_board = options.keys() <= {"edition", "direction", "shuffle", "dlc"}
    is_short = game == "smash" and not changes_the_board
    return game, players, {**options, "length": 12} if is_short else options


EVERY_VARIANT = pytest.mark.parametrize(
    ("game", "players", "options"),
    [shortened(plugin.id, *variant) for plugin in all_plugins() for variant in variants(plugin.id)],
    ids=str,
)
MAKERS = {"rpg": random_answer}


@EVERY_VARIANT
def test_the_rules_pass_the_shared_checks(game, players, options):
    check_rules(game, players, options, make_answer=MAKERS.get(game))


@EVERY_VARIANT
def test_the_pages_pass_the_shared_checks(game, players, options):
    check_pages(game, players, options, make_answer=MAKERS.get(game))
