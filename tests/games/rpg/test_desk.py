"""The forms on a campaign's pages, and what they ask first."""

import re

import pytest

from tests.games.rpg.tabletop import Tabletop, stated
from tests.web.visiting import Person
from warptable.engine.capabilities.secrets import HOST
from warptable.games.rpg.rules.content.loading import library_of
from warptable.games.rpg.screens.handouts import handout_html
from warptable.games.rpg.screens.search import search
from warptable.kit.registry import presenter_for

LUNCH = "the-missing-lunch"
HATS = {"name": "Hats", "items": [{"name": "Fez"}, {"name": "Cap"}]}


@pytest.fixture
def party(server):
    gm = Person(server).host("Kip", game="rpg", story=LUNCH)
    kip = Person(server, gm.page)
    kip.do("claim", name="Kip")
    return gm, kip


@pytest.mark.parametrize(
    ("command", "question"),
    [
        ({"do": "remove", "who": "Kip"}, r"Kip \(with all they carry\) will leave, and the sheet"),
        ({"do": "give", "who": "Kip", "to": "Hush", "count": 2}, "gives 2 coins to Hush"),
        ({"do": "drop", "who": "Kip", "item": "food"}, "drops Food"),
        ({"do": "choose", "who": "Gritty", "choices": {"minion": "Bully"}}, "Bob-omb will leave"),
        ({"do": "save-encounter", "name": "Den"}, "replaces the saved encounter"),
        ({"do": "stage-encounter", "name": "Den"}, "Spy will leave. The map .* not been saved"),
        ({"do": "go-to-scene", "id": "the-drain"}, "Spy will leave"),
        ({"do": "add-pack", "pack": HATS | {"items": [{"name": "Fez"}]}}, "This deletes Cap"),
        ({"do": "load-story", "story": {"name": "New"}}, "replaces the adventure"),
        ({"do": "add-pack", "pack": HATS}, None),
        ({"do": "save-encounter", "name": "Lair"}, None),
        ({"do": "give", "who": "Kip", "to": "Hush", "for_count": 1}, None),
        ({"do": "choose", "who": "Gritty", "notes": "Hm"}, None),
        ({"do": "remove", "who": "Nobody"}, None),
    ],
)
def test_whatever_would_be_lost_is_asked_about_by_name(command, question):
    table = Tabletop(story=LUNCH).do("add-pack", pack=HATS).do("save-encounter", name="Den")
    table.do("map", width=9, height=9).enemy(stated("Spy"))
    warning = presenter_for(table.position.game, HOST).warning(table.state, command)
    assert re.search(question, warning) if question else warning == ""


def test_going_on_from_an_adventures_own_scene_asks_nothing():
    table = Tabletop(story=LUNCH).do("go-to-scene", id="the-turnip-field")
    going = {"do": "go-to-scene", "id": "the-drain"}
    assert presenter_for(table.position.game, HOST).warning(table.state, going) == ""


def test_improvised_words_and_a_beaten_enemys_goods_are_asked_about():
    table = Tabletop(story=LUNCH).do("scene", title="Pub", description="Sticky.")
    warning = presenter_for(table.position.game, HOST).warning
    assert "words of “Pub”" in warning(table.state, {"do": "go-to-scene", "id": "the-drain"})
    table.enemy(stated("Thief", items=["food"])).enemy(stated("Rat")).fight()
    table.do("change-hp", who="Thief", amount=-9).do("change-hp", who="Rat", amount=-9)
    assert warning(table.state, {"do": "end-fight"}).startswith("Thief (with all they carry) will")


def test_nothing_happens_until_the_question_is_answered(party):
    _, kip = party
    drop = {"seq": 0, "do": "drop", "who": "Kip", "item": "fire-flower"}
    assert kip.do("answer", **drop).status_code == 428
    assert "drops Fire Flower" not in kip.sees()
    assert kip.do("answer", **drop, confirmed="true").status_code == 200
    assert "drops Fire Flower" in kip.sees()


def test_a_sheets_note_can_be_emptied(party):
    _, kip = party
    for notes in ("Owes nine coins", ""):
        kip.do("answer", seq=0, do="choose", who="Kip", notes=notes)
        assert ("Owes nine coins" in kip.sees()) == bool(notes)


def test_players_get_no_editor_no_download_and_no_unmet_creature(party):
    gm, kip = party
    yam = {"name": "Xyzzy", "stats": stated("", heart=417)["stats"]}
    gm.answer({"do": "make", "creatures": [yam], "races": [{"name": "Plover"}]})
    gm.answer(
        {"do": "handout", "title": "Plot", "text": "plugh"}, {"do": "summon", "creature": "goomba"}
    )
    secret = ["/file?name=adventure/", "/file?name=packs/homebrew", "/panel/handout?title=Plot"]
    secret += ["/panel/scene?id=the-drain", "/panel/entry?kind=creatures&id=xyzzy", "/panel/story"]
    for path in secret:
        assert [each.request("GET", gm.page + path).status_code for each in party] == [200, 404]
    for path in ("/panel/search?q=xyzz", "/panel/search?q=goomba", "/panel/figure?name=Goomba"):
        assert ["stat-block" in each.sees(path) for each in party] == [True, False]
        assert "stat-block" not in gm.sees(f"{path}&view=tv")
    builder = kip.request("GET", f"/w/rpg/new/build?for={kip.code}").text
    assert "Plover" in builder
    assert "Xyzzy" not in kip.request("GET", f"/w/rpg/search?q=xyzz&for={kip.code}").text


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("fire flower", "Fire Flower"),
        ("rule 13", "Fights"),
        ("magikopa", "Magikoopa"),
        ("FROZEN", "Frozen"),
        ("toad guard", "Toad Guard"),
        ("diagonally", "Fights"),
    ],
)
def test_one_search_finds_rules_and_entries(words, first):
    assert search(library_of(), words)[0].title == first


def test_a_handouts_markdown_runs_nothing_and_fetches_nothing():
    html = handout_html(
        "# Hi\n<script>x</script> ![a](http://a.test/b) [c](javascript:x)\n\n|a|\n|-:|"
    )
    assert html.startswith("<h3>Hi</h3>")
    assert not re.search("<script|<img|href=.javascript|style=", html)
