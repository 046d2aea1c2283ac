import csv
import json
import re
import tracemalloc

import distributed
import pytest

from tests.games.rpg.tabletop import stated
from warptable.kit.registry import all_plugins, find_plugin
from warptable.lab.estimates import average, proportion
from warptable.lab.playing import play
from warptable.lab.reports import Figure, Report, Variant, as_csv
from warptable.lab.running import Run
from warptable.lab.studies import study_of


def sim(run, *arguments):
    played = run("sim", *arguments, "--json", *(() if "--jobs" in arguments else ("--jobs", 1)))
    return json.loads(played.stdout)


def figures(variant):
    return {each["name"]: each["estimate"]["mean"] for each in variant["figures"]}


@pytest.mark.parametrize("game", [game.id for game in all_plugins()])
def test_every_game_has_wins_lengths_and_a_report_that_stands_alone(run, tmp_path, game):
    found = figures(sim(run, game, "--games", 6)["variants"][0])
    assert sum(mean for name, mean in found.items() if name.startswith("win_")) == pytest.approx(1)
    assert found["length"] > 0
    run("sim", game, "--games", 6, "--jobs", 1, "--output", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert page.count("<figure") == page.count('class="legend"') == (2 if game == "rpg" else 3)
    assert ('heated">' in page) == (game != "rpg")
    assert not re.search(r'src=|<link|@import|href="[^#]', page)


def test_a_seed_gives_one_result_however_many_workers_there_are(run):
    results = [
        sim(run, "world", "--games", 300, "--jobs", j, "--seed", s)
        for j, s in ((1, 5), (2, 5), (1, 6))
    ]
    assert results[0] == results[1]
    assert results[0]["variants"] != results[2]["variants"]


def test_a_dask_cluster_gives_that_result_too(run, monkeypatch):
    # Dask would otherwise look up its own address by the route to a public one.
    monkeypatch.setattr(distributed.utils, "_get_ip", lambda *_, **__: "127.0.0.1")
    local = {
        "host": "127.0.0.1",
        "protocol": "tcp://",
        "processes": False,
        "dashboard_address": "127.0.0.1:0",
    }
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        remote = sim(run, "world", "--games", 200, "--scheduler", cluster.scheduler_address)
    assert remote == sim(run, "world", "--games", 200)


def test_a_comparison_says_what_is_more_than_noise(run):
    versus = ("--vs", "star_world=closed", "--vs", "house_rules=none")
    printed = run("sim", "world", "--games", 300, "--jobs", 1, *versus).output
    assert re.search("star_world=closed, against as given: more than noise in: .*Length", printed)
    assert "house_rules=none, against as given: no difference beyond noise" in printed


@pytest.mark.parametrize(
    ("sweep", "labels"),
    [
        ("lives=1..5:2", "1 3 5"),
        ("clear=0.5..0.7", "0.5 0.6 0.7"),
        ("star-world=open,closed", "open closed"),
    ],
)
def test_a_sweep_covers_a_range(run, sweep, labels):
    rows = csv.DictReader(
        run(
            "sim", "world", "--games", 2, "--jobs", 1, "--sweep", sweep, "--format", "csv"
        ).output.splitlines()
    )
    assert [
        row["variant"].split("=")[1] for row in rows if row["figure"] == "length"
    ] == labels.split()


def test_a_variant_for_another_number_of_players_is_pointed_out(run):
    printed = sim(run, "smash", "--games", 1, "--vs", "moves=4,2,0", "--vs", "players=3")
    (warning,) = printed["warnings"]
    assert warning.startswith("moves=4,2,0 has 3 players, and as given has 4.")


def test_a_value_can_be_typed_as_pages_show_it(run):
    versus = ("--vs", "edition=Wii U", "--vs", "stages=Loser's Pick", "--vs", "dlc=off")
    _, *found = sim(run, "smash", "--edition", "melee", "--games", 1, *versus)["variants"]
    options = [each["options"] for each in found]
    assert (options[0]["edition"], options[1]["stages"]) == ("wiiu", "losers-pick")
    assert options[2]["dlc"] is False


def test_strengths_follow_plackett_luce():
    model = study_of(find_plugin("smash"), {"strength": [2, 1], "length": 1, "mercy": "off"}).model
    # The winner of the first match needs one of the next two, so it is the best of three.
    expected = (2 / 3) ** 2 * (1 + 2 / 3)
    found = play(model, 0, range(4000)).win_rate(0)
    assert found.low < expected < found.high


def test_a_fight_that_neither_side_can_win_is_a_stalemate(run, tmp_path):
    wall = tmp_path / "wall.json"
    wall.write_text(json.dumps(stated("Wall", defense=5, speed=1)))
    printed = sim(run, "rpg", "--party", wall, "--enemy", wall, "--games", 5)
    assert figures(printed["variants"][0])["stalemate"] == 1
    assert "Wall cannot hurt Wall." in printed["warnings"]


def test_ctrl_c_gives_the_results_so_far(run, monkeypatch):
    keep = Run._keep

    def keep_then_interrupt(self, *batch):
        keep(self, *batch)
        if self.played > 20:
            raise KeyboardInterrupt

    monkeypatch.setattr(Run, "_keep", keep_then_interrupt)
    stopped = run("sim", "world", "--games", 10**7, "--jobs", 1, "--json")
    printed = json.loads(stopped.stdout)
    assert (stopped.exit_code, printed["is_complete"]) == (130, False)
    assert f"Stopped after {printed['variants'][0]['games']} games" in stopped.stderr


def test_memory_does_not_grow_with_the_number_of_games():
    def peak(games):
        tracemalloc.start()
        Run([study_of(find_plugin("world"), {})], games, 0).play((None, 1))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    # Python's own free lists account for about 100 KB. Keeping the games would take megabytes.
    assert peak(1000) < 300_000


def test_the_intervals_are_the_textbook_ones():
    wilson, normal = proportion(81, 263), average(total=40, squares=232, tries=8)
    assert (wilson.low, wilson.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert (normal.mean, normal.high) == pytest.approx(
        (5, 5 + 1.96 * (32 / 7 / 8) ** 0.5), abs=1e-3
    )


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\tx"])
def test_text_in_a_csv_stays_text(text):
    variant = Variant(text, {}, {}, 1, [Figure("wins", "", proportion(1, 1))], {}, {}, {})
    (row,) = csv.DictReader(as_csv(Report("world", 0, True, "", [], [variant])).splitlines())
    assert (row["variant"], row["figure"]) == (f"'{text}", "wins")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("odds world --clear 1.2", "from 0 to 1"),
        ("odds world --clear nan", "from 0 to 1"),
        ("odds world --clear .5,.5,.5,.5,.5,.5,.5,.5,.5", "2 to 8 players"),
        ("odds kong", "warptable sim kong"),
        ("sim world --vs livs=3", 'Did you mean "lives"'),
        ("sim world --vs lives", "Give lives a value"),
        ("sim world --vs lives=0", "from 1 to 99"),
        ("sim world --sweep lives=1..9000", "30 steps at most"),
        ("sim kong --sweep bonus=1,000", "write a thousand as 1000"),
        ("sim world --games 99999999999", "not in the range"),
        ("sim smash --strength 1,2 --players 3", "has 2 values"),
        ("sim rpg --enemy gomba", 'Did you mean "goomba"'),
        ("sim chess", "no game"),
    ],
)
def test_nonsense_is_refused_at_once(run, arguments, cause):
    refused = run(*arguments.split())
    assert refused.exit_code
    assert cause in refused.stderr
