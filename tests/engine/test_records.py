import pytest

import warptable

BARE = {"game": "world", "players": ["Ann", "Bob"]}


def test_only_the_game_and_players_are_required():
    assert warptable.replay(BARE).prompt.topic == "order"


def test_a_record_spells_out_its_format_and_the_defaults():
    record = warptable.replay({**BARE, "answers": [5, 2]}).record()
    assert (record["format"], record["options"]["lives"], record["answers"]) == (1, 5, [5, 2])


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ([], "is an object"),
        ({"game": "world"}, 'no "players"'),
        ({**BARE, "answer": []}, 'Did you mean "answers"'),
        ({**BARE, "answers": "5"}, '"answers" must be a list'),
        ({**BARE, "options": []}, '"options" must be an object'),
        ({**BARE, "format": True}, '"format" must be a whole number'),
        ({**BARE, "format": 0}, "no record format 0"),
        ({"format": 3, "novelty": 1}, "Update Warptable"),
        ({**BARE, "answers": [1] * 50_001}, "more than 50,000"),
        ({**BARE, "answers": [5, 2, 9]}, "answer 3 is wrong: 9 is no answer"),
        ({**BARE, "options": {"lives": 1}, "answers": [5, 2, 1, "died", 1]}, "answer 5 .* over"),
    ],
)
def test_a_wrong_record_is_refused_with_its_cause(record, cause):
    with pytest.raises(warptable.RecordError, match=cause):
        warptable.replay(record)
