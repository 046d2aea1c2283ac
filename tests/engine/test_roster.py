import pytest

from tests.coming_and_going import CALL_TIME, THREE, each, join, leave, played
from warptable import IllegalAnswerError, MalformedAnswerError
from warptable.engine.rounds import Round, next_turn

UNDER_WAY = {
    "world": (6, 1, 1),
    "smash": (),
    "kong": (*["jump-100"] * 8, "jump-200", 6, 1, 1),
    "rpg": (),
}


@pytest.mark.parametrize("game", UNDER_WAY)
def test_a_record_has_those_who_began_and_the_summary_says_who_is_present(game):
    commands = [leave("bob"), join(" Di "), leave("Di"), join("BOB")]
    match = played(game, THREE, *UNDER_WAY[game], *commands)
    assert each(match, "name") == [*THREE, "Di"]
    assert each(match, "present") == [True, True, True, False]
    record = match.record()
    assert record["players"] == THREE
    assert record["answers"][-4:] == [leave("Bob"), join("Di"), leave("Di"), join("Bob")]


@pytest.mark.parametrize(
    ("commands", "error", "cause"),
    [
        ([join("Ann")], IllegalAnswerError, "playing already"),
        ([join("Ann\u200b")], IllegalAnswerError, "own name"),
        ([join(" ")], IllegalAnswerError, "cannot be blank"),
        ([join("D" * 41)], IllegalAnswerError, "longer than 40"),
        ([leave("Bbo")], IllegalAnswerError, 'Did you mean "Bob"'),
        ([leave("Bob"), leave("Bob")], IllegalAnswerError, "has left already"),
        ([leave("Bob"), leave("Cy")], IllegalAnswerError, "2 players must stay"),
        ([CALL_TIME, CALL_TIME], IllegalAnswerError, "called already"),
        ([leave("Bob") | {"by": "Ann"}], IllegalAnswerError, "only for themselves"),
        ([join("Di") | {"by": "Di"}], IllegalAnswerError, "only for themselves"),
        ([CALL_TIME | {"by": "Ann"}], IllegalAnswerError, "Only the host"),
        ([{"do": "join"}], MalformedAnswerError, 'only "player"'),
        ([join(4)], MalformedAnswerError, 'only "player"'),
        ([join("Di") | {"lives": 9}], MalformedAnswerError, 'only "player"'),
        ([CALL_TIME | {"in": 5}], MalformedAnswerError, "nothing more"),
        ([{"do": "joyn"}], MalformedAnswerError, 'Did you mean "join"'),
    ],
    ids=str,
)
@pytest.mark.parametrize("game", ["world", "smash", "kong"])
def test_a_wrong_command_is_explained_and_changes_nothing(game, commands, error, cause):
    match = played(game, THREE, *UNDER_WAY[game], *commands[:-1])
    before = match.summary(), match.record()
    with pytest.raises(error, match=cause):
        match.answer(commands[-1])
    assert (match.summary(), match.record()) == before


def test_seats_run_out_even_if_people_keep_leaving():
    visits = [command(f"P{n}") for n in range(13) for command in (join, leave)]
    with pytest.raises(IllegalAnswerError, match="16 seats"):
        played("smash", THREE, *visits, join("One more"))


def test_a_round_begins_where_the_game_did_even_if_that_player_is_away():
    assert next_turn(Round(1, (2,)), 0, (0, 2), False) == (2, Round(1))
    assert next_turn(Round(1, (2,)), 0, (0, 2), True) is None


def test_one_whose_place_has_passed_plays_at_the_end_of_the_last_round():
    assert next_turn(Round(0, (0,)), 2, (0, 1, 2), True) == (1, Round(0, (0, 2)))
    assert next_turn(Round(0, (0, 2)), 1, (0, 1, 2), True) is None
