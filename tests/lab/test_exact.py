import json
from fractions import Fraction

import icepool
import pytest

from tests.games.rpg.tabletop import Tabletop, stated
from warptable.games.rpg.rules.characters.files import read_character
from warptable.games.rpg.rules.content.loading import library_of
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.rules.play import checks
from warptable.games.rpg.rules.play.odds import odds
from warptable.kit.registry import find_plugin
from warptable.lab.exact import solve
from warptable.lab.reports import report
from warptable.lab.running import Run
from warptable.lab.studies import study_of


@pytest.mark.parametrize(
    ("flags", "first", "turns"),
    [([], 0.5168976410, 15.3638087762), (["--star-world", "closed"], 0.4955400994, 22.9842072394)],
)
def test_the_odds_for_two_players_who_clear_seven_levels_in_ten(run, flags, first, turns):
    printed = json.loads(run("odds", "world", "--clear", "0.7,0.7", "--json", *flags).output)
    assert printed["win"] == pytest.approx([first, 1 - first], abs=1e-9)
    assert printed["turns"] == pytest.approx(turns, abs=1e-9)


def test_players_who_never_clear_a_level_go_out_in_turn():
    solved = solve(study_of(find_plugin("world"), {"clear": [0], "players": 3, "lives": 2}).model)
    assert (solved.win, solved.lengths) == (pytest.approx([0, 0, 1]), pytest.approx({5: 1}))


@pytest.mark.parametrize(
    "given",
    [
        {"clear": [0.9, 0.6]},
        {"clear": [0.5, 0.7, 0.6], "lives": 3, "attempts": 2},
        {"clear": [0.8], "seat_lives": [1, 2, 3, 4], "exact_finish": True},
    ],
    ids=str,
)
def test_simulation_agrees_with_the_exact_odds(given):
    study = study_of(find_plugin("world"), given)
    solved, run = solve(study.model), Run([study], 3000, seed=1)
    run.play((None, 1))
    (variant,) = report(run).variants
    exact = {f"win_{seat}": chance for seat, chance in enumerate(solved.win, start=1)}
    exact |= {
        "length": solved.turns,
        "bowser": solved.by_finishing,
        "tries": sum(solved.places.values()),
    }
    for figure in variant.figures:
        if figure.name in exact:
            # There are a score of figures here, so each gets a 99.9% interval.
            assert abs(figure.estimate.mean - exact.pop(figure.name)) < 3.3 * figure.estimate.error
    assert exact == {}
    assert sum(turns * chance for turns, chance in solved.lengths.items()) == pytest.approx(
        solved.turns
    )


@pytest.mark.parametrize("speed", range(1, 9))
def test_an_attacks_odds_agree_with_icepool(speed):
    library = library_of()
    pair = stated("Kip", speed=speed, power=5), stated("Ogre", heart=7, speed=5)
    found = odds(library, Options(), *(read_character(library, each) for each in pair), None)
    hits = icepool.d6 + speed >= 5 + 3
    assert found.hit == hits.probability(True)
    if found.hit:
        assert found.attacks_to_ko == hits.if_else(2, 0).mean_time_to_sum(7)


@pytest.mark.parametrize("difficulty", range(3, 12))
def test_a_checks_odds_agree_with_icepool(difficulty):
    table = Tabletop().hero(stated("Kip")).do("check", stat="power", difficulty=difficulty)
    chance = checks.chance(table.position.game.session(table.state), table.state.check)
    assert Fraction(chance).limit_denominator() == (icepool.d6 + 3).probability(">=", difficulty)


def test_the_plain_output_has_the_spread_the_endings_and_the_levels(run):
    printed = run("odds", "world").output
    for words in ("eight in ten take from 9 to 22", "Bowser is beaten", "Yoshi's Island 2"):
        assert words in printed
