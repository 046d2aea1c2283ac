import json


def record(run):
    code = run("tables").output.split()[0]
    return json.loads(run("tables", "export", code).stdout)


def test_people_come_and_go_and_time_is_called_in_the_terminal(run):
    typing = ["6", "1", "join Aunt Di", "leave bob", "back Bob", "leave Ann", "call time"]
    typing += ["1", "died", "3", "cleared"]
    told = run("play", "world", "Ann", "Bob", "--dice", "real", typing=typing).output
    for line in ("Aunt Di joins", "Bob is back", "(away)", "Last round!", "Aunt Di won!"):
        assert line in told
    assert record(run)["players"] == ["Ann", "Bob"]


def test_a_refusal_is_explained_and_a_bot_can_mind_a_seat(run):
    typing = ["join Cy", "6", "1", "leave Bob", "bot Ann", "back Ann"]
    told = run("play", "kong", "Ann", "Bob", "--hand", 0, "--dice", "real", typing=typing).output
    assert "until the order is settled" in told
    assert "At least 2 players must stay" in told
    assert told.index("Ann moves to") < told.index("Bob: roll the dice")


def test_a_gm_types_them_as_they_would_any_command(run):
    run("play", "rpg", "Ann", typing=["join player=Bob", "leave Ann"])
    assert [each["do"] for each in record(run)["answers"]] == ["join", "leave"]
