"""Clubs: how soon a ladder is right, how fair an evened-out race is, and how fast pages open."""

import argparse
import statistics
import tempfile
import time
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

import httpx
from msgspec.structs import replace

from benchmarks.start import median_seconds
from tests.playing import random_game
from tests.serving import Server
from warptable.clubs import hosting, seating, storage
from warptable.clubs.experience import strengths
from warptable.clubs.model import Cup
from warptable.clubs.ratings import Ratings
from warptable.engine.records import Record
from warptable.kit.registry import find_plugin, set_up
from warptable.kit.scorekeeper import Experience
from warptable.lab.playing import play
from warptable.lab.quick import HowLong
from warptable.lab.studies import study_of
from warptable.tables.hosting import open_table
from warptable.tables.model import Clock
from warptable.tables.store import Store

SMASH, BROWSER, WEEK = find_plugin("smash"), "b" * 32, 7 * 24 * 3600
NAMES = ["Ann", "Bob", "Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]
OPTIONS = {"smash": {"length": 18}, "world": {}, "kong": {"board": "scaffold"}}
GAMES_A_NIGHT = 5


def match(true, random, players=None):
    """A finishing order under the Plackett-Luce model, as the lab plays them."""
    here = random.sample(range(len(true)), players or len(true))
    finish = sorted(here, key=lambda who: random.expovariate(true[who]))
    return tuple((who, place) for place, who in enumerate(finish, 1))


def ladders(clubs=200, moments=(10, 20, 40, 80, 160, 320)):
    for true in ([8, 4, 2, 1], [1.5**n for n in range(8)][::-1]):
        print(f"Strengths {', '.join(f'{each:.3g}' for each in true)}, four in each match")
        runs = (Random(seed) for seed in range(clubs))
        rated = [Ratings([[match(true, r, 4)] for _ in range(moments[-1])]).after for r in runs]
        for played in moments:
            found = [sorted(a := each[played - 1], key=lambda w: a[w].standing) for each in rated]
            top = statistics.fmean(order[0] == 0 for order in found)
            whole = statistics.fmean(order == list(range(len(true))) for order in found)
            pairs = statistics.fmean(a < b for order in found for a, b in combinations(order, 2))
            print(f"  {played:3} matches: top {top:.0%}, pairs {pairs:.0%}, whole {whole:.0%}")


def evened(options, believed):
    """Head starts for the believed strengths, and then the shares that 2, 1, 1 and 1 win."""
    study = study_of(SMASH, {**options, "strength": believed})
    advice = HowLong(study, SMASH.model.wish_type(), tuple(NAMES[:4]))().advice
    starts = advice.by_seat if advice else {}
    truth = study_of(SMASH, {**options, "strength": [2, 1, 1, 1], **starts})
    return starts.get("head_starts"), shares_won(truth)


@cache
def shares_won(study):
    tally = play(study.model, 1, range(4000))
    return [tally.win_rate(seat).mean for seat in range(4)]


def fairness(clubs=20):
    for options in ({"length": 8}, {"length": 18}, {}, {"edition": "ultimate"}):
        before = shares_won(study_of(SMASH, {**options, "strength": [2, 1, 1, 1]}))[0]
        starts, shares = evened(options, [2, 1, 1, 1])
        after = ", ".join(f"{share:.0%}" for share in shares)
        print(f"{options}: {before:.0%} before, {starts}, then {after}", flush=True)
    for options, matches in (({"length": 18}, 30), ({"length": 18}, 100), ({"length": 18}, 300),
                             ({"length": 18}, 1000), ({}, 1000)):  # fmt: skip
        found = []
        for random in map(Random, range(clubs)):
            fitted = strengths(match([2, 1, 1, 1], random) for _ in range(matches))
            skills = SMASH.scorekeeper.skills([Experience(matches, fitted[n]) for n in range(4)])
            found.append(evened(options, skills["strength"])[1])
        fair = sum(all(0.18 <= share <= 0.32 for share in shares) for shares in found)
        low, high = (statistics.median(map(end, found)) for end in (min, max))
        print(
            f"{options}, from {matches} matches: {fair} of {clubs} clubs within 18% to 32%. "
            f"The median club's run from {low:.0%} to {high:.0%}",
            flush=True,
        )


def a_game(random):
    game_id, players = random.choice(list(OPTIONS)), random.sample(NAMES, 4)
    answers = [
        each.answer for each in random_game(set_up(game_id, players, OPTIONS[game_id]), random)
    ]
    return Record(game=game_id, players=players, options=OPTIONS[game_id], answers=answers)


def fill(store, games):
    """One season, which is the slowest case, with a cup every night."""
    random, began = Random(0), time.time() - (games - 1) // GAMES_A_NIGHT * WEEK - 3600
    with store.writing() as db:
        code = hosting.found(db, "The Friday Club", BROWSER).code
        ends = [began + n // GAMES_A_NIGHT * WEEK + n % GAMES_A_NIGHT * 600 for n in range(games)]
        for ended in ends:
            table = replace(open_table(db, a_game(random), "real"), clock=Clock(ended=ended))
            seating.begin_with_members(db, storage.load(db, code), table)
        cups = (Cup("Star Cup", GAMES_A_NIGHT, at - 1) for at in ends[::GAMES_A_NIGHT])
        return storage.save(db, replace(storage.load(db, code), cups=tuple(cups)))


def pages(games=2000):
    with tempfile.TemporaryDirectory() as data:
        with Store(Path(data)) as store:
            club = fill(store, games)
        for what in ("As after an import, with no result derived", "After a restart"):
            with Server(data) as server, client_of(server, club) as client:
                seconds = median_seconds(lambda: client.get(f"/c/{club.code}"), 1)
                print(f"{what}, a page that is asked for at once: {seconds:.1f} s", flush=True)
        with Server(data) as server, client_of(server, club) as client:
            time_pages(client, club.code)


def client_of(server, club):
    headers = {"Authorization": f"Bearer {club.token}", "Cookie": f"warptable={BROWSER}"}
    return httpx.Client(base_url=server.url, headers=headers, timeout=600, trust_env=False)


def time_pages(client, code):
    ends = "", "/tv", "/overlay", "/ladders", "/history", "/trophies", "/members", "/members/1"
    paths = [f"/c/{code}{end}" for end in (*ends, "/play/smash", "/settings")]
    random = Random(1)
    for path in (*paths, f"/api/clubs/{code}"):

        def open_it(path=path):
            client.get(path).raise_for_status()

        open_it()
        usual, fresh = median_seconds(open_it, 20), []
        for _ in range(5):
            record = a_game(random)
            body = {
                field: getattr(record, field) for field in ("game", "players", "options", "answers")
            }
            client.post("/api/tables", json={**body, "club": code}).raise_for_status()
            fresh.append(median_seconds(open_it, 1))
        print(
            f"{path.replace(code, 'CODE'):22} {1000 * usual:4.0f} ms, "
            f"and {1000 * statistics.median(fresh):4.0f} ms just after a game",
            flush=True,
        )


if __name__ == "__main__":
    parts = {"ladders": ladders, "fairness": fairness, "pages": pages}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="All three, unless one is named.")
    for name in [part] if (part := parser.parse_args().part) else parts:
        parts[name]()
