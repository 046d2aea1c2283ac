"""The lab's page, without a browser."""

import html
import json
import re
import shlex
import subprocess
import sys
from itertools import product

import anyio
import pytest

from tests.web.visiting import Person
from warptable.kit.forms import Form
from warptable.kit.registry import all_plugins, find_plugin
from warptable.lab.comparisons import comparison
from warptable.web.lab_page.form import LabForm
from warptable.web.lab_page.runs import PageRuns
from warptable.web.templating import render

HACK = json.dumps({"name": "=My <hack>", "levels": ["First", "Second", "Third", "Last"]})
NO_SCRIPT = {"Accept": "text/html"}


@pytest.fixture(scope="module")
def ann(server):
    return Person(server)


def ask(person, game, **fields):
    reply = person.request("POST", f"/lab/{game}", data=fields)
    assert reply.status_code == 200, reply.text
    return reply.json()["html"]


def path_of(results):
    return re.search(r'action="(/lab/\w+/runs/\w+)"', results)[1]


def played(results):
    return int(re.search(r"--games (\d+)", results)[1])


def form_for(game, **fields):
    return LabForm(find_plugin(game), Form(list(fields.items())))


@pytest.mark.parametrize("game", [game.id for game in all_plugins()])
def test_every_question_that_a_game_offers_can_be_asked(game):
    questions = form_for(game).questions
    assert len(questions) >= 5
    for key, question in questions.items():
        form = form_for(game, question=key)
        base, *rest = comparison(game, form.base.given, form.changes()).studies
        assert question.assuming.items() <= base.values.items()
        assert {name for each in rest for name in each.changes_from(base)} == {question.change} - {
            ""
        }


def test_a_question_keeps_the_readers_settings_and_takes_its_own_away_again():
    first = form_for("smash", question="does-the-best-player-always-win", players="3")
    assert first.base.given["strength"] == (2, 1, 1)
    for strength, kept in (("2, 1, 1", (1,)), ("5, 1, 1", (5, 1, 1))):
        sent = first.notes | {"players": "3", "strength": strength}
        given = form_for("smash", **sent, question="how-long-does-a-game-take").base.given
        assert (given["strength"], given["players"]) == (kept, 3)


def test_the_starters_fights_are_named_as_well_as_numbered():
    note = form_for("rpg", question="how-hard-are-the-starters-fights").question.note
    assert re.fullmatch(r"The encounters are 1\. .+; 2\. .+; 3\. .+", note)


def test_only_what_this_game_has_is_offered():
    assert "how-much-does-star-world-save" not in form_for("world", map=HACK).questions
    assert "random-omega" not in form_for("smash", edition="64").base.variable["stages"].choices
    fight, story = (form_for("rpg", story=each).base.variable for each in ("", "the-night-shift"))
    assert (fight.keys() & {"encounter", "players", "story"}) == {"encounter"}
    assert (story.keys() & {"encounter", "players", "story"}) == {"players", "story"}


@pytest.mark.parametrize("game", [game.id for game in all_plugins()])
def test_a_row_draws_set_ups_control_for_any_option_and_any_value(game):
    odd = ("", "x", "-1", "1,000", "{", "{}", "<script>")
    for name, typed in [(n, None) for n in form_for(game).base.variable] + [
        *product(form_for(game).base.variable, odd)
    ]:
        row = {"change-was": ""} if typed is None else {"to": typed, "to-until": typed}
        form = form_for(game, change=name, **row)
        limits = {"most_games": 9, "most_rows": 2}
        drawn = render("lab/form.html", game=form.game, form=form, saved_files={}, **limits)
        assert ('name="to"' in drawn, "<script>" in drawn) == (True, False), (name, typed)


@pytest.mark.parametrize(
    ("game", "fields", "labels"),
    [
        ("kong", {"change": "bonus", "to": "1,000"}, "bonus=1000"),
        ("kong", {"change": "forfeit", "to": "off"}, "forfeit=false"),
        ("smash", {"change": "stages", "to": "Loser's Pick"}, "stages=losers-pick"),
        (
            "world",
            {"change": "lives", "to": "3", "to-until": "8", "to-step": "2"},
            "lives=3 lives=7",
        ),
        ("smash", {"players": "3", "change": "moves", "to": "4,2,0"}, "moves=4,2,0"),
        (
            "world",
            {"change": "lives", "to": "3", "change2": "players", "to2": "4"},
            "lives=3 players=4",
        ),
    ],
)
def test_rows_become_variants(game, fields, labels):
    form = form_for(game, **fields)
    _, *rest = comparison(game, form.base.given, form.changes()).studies
    assert [each.label for each in rest] == labels.split()


@pytest.mark.parametrize(
    ("game", "fields", "cause"),
    [
        ("smash", {"change": "moves", "to": "4,2,0"}, "is for 3 players, but the game to compare"),
        ("world", {"change": "clear", "to": ".5,.6,.7"}, "is for 3 players, but the game to"),
        ("kong", {"change": "bots", "to": "racer,racer,racer"}, "is for 3 players, but the game"),
        ("world", {"change": "lives", "to": "5"}, "is already 5"),
        ("smash", {"change": "players", "to": "4"}, "is already 4"),
        ("rpg", {"change": "enemy", "to": "3 goombas"}, "with commas between"),
        ("kong", {"change": "bonus", "to": "0", "to-until": "99999"}, "Take larger steps"),
        ("world", {"change": "lives", "to": "4", "to-until": "2"}, "goes upwards"),
        (
            "kong",
            {"players": 4, "change": "hand", "to": "24"},
            "“Cards dealt: 24” cannot be played",
        ),
        ("rpg", {"change": "story", "to": "the-night-shift"}, "has no"),
        ("world", {"games": "20001"}, "from 1 to 20,000 games"),
    ],
)
def test_a_refusal_names_its_cause_and_has_no_report(ann, game, fields, cause):
    refused = ann.request("POST", f"/lab/{game}", data=fields, headers=NO_SCRIPT)
    assert (refused.status_code, "finding" in refused.text) == (422, False)
    assert cause in html.unescape(refused.text)


@pytest.mark.parametrize(
    ("game", "fields"),
    [
        (
            "world",
            {
                "map": HACK,
                "house_rules": 'Don\'t "peek" $5\\',
                "change": "exact_finish",
                "to": "true",
            },
        ),
        ("world", {"clear": "0.8, 0.6", "change": "map", "to": HACK}),
        (
            "smash",
            {
                "edition": "melee",
                "length": "4",
                "skip": ["Dr. Mario", "Peach"],
                "change": "length",
                "to": "",
            },
        ),
        (
            "smash",
            {
                "rows": "Mario, Mr. Game & Watch\nLink",
                "customs": "false",
                "question": "is-a-short-board-more-open",
            },
        ),
        ("kong", {"red_die": "2, rest", "question": "does-a-bigger-bonus-help-a-racer"}),
        ("rpg", {"party": "Kip, Mr Clank", "change": "enemy", "to": "goomba, Bob-omb"}),
        ("rpg", {"question": "how-often-is-the-adventure-won", "games": 1}),
    ],
)
def test_the_command_gives_what_the_page_downloads(ann, run, tmp_path, monkeypatch, game, fields):
    results = ask(ann, game, **{"games": 3} | fields)
    monkeypatch.chdir(tmp_path)
    for link, name in re.findall(r'href="([^"]+)" download>(\w+-\d\.json)', results):
        (tmp_path / name).write_bytes(ann.request("GET", link).content)
    command = html.unescape(re.search(r'class="command">([^<]+)', results)[1])
    for form in ("json", "csv") if game == "world" else ("json",):
        saved = ann.request("GET", f"{path_of(results)}/report.{form}")
        assert saved.text == run(*shlex.split(command)[1:], "--jobs", 1, "--format", form).stdout
    page = ann.request("GET", f"{path_of(results)}/report.html").text.partition("<body>")[2]
    assert page.count("<figure") == page.count('class="legend"') >= 2
    assert not re.search(r"\b(inf|nan)\b|<hack>", results + page)


def test_the_page_that_is_downloaded_stands_alone(ann):
    results = ask(ann, "world", question="how-much-does-star-world-save", games=100)
    saved = ann.request("GET", f"{path_of(results)}/report.html")
    assert saved.headers["content-disposition"] == 'attachment; filename="lab-world.html"'
    assert re.search(r"<h2>Closing Star World adds about \d+ minutes", saved.text)
    assert not re.search(r'src=|<link|<form|href="[^#]', saved.text)


def test_a_run_goes_on_from_where_it_was_and_is_never_taken_for_final(ann):
    question = {"change": "bonus", "to": 700, "games": 20000, "slice": ""}
    first = ask(ann, "kong", **question)
    assert "no clear difference" not in first
    further = ann.request("POST", path_of(first), data={"slice": ""}).json()
    asked_again = ask(ann, "kong", **question)
    assert not further["is_complete"]
    assert played(first) < played(further["html"]) < played(asked_again)
    assert played(ann.request("GET", further["go"]).text) == played(further["html"])


def test_a_complete_run_can_be_doubled_and_a_smaller_one_is_not_given_more(ann):
    path = path_of(ask(ann, "world", lives=1, games=20))
    assert played(ann.request("POST", path, data={"more": ""}).json()["html"]) == 40
    assert played(ask(ann, "world", lives=1, games=10)) == 10


def test_a_tiny_run_goes_on_to_enough_games_to_tell(ann):
    assert "Go on to 30" in ask(ann, "world", lives=1, games=1)


def test_the_usual_number_of_players_is_named_and_played_once():
    form = form_for("smash", change="players", **{"to": "3", "to-until": "5"})
    playable = comparison("smash", form.base.given, form.changes()).playable
    assert [each.name for each in playable] == ["Players: 3", "Players: 4", "Players: 5"]


def test_a_link_to_a_run_that_is_forgotten_still_opens_the_page(ann):
    page = ann.request("GET", "/lab/world?run=0").text
    assert ("no longer has those results" in page, "Common questions" in page) == (True, True)
    assert ann.request("GET", "/lab/world/runs/0/report.csv").status_code == 404


def test_set_up_hands_over_its_options_its_skills_and_what_it_fitted(ann):
    set_up = {"dice": "real", "edition": "melee", "wish-time": "30", "skip": "Peach"}
    people = {"player-0": "Ann", "skill-0": "6", "player-2": "Bob", "head_starts-2": "1"}
    page = ann.request("POST", "/lab/smash/from-set-up", data=set_up | people).text
    values = dict(re.findall(r'name="([\w-]+)" value="([^"]*)"', page))
    assert (values["players"], values["strength"], values["head_starts"]) == ("2", "6, 3", "0, 1")
    assert 1 < int(values["length"]) < 10
    assert (values["dice"], values["player-2"]) == ("real", "Bob")
    assert ('value="melee" checked' in page, 'value="Peach" checked' in page) == (True, True)


@pytest.mark.parametrize(
    ("game", "fields", "players", "options"),
    [
        (
            "world",
            {"player-1": "Mario", "change": "players", "to": 4},
            ["Luigi", "Mario", "Player 3", "Player 4"],
            {"lives": 5},
        ),
        (
            "world",
            {"map": HACK, "change": "seat_lives", "to": "3,7"},
            ["Mario", "Luigi"],
            {"seat_lives": [3, 7]},
        ),
        (
            "kong",
            {"player-0": "Ann", "bot-1": "greedy", "change": "hand", "to": 6},
            ["Ann", "Greedy Bot"],
            {"hand": 6},
        ),
        ("rpg", {"change": "sure_six", "to": "true"}, [], {"sure_six": True}),
    ],
)
def test_a_variant_is_played_with_one_tap(ann, game, fields, players, options):
    path = path_of(ask(ann, game, games=1, **fields))
    table = ann.request("POST", f"{path}/table/1", data={"where": "here"}).json()["go"]
    record = ann.request("GET", f"{table}/record").json()
    assert record["players"] == players
    assert options.items() <= record["options"].items()
    assert ("map" in record["options"]) == ("map" in fields)


def test_a_worker_can_play_and_draw_a_run_without_loading_the_server():
    check = "import sys, warptable.web.lab_page.results; sys.exit('litestar' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_however_many_pages_are_waiting_the_lab_is_given_one_of_their_jobs_at_a_time():
    class CountingLab:
        busy = most = 0

        async def run(self, job):
            self.busy += 1
            self.most = max(self.most, self.busy)
            await anyio.lowlevel.checkpoint()
            self.busy -= 1

    async def ten_pages(runs):
        async with anyio.create_task_group() as pages:
            for _ in range(10):
                pages.start_soon(runs.work, object)

    anyio.run(ten_pages, PageRuns(lab := CountingLab()))
    assert lab.most == 1


def test_a_variant_is_played_in_the_club_that_set_up_was_for_and_only_by_its_host(ann, server):
    club = ann.request("POST", "/clubs", data={"name": "Fridays"}).json()["go"].split("/")[2]
    page = ann.request("POST", "/lab/world/from-set-up", data={"dice": "table", "club": club}).text
    assert f'name="club" value="{club}"' in page
    variant = path_of(ask(ann, "world", games=1, club=club, change="lives", to=2)) + "/table/1"
    assert Person(server).request("POST", variant, data={"where": "phones"}).status_code == 403
    lobby = ann.request("POST", variant, data={"where": "phones"}).json()["go"]
    assert "Fridays" in ann.request("GET", lobby).text
