import json
import re
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from warptable.engine.errors import IllegalAnswerError, ProblemsError, SetupError
from warptable.games.rpg.rules.characters import changes
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.characters.files import character_text, read_character
from warptable.games.rpg.rules.characters.legality import problems
from warptable.games.rpg.rules.characters.sheet import sheet_of
from warptable.games.rpg.rules.characters.surprise import roll_stats, surprise
from warptable.games.rpg.rules.content.effects import STATS
from warptable.games.rpg.rules.content.loading import library_of
from warptable.kit.files import read_data

LIBRARY = library_of()
GUIDE = (Path(__file__).parents[3] / "docs" / "characters.md").read_text(encoding="utf-8")
ZOE = """\
name = "Zoë"
race = "shy-guy"
hometown = "yoster-isle"
perks = ["minion"]
flaws = ["self-reliant"]
choices = { minion = "Bob-omb" }

[points]
heart = 3
"""


def opened(saved):
    return read_character(LIBRARY, read_data(saved))


def problems_in(data):
    with pytest.raises(ProblemsError) as refusal:
        read_character(LIBRARY, data)
    return refusal.value.problems


def words(longest):
    anything = st.text(st.characters(categories=["L", "M", "N", "P", "S", "Zs"]), max_size=longest)
    awkward = st.sampled_from(['"""', "'''", "\\n", "# x", "<b>", "[a]", "{", "007", "김 🐢"])
    return (anything | awkward).filter(str.strip)


def ids(entries):
    return st.sampled_from(list(entries))


@st.composite
def legal_characters(draw):
    random = draw(st.randoms(use_true_random=True))
    data = to_builtins(surprise(LIBRARY, random))
    data |= {"name": draw(words(12)), "notes": "\n".join(draw(st.lists(words(20), max_size=3)))}
    data |= {"xp": draw(st.integers(10, 40))}
    if method := draw(st.sampled_from(["", "", "rolls", "stats"])):
        data |= {"points": None, method: roll_stats(random)}
    if draw(st.booleans()):
        data["flaws"] = ["Says " + draw(words(20))]
    character = read_character(LIBRARY, data)

    careers = (c.id for c in LIBRARY.classes.values() if c.requires.race in (None, data["race"]))
    raises = st.lists(ids(STATS), max_size=2).map(tuple)
    levels = st.builds(changes.LevelUp, raises=raises, career=ids([*careers, None]))
    wanted = draw(st.lists(levels, min_size=1, max_size=4))
    for item in draw(st.lists(ids(LIBRARY.items), min_size=1, max_size=4)):
        wanted += [changes.Gain(item=item, count=random.randint(1, 2)), changes.Equip(item=item)]
    wanted += [
        changes.BuyPerk(perk=draw(ids(LIBRARY.perks))),
        changes.Learn(ability=draw(ids(a.id for a in LIBRARY.abilities.values() if a.xp))),
        changes.Gain(count=draw(st.integers(0, 20))),
    ]
    for each in wanted:
        with suppress(IllegalAnswerError):
            character = changes.change(LIBRARY, character, each)
    return character


@settings(max_examples=80)
@given(legal_characters())
def test_a_legal_character_survives_export_and_import(character):
    assert opened(character_text(character)) == character
    assert opened(json.dumps(to_builtins(character)).encode()) == character


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "text", [ZOE, json.dumps(tomllib.loads(ZOE), indent=1)], ids=["toml", "json"]
)
def test_a_file_from_notepad_reads_the_same(text, encoding):
    assert opened(text.replace("\n", "\r\n").encode(encoding)) == opened(ZOE.encode())


@pytest.mark.parametrize(
    ("clean", "sloppy"),
    [
        ("shy-guy", "Shy Guy"),
        ("yoster-isle", "Yos’ter Isle"),
        ('["self-reliant"]', '"Self Reliant"'),
        ("Bob-omb", "bobomb"),
        ("Zoë", " Zoe\u0308 "),
        ("race", "Race"),
        ("[points]", "[POINTS]"),
        ("heart = 3", 'Heart = "3"'),
    ],
)
def test_a_sloppy_file_reads_the_same(clean, sloppy):
    assert opened(ZOE.replace(clean, sloppy).encode()) == opened(ZOE.encode())


def test_slips_and_broken_rules_are_all_listed_at_once():
    data = {"name": "", "race": "gomba", "perk": "x", "coins": "lots", "points": {"heart": 8}}
    assert problems_in(data) == [
        'In name: this must be plain text of 1 to 40 characters, not "".',
        'There is no field "perk". Did you mean "perks"?',
        'In coins: this must be a whole number from 0 to 99999, not "lots".',
        'There is no race "gomba". Did you mean "goomba"?',
        "Choose a hometown.",
        "A new character has 7 points to spend, not 8.",
        "Heart would start at 10, and points cannot take it past 5.",
    ]


def test_stated_stats_need_only_a_name():
    stats = dict.fromkeys(STATS, 9)
    assert read_character(LIBRARY, {"name": "Boss", "stats": stats}).stats == stats
    assert problems_in({"stats": stats}) == ['"name" is missing.']


def test_a_list_is_not_a_character():
    assert problems_in([1]) == ["This must be a table of fields, not [1]."]


def test_a_newer_format_asks_for_an_update():
    with pytest.raises(SetupError, match="Update Warptable"):
        opened(f"format = 2\n{ZOE}".encode())


def test_what_came_from_extras_is_flagged_and_kept_where_they_are_off():
    core = library_of((), False)
    zoe = read_character(core, tomllib.loads(ZOE) | {"items": "bucket"})
    assert zoe.count("bucket") == 1
    assert 'bucket is from the pack "extras", which is not loaded' in problems(core, zoe)[0].text


def test_the_guides_example_is_legal_and_has_the_numbers_that_it_claims():
    kenny = opened(re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1].encode())
    sheet = sheet_of(LIBRARY, kenny)
    assert problems(LIBRARY, kenny) == []
    assert f"with {sheet['hp']} HP and {sheet['fp']} FP" in GUIDE


def test_the_guide_has_every_field():
    assert [field for field in Character.__struct_fields__ if f"`{field}`" not in GUIDE] == []
