"""Playing a slice at a time, and putting what has been played into words."""

from collections import Counter
from functools import partial
from types import SimpleNamespace

import anyio
import pytest

from warptable.engine.position import Position
from warptable.kit.registry import find_plugin, set_up
from warptable.lab import quick
from warptable.lab.findings import finding
from warptable.lab.playing import A_WIN, Tally, play
from warptable.lab.progress import Progress
from warptable.lab.reports import report
from warptable.lab.studies import study_of, variants
from warptable.web.templating import render
from warptable.web.workers import Lab

SMASH, WORLD = find_plugin("smash"), find_plugin("world")


def tally(games, minutes, first_wins=0.5):
    """Half the games take ten minutes less than the mean, and half ten more."""
    spread = Counter({minutes - 10: games // 2, minutes + 10: games // 2})
    wins = Counter(
        {0: round(games * first_wins * A_WIN), 1: round(games * (1 - first_wins) * A_WIN)}
    )
    return Tally(games, wins=wins, lengths=spread, minutes=spread)


def reported(versus, *tallies, asked=None, game=SMASH):
    studies = variants(game, {"players": 2}, versus)
    games = asked or tallies[0].games
    return report(SimpleNamespace(studies=studies, tallies=tallies, games=games, seed=0))


@pytest.mark.parametrize(
    ("games", "asked", "after", "headline"),
    [
        (1000, 1000, 54, "No mercy adds about 4 minutes."),
        (1000, 1000, 40, "No mercy saves about 10 minutes."),
        (1000, 1000, 50, "No mercy makes no clear difference to how long a game takes."),
        (60, 1000, 54, "Too few games to tell whether no mercy changes how long a game takes."),
        (60, 60, 54, "Too few games to tell whether no mercy changes how long a game takes."),
        (900, 1000, 50, "Too few games to tell whether no mercy changes how long a game takes."),
        (60, 1000, 70, "No mercy adds about 20 minutes."),
        (28, 1000, 70, "Too few games to tell yet."),
    ],
)
def test_a_finding_says_no_more_than_the_games_bear(games, asked, after, headline):
    found = reported(["mercy=off"], tally(games, 50), tally(games, after), asked=asked)
    assert finding(found).headline == headline


def test_a_terminal_never_says_that_a_run_cut_short_found_no_difference():
    (verdict,) = reported(["mercy=off"], tally(60, 50), tally(60, 54), asked=1000).verdicts
    assert verdict.endswith("too few games to tell.")


def test_a_finding_leads_with_what_was_asked_or_else_with_what_changed():
    found = reported(["dlc=false"], tally(1000, 50), tally(1000, 50, first_wins=0.7))
    assert finding(found).headline == (
        "Turning Downloadable content off makes Player 1 win more often: 70% of games, against 50%."
    )
    assert "no clear difference to how long" in finding(found, "time").headline


def test_a_range_is_told_by_its_ends():
    found = reported(["length=6", "length=12"], *(tally(100, each) for each in (90, 20, 40)))
    assert finding(found).headline == (
        "A game takes from 20 minutes with “Board length: 6” "
        "to 90 with “Board length: the whole screen”."
    )


@pytest.mark.parametrize(
    ("games", "share", "verdict"),
    [(1000, 0.6, "more than"), (1000, 0.51, "very close to"), (40, 0.6, "too few games")],
)
def test_going_first_is_set_against_an_even_share(games, share, verdict):
    found = reported([], tally(games, 50, share), game=WORLD)
    assert verdict in finding(found, "wins").details[0]


def test_play_that_is_broken_off_after_every_game_adds_up_to_the_same():
    models = [study.model for study in variants(WORLD, {}, ["lives=1", "lives=2"])]
    progress, seen = Progress.of(3), []
    while progress.games < 4:
        seen.append(progress)
        progress = progress.further(models, 4, seconds=0)
    assert list(progress.tallies) == [play(model, 0, range(4)) for model in models]
    counts = [{each.games for each in earlier.tallies} for earlier in seen]
    assert counts == [{games} for games in range(4) for _ in models]


@pytest.fixture
def hurried_lab(monkeypatch):
    """Its jobs run in this process, with time for one game each."""

    async def run(job):
        return job()

    monkeypatch.setattr(quick, "MOST_SECONDS", 0)
    monkeypatch.setattr(lab := Lab(), "run", run)
    return lab


def test_chances_from_too_few_games_are_not_shown_and_are_added_to(hurried_lab, monkeypatch):
    position = Position.opening(set_up("world", ["Ann", "Bob"], {}))
    job = quick.WhoWins("world", ("Ann", "Bob"), position.game.options, (position.save(),))
    ask = partial(anyio.run, hurried_lab.run_further, job)
    for games in (1, 2):
        (now,) = (so_far := ask()).moments
        assert (now.games, so_far.is_worth_waiting_for) == (games, True)
    for template in ("world/chances.html", "rpg/chances.html", "lab/swings.html"):
        shown = render(template, chances=now, more=True)
        assert ("Too few games to tell" in shown, "%" in shown) == (True, False)

    monkeypatch.setattr(quick, "MOST_SECONDS", 60)
    final = ask()
    assert (final.moments[0].games, final.is_worth_waiting_for) == (800, False)
    assert ask() is final


def test_an_estimate_that_was_cut_short_is_not_remembered(hurried_lab, monkeypatch):
    job = quick.HowLong(study_of(WORLD, {"lives": 1}), WORLD.model.wish_type(), ("Ann", "Bob"))
    with monkeypatch.context() as patch:
        patch.setattr(quick, "_sample", lambda model, games: play(model, 0, range(3)))
        assert anyio.run(hurried_lab.run_cached, job).is_too_few
    monkeypatch.setattr(quick, "MOST_SECONDS", 60)
    assert anyio.run(hurried_lab.run_cached, job).games == 800
