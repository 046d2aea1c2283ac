"""Secrets are tested on the bytes that are sent."""

import json
import re

import pytest

from tests.games.rpg.tabletop import stated
from tests.web.visiting import Person, next_update
from warptable.games.rpg.rules.characters.legality import problems
from warptable.games.rpg.rules.content.loading import library_of
from warptable.games.rpg.rules.story.reading import BUILT_IN, STARTER, built_in_story
from warptable.games.rpg.screens.set_up import READY_HEROES

SPY = stated("Xyzzy", heart=417, speed=283)
SECRETS = ["Xyzzy", "417", "283", "319", "251", "plugh", "Ambuscade", "frobnicate"]


def command(person, do, **fields):
    person.answer({"do": do, **fields})


@pytest.fixture
def party(server):
    gm = Person(server).host("Kip", "Gritty", game="rpg", adventure="true")
    kip, gritty = Person(server, gm.page), Person(server, gm.page)
    kip.do("claim", name="Kip")
    gritty.do("claim", name="Gritty")
    return gm, kip, gritty


def everything_sent_to(person, steps):
    sent = [person.request("GET", path).text for path in ("/", f"/new/rpg?like={person.code}")]
    sent += [person.sees(page) for page in ("", "/tv", "/overlay", "/record", "/file?name=Kip")]
    sent += [person.sees(f"/file?name={name}") for name in ("Ogre", "Gritty")]
    sent += [
        person.request("GET", f"/api/tables/{person.code}{path}").text for path in ("", "/record")
    ]
    with person.watch() as socket:
        sent.append(json.dumps(next_update(socket)))
        for step in range(steps):
            socket.send(json.dumps({"at": step}))
            sent.append(json.dumps(next_update(socket)))
    # QR codes, drawings and the join code are full of digits.
    return re.sub(
        rf'\bd=\\?"[^"]*"|#[0-9a-f]{{6}}|127\.0\.0\.1:\d+|{person.code}', "", "\n".join(sent)
    )


def test_no_secret_reaches_a_player_the_tv_the_overlay_the_api_or_an_export(party):
    gm, kip, gritty = party
    command(gm, "summon", character=SPY, hidden=True)
    command(gm, "summon", character=stated("Ogre", heart=319, speed=251))
    command(gm, "save-encounter", name="Ambuscade", advice="plugh")
    command(gm, "note", text="plugh")
    command(gritty, "note", text="frobnicate")
    command(gritty, "choose", who="Gritty", notes="frobnicate")
    command(gm, "set", who="Xyzzy (hidden)", number="hp", to=283)
    command(gm, "check", who="Xyzzy (hidden)", stat="speed", difficulty=417)
    gm.answer(3)
    command(gm, "check", who="Kip", stat="smarts", difficulty=417, secret=True, about="plugh")
    assert gm.summary["prompt"]["topic"] == "next"
    gm.answer(3)
    gm.do("undo", seq=gm.summary["seq"])
    gm.answer(4)
    command(gm, "check", who="Kip", stat="smarts", difficulty=417, hide_difficulty=True)
    kip.answer(2)
    command(gm, "contest", who="Ogre", stat="speed", against="Kip")
    gm.answer(1, 1)
    command(gm, "fight")
    gm.do("answer", seq=gm.summary["seq"], roll="")
    gm.answer(["ability", "attack", "Kip"], 6, ["end"])
    command(gm, "pass-turn", to="Kip")
    kip.answer(["ability", "attack", "Ogre"])

    assert all(secret in gm.sees() + gm.sees("/record") for secret in SECRETS)
    sent = everything_sent_to(kip, steps=30)
    assert "Ogre" in sent
    assert re.findall(f".{{0,60}}(?:{'|'.join(SECRETS)}).{{0,60}}", sent) == []
    assert "frobnicate" in gritty.sees()
    command(gm, "direct", hidden=False, veiled=False)
    assert all(secret in kip.sees() for secret in ("Xyzzy", "319"))


def test_commands_all_go_through_and_make_no_prompt_stale(party):
    gm, kip, gritty = party
    command(gm, "check", who="Kip", stat="power", difficulty=5)
    seq = gm.summary["seq"]
    command(gm, "gain", who="Kip", item="food")
    command(gritty, "note", text="Hello", shared=True)
    assert kip.do("answer", seq=0, do="prepare", who="Kip", fp=1).status_code == 200
    assert kip.do("answer", seq=seq, answer=4).status_code == 200
    assert kip.do("answer", seq=seq, answer=4).status_code == 409


def test_a_player_cannot_speak_as_the_gm_or_another_player_or_answer_for_an_enemy(party):
    gm, kip, _ = party
    for forged in ({"do": "new-day", "by": None}, {"do": "drop", "who": "Gritty", "by": "Gritty"}):
        assert kip.do("answer", seq=0, answer=json.dumps(forged)).status_code == 422
    command(gm, "summon", creature="goomba")
    command(gm, "check", who="Goomba", stat="power", difficulty=5)
    assert kip.do("answer", seq=gm.summary["seq"], answer=6).status_code == 403


def test_undo_restores_fp_and_a_lost_power_up_but_not_past_something_unseen(party):
    gm, kip, _ = party
    command(kip, "use", who="Kip", id="fire-flower")
    command(gm, "summon", character=stated("Ogre", ["blast"], smarts=9))
    command(gm, "direct", veiled=False)
    command(gm, "fight")
    gm.do("answer", seq=gm.summary["seq"], roll="")
    command(gm, "pass-turn", to="Ogre")
    gm.answer(["ability", "blast", "Kip"])
    before = gm.summary
    gm.answer(6)
    assert gm.summary["figures"][0]["effects"] == []
    assert gm.do("undo", seq=gm.summary["seq"], step=1).status_code == 409
    gm.do("undo", seq=gm.summary["seq"])
    assert gm.summary["figures"] == before["figures"]
    assert kip.do("undo", seq=gm.summary["seq"]).status_code == 403


def test_during_a_secret_roll_only_the_player_who_must_wait_is_told_so(party):
    gm, kip, gritty = party
    command(gm, "summon", creature="goomba")
    command(gm, "fight")
    gm.do("answer", seq=gm.summary["seq"], roll="")
    command(gm, "pass-turn", to="Kip")
    command(gm, "check", who="Gritty", stat="smarts", difficulty=5, secret=True)
    assert "One moment" in kip.sees()
    assert "take a turn" not in kip.sees()
    assert "take a turn" in gritty.sees()
    gm.answer(3)
    assert "End turn" in kip.sees()


def test_a_campaign_exports_with_its_packs_and_a_newcomer_joins_the_import(party, server):
    gm, *_ = party
    toad = {
        "name": "Toad Town",
        "races": [{"name": "Toad", "effects": [{"add": 3, "to": "heart"}]}],
    }
    command(gm, "add-pack", pack=toad)
    other = Person(server)
    files = {"record": ("campaign.json", gm.sees("/record"))}
    other.page = other.request("POST", "/import", data={"dice": "table"}, files=files).json()["go"]
    late = Person(server, other.page)
    assert late.do("join", name="Di").status_code == 200
    other.do("arrival", name="Di", **{"let-in": ""})
    command(
        late, "bring", character={"name": "Tod", "race": "toad", "hometown": "sewers", "points": {}}
    )
    assert late.summary["players"][2] == {"name": "Di", "figures": ["Tod"], "present": True}
    assert late.summary["figures"][-1]["hp"] == 5


def test_our_adventures_have_six_legal_heroes_and_the_quick_start_seats_the_first_four():
    for adventure in map(built_in_story, BUILT_IN):
        assert [problems(library_of(), hero) for hero in adventure.heroes] == [[]] * 6
    assert tuple(hero.name for hero in built_in_story(STARTER).heroes[:4]) == READY_HEROES


def test_a_gm_can_type_commands_in_the_terminal(run):
    typing = ['check who=Kip stat=smarts difficulty=1 about="Look around"', "", "dance"]
    played = run("play", "rpg", "Ann", "--adventure", typing=typing).output
    assert "Kip rolls for Smarts (Look around)" in played
    assert 'no command "dance"' in played
