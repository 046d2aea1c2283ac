from tests.commentary.histories import history
from warptable.commentary.log import since_the_last_turn

A_ROUND = [6, 1, 1, 1, "cleared", 3, "died", 1, "died"]


def recap(answers, seat):
    steps = history("world", answers)
    since = since_the_last_turn([step for step, _ in steps], seat, "move", steps[-1][1].prompt)
    return [step.answer for step in since]


def test_a_recap_runs_from_the_end_of_the_last_turn():
    assert recap(A_ROUND, 0) == ["cleared", 3, "died", 1, "died"]
    assert recap(A_ROUND, 2) == ["died"]


def test_a_turn_that_is_under_way_does_not_cut_it_short():
    assert recap([*A_ROUND, 2], 0) == ["cleared", 3, "died", 1, "died", 2]


def test_before_a_first_turn_it_is_the_whole_game():
    assert recap(A_ROUND[:5], 2) == [None, *A_ROUND[:5]]
