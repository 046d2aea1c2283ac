import json
import tomllib
from importlib.resources import files

import pytest

from warptable.games.rpg.rules.content.packs import schema

TOAD_TOWN = files("warptable.games.rpg") / "screens" / "static" / "toad-town.toml"
TESS = """\
name = "Tess"
race = "goomba"
hometown = "tadpole-pond"
perks = ["speedster"]
flaws = ["self-reliant"]
points = { heart = 3, power = 2, speed = 2 }
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "hero.toml"


def written(file):
    return tomllib.loads(file.read_text(encoding="utf-8"))


def test_a_sheet_as_json_is_as_the_rulebook_fixes(run, file):
    file.write_text(TESS)
    result = run("rpg", "sheet", file, "--json")
    stats = {"heart": 5, "smarts": 2, "coolness": 2, "power": 3, "defense": 3, "speed": 8}
    rest = {"hp": 5, "fp": 7, "dodge": 11, "defense_rating": 3, "move": 16, "slots": 3}
    assert json.loads(result.stdout) == {"name": "Tess", "stats": stats, **rest}
    assert result.stderr == ""


def test_a_sheet_shows_its_working_and_what_abilities_cost(run, file):
    file.write_text(TESS)
    shown = run("rpg", "sheet", file).stdout
    assert "Start 2 + Points 2 + Speedster 4" in shown
    assert "Sideways Shuffle (1 FP)" in shown


def test_a_warning_stays_out_of_the_json(run, file):
    file.write_text(TESS.replace("heart = 3", "heart = 1"))
    result = run("rpg", "sheet", file, "--json")
    assert (result.exit_code, json.loads(result.stdout)["hp"]) == (0, 3)
    assert "2 points still unspent" in result.stderr


def test_an_illegal_character_gets_its_problems_and_no_sheet(run, file):
    file.write_text(TESS.replace("heart = 3", "heart = 4"))
    result = run("rpg", "sheet", file, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "hero.toml: It has 2 problems" in result.stderr


def test_a_creature_has_a_sheet(run):
    goomba = json.loads(run("rpg", "sheet", "Goomba", "--json").stdout)
    assert (goomba["dodge"], goomba["stats"]["defense"]) == (6, 3)


def test_a_homebrew_character_needs_its_pack(run, file):
    file.write_text(TESS.replace("goomba", "toad"))
    assert 'There is no race "toad"' in run("rpg", "sheet", file).stderr
    assert "Spore Shower [Toad Town]" in run("rpg", "sheet", file, "--pack", TOAD_TOWN).stdout


def test_a_packs_paragraph_prints_as_one_line(run, file, tmp_path):
    file.write_text(TESS)
    pack = tmp_path / "pack.toml"
    pack.write_text('name = "A"\nabilities = { name = "B", everyone = true, text = "One\\ntwo" }')
    assert "B [A]: One two\n" in run("rpg", "sheet", file, "--pack", pack).stdout


def test_new_asks_again_until_each_answer_is_legal(run, file):
    answers = ["Tess", "dragon", "goo", "m", "tad", "4 0 0 2 0 1", "3 0 0 2 0 2"]
    result = run("rpg", "new", file, typing=[*answers, "speed, s", "speed, self", ""])
    assert '"dragon" is not one of them' in result.stderr
    assert '"m" could be monstro-town or mole-mountain' in result.stderr
    assert "Heart would start at 6" in result.stderr
    assert '"s" could be self-reliant' in result.stderr
    assert written(file).items() >= tomllib.loads(TESS).items()
    assert written(file)["items"] == [{"id": "pondweed-soup", "count": 2}]


def test_new_takes_real_dice_and_a_flaw_of_your_own_and_leaves_a_choice_for_later(run, file):
    answers = ["Kip", "boo", "sewers", "dice 1 2 3 4 5 6", "bright, Hums, loudly", "", ""]
    result = run("rpg", "new", file, typing=answers)
    assert list(written(file)["rolls"].values()) == [1, 2, 3, 4, 5, 6]
    assert written(file)["flaws"] == ["Hums, loudly"]
    assert "technique still to choose" in result.stderr


@pytest.mark.parametrize("flags", [[], ["--surprise"]])
def test_new_makes_a_legal_character_for_someone_who_chooses_nothing(run, file, flags):
    run("rpg", "new", file, "--seed", 1, *flags, typing=[""] * 8)
    assert run("rpg", "sheet", file).exit_code == 0


def test_new_never_writes_over_a_file(run, file):
    file.write_text(TESS)
    assert "exists already" in run("rpg", "new", file, "--surprise").stderr
    assert file.read_text() == TESS


def test_new_writes_nothing_if_it_is_abandoned(run, file):
    assert run("rpg", "new", file, typing=["Tess", "goomba"]).exit_code != 0
    assert not file.exists()


def test_check_says_what_a_good_pack_has(run):
    assert "with 1 race, 1 ability and 1 item" in run("rpg", "check", TOAD_TOWN).stdout


def test_check_names_the_file_and_each_entry_and_problem(run, tmp_path):
    pack = tmp_path / "toads.toml"
    text = TOAD_TOWN.read_text(encoding="utf-8")
    pack.write_text(text.replace("price", "prize").replace("spore-shower", "spore-showr"))
    result = run("rpg", "check", pack)
    assert result.exit_code == 1
    assert result.stderr.splitlines() == [
        f"{pack}: It has 2 problems:",
        '- In items "Bobble Hat": there is no field "prize". Did you mean "price"?',
        '- In races "Toad": there is no ability "spore-showr". Did you mean "spore-shower"?',
    ]


def test_schema_prints_the_schema(run):
    assert json.loads(run("rpg", "schema").stdout) == json.loads(json.dumps(schema()))
