import json

from tests.web.visiting import RACE


def test_a_bad_file_is_named_and_the_rest_still_run(run, tmp_path):
    for name, answers in {"one": [5], "bad": [5, 2, 8], "two": [5, 2]}.items():
        (tmp_path / name).write_text(json.dumps({**RACE, "answers": answers}))
    result = run("replay", *(tmp_path / name for name in ("one", "bad", "lost", "two")), "--json")
    topics = [json.loads(line)["prompt"]["topic"] for line in result.stdout.splitlines()]
    assert (result.exit_code, topics) == (1, ["order", "move"])
    assert "bad: The record's answer 3" in result.stderr
    assert "lost: It cannot be opened" in result.stderr


def test_without_json_it_says_where_the_game_stands(run, tmp_path):
    (tmp_path / "race").write_text(json.dumps(RACE))
    result = run("replay", tmp_path / "race")
    assert result.exit_code == 0
    assert 'waiting for Ann to answer "order"' in result.stdout
