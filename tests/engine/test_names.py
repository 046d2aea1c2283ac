import pytest

import warptable
from warptable import SetupError
from warptable.engine.names import read_new_name, read_new_players

INVISIBLE = "\u200b\u200d\u2060\u00ad\ufe0f\U000e0100\u034f\u3164\u115f\u2800\u180b\u17b4\u2065"


@pytest.mark.parametrize(
    "names",
    [
        *(("Ann", f"Ann{character}") for character in INVISIBLE),
        ("Ann", "Ann \u200b"),
        ("Ann Lee", "Ann\u2800Lee"),
        ("Ann", "Ａｎｎ"),
        ("Ann", "𝐀𝐧𝐧"),
        ("Ann", "\u0410nn"),
        ("Ann", "\u0391NN"),
        ("Ian", "\u0406an"),
        ("\u0391nn", "\u0410nn"),
        ("Zoë", "Zo\u0451"),
        ("Zoë", "Zoe\u034f\u0308"),
        ("カギ", "ｶｷﾞ"),
    ],
    ids=ascii,
)
def test_a_new_name_cannot_look_like_another(names):
    for players in (names, names[::-1]):
        with pytest.raises(SetupError, match="their own name"):
            warptable.start("world", players)


@pytest.mark.parametrize("name", [*INVISIBLE, "\u0301", "\u0301 \u20dd", "\U0001d159"], ids=ascii)
def test_a_new_name_cannot_look_blank(name):
    with pytest.raises(SetupError, match="blank"):
        read_new_name(name, [])


@pytest.mark.parametrize(
    "names",
    [
        ("👩\u200d🚀", "👩\u200d🚒", "❤️", "👍🏻", "👍🏿"),
        ("علی\u200cرضا", "علی", "رضا"),
        ("かき", "かぎ", "カキ"),
        ("Zoe", "Zoë", "Zoé"),
        ("Al", "AI", "A1", "Bjorn", "Bjom"),
        ("Anna", "Анна", "Άννα"),
        ("राम", "रमा", "민수", "민서", "?", "!"),
    ],
    ids=ascii,
)
def test_honest_names_are_kept_as_they_are(names):
    assert read_new_players(names) == names


def test_a_record_with_such_names_still_replays():
    players = ["Ann", "Ann\ufe0f", "\u0410nn", "\u0301"]
    assert warptable.replay({"game": "world", "players": players}).record()["players"] == players
    assert read_new_name(" Bob ", players) == "Bob"
