import re
import tomllib
from importlib.resources import files
from pathlib import Path

import pytest

from warptable.engine.errors import IllegalAnswerError, ProblemsError
from warptable.engine.lenient import read_as
from warptable.games.rpg.rules.characters.changes import LevelUp, change
from warptable.games.rpg.rules.characters.files import character_text, read_character, tidied
from warptable.games.rpg.rules.characters.inventory import with_kit
from warptable.games.rpg.rules.characters.legality import problems
from warptable.games.rpg.rules.characters.sheet import sheet_of
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.loading import library_of, read_pack
from warptable.games.rpg.rules.content.packs import Pack, built_in, schema
from warptable.games.rpg.screens.sheets import sheet_view
from warptable.games.rpg.screens.workshop.browser_files import pack_text
from warptable.kit.files import read_data

RPG = files("warptable.games.rpg")
GUIDE = (Path(__file__).parents[3] / "docs" / "homebrew.md").read_text(encoding="utf-8")
TOAD_TOWN = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]
TOAD = {"name": "Tod", "race": "toad", "hometown": "nimbus-land", "points": {}}
KOOPA = TOAD | {"race": "koopa"}
HAT = {"id": "bobble-hat", "equipped": True}
JSON_TYPES = {"object": dict, "array": list, "string": str, "integer": int, "boolean": bool}


def shipped(path):
    return tomllib.loads((RPG / path).read_text(encoding="utf-8"))


def loaded(text):
    return library_of((read_pack(library_of(), tomllib.loads(text)),))


def mine(text):
    return loaded(f'name = "Mine"\n{text}')


def sheet(library, data, tags=()):
    return sheet_of(library, read_character(library, data), (), frozenset(tags))


def moved(character, library):
    return read_character(library, read_data(character_text(character)))


def flags(library, character):
    return [each.text for each in problems(library, character) if "the pack" in each.text]


def fits(data, shape, shapes):
    """As much of JSON Schema as says which fields there are, and of what type."""
    if "$ref" in shape:
        return fits(data, shapes[shape["$ref"].rpartition("/")[2]], shapes)
    if "anyOf" in shape:
        return any(fits(data, each, shapes) for each in shape["anyOf"])
    if "enum" in shape:
        return data in shape["enum"]
    if type(data) is not JSON_TYPES.get(shape["type"]):
        return False
    if isinstance(data, list):
        return all(fits(each, shape["items"], shapes) for each in data)
    if isinstance(data, dict):
        fields = {
            k: shape.get("properties", {}).get(k, shape["additionalProperties"]) for k in data
        }
        is_whole = data.keys() >= set(shape.get("required", ()))
        return is_whole and all(f and fits(data[k], f, shapes) for k, f in fields.items())
    return True


def test_core_has_all_that_the_rulebook_lists():
    core = built_in("core")
    raceless = [career for career in core.classes if not career.requires.race]
    assert (len(core.races), len(core.classes) - len(raceless), len(raceless)) == (5, 32, 5)
    assert [len(each) for each in (core.items, core.perks, core.flaws)] == [5, 6, 1]
    assert len(core.hometowns) == 9


def test_extras_gives_each_blank_race_and_class_an_ability():
    core, library = library_of((), False), library_of()
    blanks = [(k, i) for k in ("races", "classes") for i, e in core.all(k).items() if not e.effects]
    assert len(blanks) == 3 + 28
    for kind, blank in blanks:
        granted = [library.abilities[e.grant] for e in library.all(kind)[blank].effects if e.grant]
        assert any(ability.use or ability.effects for ability in granted), blank


def test_extras_has_flaws_creatures_bosses_and_a_kit_for_every_hometown():
    extras = built_in("extras")
    bosses = sum(creature.boss for creature in extras.creatures)
    assert len(extras.flaws) >= 8
    assert bosses >= 3
    assert len(extras.creatures) - bosses >= 15
    assert all(hometown.kit for hometown in library_of().hometowns.values())


def test_what_extras_adds_is_labelled():
    library = library_of()
    assert library.title(library.items["bucket"]) == "Bucket [Extras]"
    assert library.title(library.items["food"]) == "Food"
    assert "−1 Coolness. Extras: You start with" in library.hometowns["sewers"].text


@pytest.mark.parametrize(("name", "earlier"), [("core", []), ("extras", ["core"])])
def test_a_built_in_pack_passes_the_checks_for_homebrew(name, earlier):
    data = shipped(f"data/packs/{name}.toml")
    checked = read_pack(Library(map(built_in, earlier)), data | {"name": "A copy"})
    assert checked.abilities == built_in(name).abilities
    assert (
        read_as(Pack, data) == built_in(name) == read_as(Pack, read_data(pack_text(built_in(name))))
    )


@pytest.mark.parametrize(
    "path", ["data/packs/core.toml", "data/packs/extras.toml", "screens/static/toad-town.toml"]
)
def test_our_packs_fit_the_schema_and_a_typo_does_not(path):
    published = schema()
    assert fits(shipped(path), published, published["$defs"])
    assert not fits(shipped(path) | {"races": [{"nmae": "Toad"}]}, published, published["$defs"])


def test_the_guides_example_is_the_pack_offered_for_download():
    assert tomllib.loads(TOAD_TOWN) == shipped("screens/static/toad-town.toml")


def test_the_guides_toad_has_the_numbers_that_it_claims():
    warm, cold = (sheet(loaded(TOAD_TOWN), TOAD | {"items": HAT}, tags) for tags in ([], ["cold"]))
    assert [warm[number] for number in ("coolness", "power", "fp", "hp")] == [3, 1, 6, 2]
    assert cold["hp"] == 4
    assert warm.value(warm.abilities[-1].use.heal) == 1


@pytest.mark.parametrize(
    ("written", "problem"),
    [
        ("races = { name = 'A', efects = [] }", 'races "A": there is no field "efects". Did you'),
        ("races = { name = 'A', effects = { add = 1, to = 'powr' } }", 'Did you mean "power"?'),
        ("races = { name = 'A', effects = { grant = 'blsat' } }", 'there is no ability "blsat"'),
        ("races = { name = 'A', effects = { add = 1 } }", 'needs "to"'),
        ("races = { name = 'A', effects = { absorb = 1 } }", "only a status can absorb"),
        ("races = { name = 'A', effects = { remind = 'x', when = 'colt' } }", 'mean "cold"?'),
        ("races = { name = 'A', effects = { grant = 'blast', trait = 'fire' } }", "exactly one"),
        (
            "races = { name = 'A', effects = { add = { stat = 'power', starting = true }, "
            "to = 'heart' } }",
            'cannot use "starting"',
        ),
        ("races = { name = 'Koopa' }", 'the pack "core" has the id "koopa" already'),
        ("races = { name = 'Kopa', extends = true }", "it extends nothing"),
        ("races = { name = '???' }", 'give it an "id"'),
        ("items = { name = 'Food', extends = true, price = 9 }", 'cannot change "price"'),
        ("hometowns = { name = 'A', kit = 'fod' }", 'there is no item "fod"'),
        ("classes = { name = 'A', requires = { race = 'toad' } }", 'there is no race "toad"'),
        ("abilities = { name = 'A', use = { fp = 1 } }", "does nothing"),
        (
            "abilities = { name = 'A', use = { damage = 'power', "
            "bonuses = { add = 1, to = 'hp' } } }",
            "can change only hit, weapon or damage",
        ),
        ("creatures = { name = 'A', stats = { heart = 1 } }", "leave out smarts"),
        (
            "abilities = { name = 'Blast', extends = true, effects = { grant = 'koopa-magic' } }",
            "loop: blast → koopa-magic → blast",
        ),
    ],
)
def test_a_slip_in_a_pack_is_named(written, problem):
    with pytest.raises(ProblemsError) as refusal:
        mine(written)
    [found] = refusal.value.problems
    assert problem in found


def test_a_pack_cannot_pass_for_ours():
    with pytest.raises(ProblemsError, match='cannot be called "Core"'):
        loaded('name = "Core"')


def test_a_stat_that_changes_another_is_read_as_it_was_before_that_step():
    library = mine("""
        races = { name = "Ox", effects = { add = { stat = "power", divide = 2 }, to = "heart" } }
        hometowns = { name = "Gym", effects = { add = { stat = "heart" }, to = "defense" } }
        classes = { name = "Lifter", effects = { add = { stat = "power" }, to = "speed" } }
    """)
    lifter = {"xp": 5, "levels": {"points": {"power": 2}, "class": "lifter"}}
    ox = sheet(library, TOAD | lifter | {"race": "ox", "hometown": "gym", "points": {"power": 2}})
    assert [ox[stat] for stat in ("heart", "defense", "speed")] == [2 + 4 // 2, 2 + 4, 2 + 6]


def test_one_trait_can_bring_another():
    library = mine("""
        tags = [{ name = "Winged" }]
        [[races]]
        name = "Toad"
        effects = [
          { trait = "winged" },
          { trait = "flying", when = "winged" },
          { add = 1, to = "dodge", when = "flying" },
        ]
    """)
    assert sheet(library, TOAD)["dodge"] == 5


def test_a_perk_does_not_meet_its_own_requirements():
    library = mine("""
        [[perks]]
        name = "Giant"
        requires = { stats = { power = 4 } }
        effects = { add = 2, to = "power" }
    """)
    with pytest.raises(ProblemsError, match="Giant needs Power 4"):
        read_character(library, KOOPA | {"xp": 2, "bought_perks": "giant"})


def test_a_kit_leaves_out_what_would_make_itself_too_heavy():
    library = mine("""
        items = { name = "Anvil", effects = { add = -2, to = "slots" } }
        hometowns = { name = "Forge", kit = ["anvil", "food"] }
    """)
    smith = with_kit(library, read_character(library, KOOPA | {"hometown": "forge"}))
    assert [stack.id for stack in smith.items] == ["food"]


def test_an_ability_with_no_text_is_still_on_the_sheet():
    library = mine("abilities = { name = 'Sulk', everyone = true }")
    assert "Sulk" in [entry.name for entry in sheet_view(sheet(library, KOOPA)).features]


def test_a_pack_loads_after_the_one_that_it_needs_and_not_without_it():
    toads = loaded(TOAD_TOWN)
    mayors = read_pack(
        toads, {"name": "Mayors", "classes": {"name": "Mayor", "requires": {"race": "toad"}}}
    )
    assert "mayor" in library_of((mayors, toads.packs["toad-town"])).classes
    assert "mayors" not in library_of((mayors,)).packs


def test_a_missing_packs_parts_are_flagged_and_kept_until_it_is_back():
    toads = loaded(TOAD_TOWN)
    toad = read_character(toads, TOAD | {"items": HAT})
    abroad = moved(toad, library_of())
    assert flags(library_of(), abroad) == [
        f'The {part} is from the pack "toad-town", which is not loaded. '
        "It is kept, but does nothing."
        for part in ("race toad", "item bobble-hat")
    ]
    assert sheet_of(library_of(), abroad)["coolness"] == 2
    assert moved(abroad, toads) == toad
    assert flags(toads, toad) == []


@pytest.mark.parametrize(("old", "new"), [("add = -1", "add = -2"), ("per_day = 2", "per_day = 1")])
def test_a_changed_part_is_flagged_until_the_change_is_accepted(old, new):
    changed = loaded(TOAD_TOWN.replace(old, new))
    toad = moved(read_character(loaded(TOAD_TOWN), TOAD | {"items": HAT}), changed)
    assert flags(changed, toad) == ['The race toad has changed in the pack "toad-town".']
    assert flags(changed, tidied(changed, toad, restamp=True)) == []


def test_a_core_part_is_flagged_when_the_pack_that_extended_it_has_gone():
    library = mine("races = { name = 'Koopa', extends = true, effects = { add = 2, to = 'hp' } }")
    assert flags(library_of(), read_character(library, KOOPA)) == [
        'The race koopa has lost what it had from the pack "mine", which is not loaded.'
    ]


def test_a_missing_pack_excuses_only_what_it_could_have_caused():
    toad = TOAD | {"homebrew": {"race toad": "toad-town 0"}}
    assert read_character(library_of(), toad | {"coins": 50}).coins == 50
    with pytest.raises(ProblemsError, match="7 points to spend, not 20"):
        read_character(library_of(), toad | {"points": {"heart": 20}})
    with pytest.raises(IllegalAnswerError, match="5 more XP"):
        change(library_of(), read_character(library_of(), toad), LevelUp())
