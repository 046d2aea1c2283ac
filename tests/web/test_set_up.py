import json

from tests.web.visiting import Person


def redraw(person, **fields):
    return person.request("POST", "/new/smash/form", data={"dice": "table", **fields})


def test_the_form_offers_only_what_the_edition_has(server):
    wii_u = redraw(Person(server)).json()["html"]
    melee = redraw(Person(server), edition="melee", stages="random-omega").json()["html"]
    for offered in ("random-omega", "smash-balls", "customs", "dlc", "player-4", "Bayonetta"):
        assert (f'"{offered}"' in wii_u, f'"{offered}"' in melee) == (True, False)
    assert 'value="random" checked' in melee


def test_a_wrong_option_is_explained_as_soon_as_it_is_typed(server):
    assert "twice" in redraw(Person(server), rows="Mario, mario").json()["html"]


def test_a_lobby_is_refused_a_setting_that_its_edition_lacks(server):
    form = {"dice": "table", "where": "phones", "edition": "64", "customs": "true"}
    assert "no customs" in Person(server).request("POST", "/new/smash", data=form).json()["detail"]


def test_typed_lists_and_ticks_reach_the_record(server):
    fields = {"rows": "mario, Fox,\r\n-, Ness", "skip": ["Fox", "Ness"], "moves": "2 0"}
    options = json.loads(Person(server).host(game="smash", **fields).sees("/record"))["options"]
    assert options["rows"] == [["mario", "Fox"], ["-", "Ness"]]
    assert (options["skip"], options["moves"]) == (["Fox", "Ness"], [2, 0])


def test_anyone_may_use_a_preset_and_only_its_maker_may_change_it(server):
    maker, guest = Person(server), Person(server)
    redraw(maker, save="", preset="Ours", edition="melee", skip=["Roy"])
    assert 'value="Roy" checked' in redraw(guest, load="Ours").json()["html"]
    assert redraw(guest, save="", preset="Ours").status_code == 403
    assert redraw(guest, forget="Ours").status_code == 403
    assert "Ours" not in redraw(maker, forget="Ours").json()["html"]
