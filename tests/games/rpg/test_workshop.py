import html
import tomllib

import pytest

from tests.web.visiting import Person

HOME = "/w/rpg"
FORM = {
    "name": "Tess",
    "race": "goomba",
    "hometown": "tadpole-pond",
    "perks": "speedster",
    "flaws": "self-reliant",
    "method": "points",
    "points.heart": "3",
    "points.power": "2",
    "points.speed": "2",
}
TOADS = """
name = "Toads"
races = { name = "Toad", effects = [{ add = 1, to = "coolness" }, { choose = "spots" }] }
"""
AS_A_TOAD = {"race": "toad", "choices.spots": "Red"}


class Player(Person):
    def post(self, path, **form):
        return self.request("POST", path, data=form)

    def build(self, page=f"{HOME}/new", **changes):
        return self.post(f"{page}/build", **FORM | changes).json()["go"]

    def draft(self, **changes):
        return html.unescape(self.post(f"{HOME}/new/draft", **FORM | changes).json()["html"])

    def upload(self, field, text, **more):
        path = f"{HOME}/{'packs' if field == 'pack' else 'import'}"
        return self.request("POST", path, files={field: ("mine.toml", text.encode())}, data=more)

    def reads(self, page=HOME):
        return html.unescape(self.request("GET", page).text)

    def export(self, page):
        return self.request("GET", f"{page}/export").text

    def saved(self, page):
        return tomllib.loads(self.export(page))


@pytest.fixture
def ann(server):
    return Player(server)


@pytest.fixture
def bob(server):
    return Player(server)


def test_a_new_character_is_saved_with_their_kit(ann):
    tess = ann.build()
    assert "Level 1 Goomba of Tadpole Pond" in ann.reads()
    assert "Speed = Start 2 + Points 2 + Speedster 4" in ann.reads(tess)
    assert (ann.saved(tess)["coins"], ann.saved(tess)["items"][0]["id"]) == (8, "pondweed-soup")


def test_the_builder_says_what_is_unavailable_and_what_is_left_to_do(ann):
    assert "needs the hometown Yos'ter Isle" in ann.draft()
    assert "Ready to play." in ann.draft()
    assert "Give them a name." in ann.draft(name="")
    assert "1 perk and 0 flaws" in ann.draft(flaws="")


def test_a_bad_name_costs_a_draft_nothing_else(ann):
    assert "Level 1 Goomba of Tadpole Pond" in ann.draft(name="x" * 41)


def test_the_table_rolls_all_six_dice(ann):
    assert "The rolls leave out" in ann.draft(method="rolls")
    assert "Ready to play." in ann.draft(method="rolls", roll="")


def test_an_illegal_character_is_refused_whole(ann):
    built = ann.post(f"{HOME}/new/build", **FORM | {"points.heart": "4"})
    imported = ann.upload("character", 'name = "Tess"\nrace = "gomba"\n[points]')
    assert "It has 2 problems" in built.json()["detail"]
    assert "mine.toml: It has 2 problems" in imported.json()["detail"]
    assert "None yet" in ann.reads()


def test_a_bad_pack_is_refused_whole(ann):
    refusal = ann.upload("pack", TOADS + 'items = { name = "Hat", tags = "hats" }')
    assert 'mine.toml: In items "Hat": there is no tag "hats"' in refusal.json()["detail"]
    assert "Toad" not in ann.reads(f"{HOME}/new/build")


def test_a_refused_change_changes_nothing(ann):
    tess = ann.build()
    before = ann.export(tess)
    assert "5 more XP" in ann.post(f"{tess}/change", do="level-up").json()["detail"]
    assert ann.export(tess) == before


def test_editing_and_copying_keep_what_was_gained(ann):
    tess = ann.build()
    ann.post(f"{tess}/change", do="award-xp", xp=5)
    ann.post(f"{tess}/change", do="level-up", raises=["heart", "power"], **{"class": "bum"})
    grown = ann.saved(tess)
    assert grown["levels"] == [{"points": {"heart": 1, "power": 1}, "class": "bum"}]
    assert ann.saved(ann.build(tess, name="Tessa")) == grown | {"name": "Tessa"}
    assert ann.saved(ann.post(f"{tess}/copy").json()["go"]) == grown | {"name": "Tessa (copy)"}


def test_a_choice_goes_with_the_perk_that_offered_it(ann):
    tess = ann.build(perks="minion", **{"choices.minion": "Bully"})
    assert ann.saved(tess)["choices"] == {"minion": "Bully"}
    assert "choices" not in ann.saved(ann.build(tess))


def test_a_character_can_be_deleted(ann):
    tess = ann.build()
    ann.post(f"{tess}/delete")
    assert ann.request("GET", tess).status_code == 404


def test_one_browser_cannot_see_or_change_anothers_shelf(ann, bob):
    ann.upload("pack", TOADS)
    tess = ann.build()
    assert "Tess" not in bob.reads()
    for page in (tess, f"{tess}/export", f"{tess}/build", f"{HOME}/packs/toads"):
        assert bob.request("GET", page).status_code == 404
    bob.post(f"{tess}/delete")
    assert ann.saved(tess)["name"] == "Tess"


def test_a_missing_packs_parts_survive_import_edit_and_export(ann, bob):
    ann.upload("pack", TOADS)
    original = ann.export(ann.build(**AS_A_TOAD))
    tess = bob.upload("character", original).json()["go"]
    assert 'from the pack "toads", which is not loaded' in bob.reads(tess)
    assert 'name="race" value="toad" checked' in bob.reads(f"{tess}/build")
    assert bob.export(bob.build(tess, race="toad")) == original


def test_a_packs_changes_are_flagged_until_they_are_accepted(ann):
    ann.upload("pack", TOADS)
    tess = ann.build(**AS_A_TOAD)
    corrected = TOADS.replace("add = 1", "add = 2")
    assert "This changes Toad. Go ahead?" in ann.upload("pack", corrected).json()["detail"]
    assert "has changed" not in ann.reads(tess)
    ann.upload("pack", corrected, confirmed="true")
    assert "The race toad has changed" in ann.reads(ann.build(tess, **AS_A_TOAD))
    ann.post(f"{tess}/change", do="accept-packs")
    assert "has changed" not in ann.reads(tess)


def test_names_stay_text(ann):
    markup = "<img src=x>{{ 7 * 7 }}"
    ann.upload("pack", f'name = "{markup}"\nraces = {{ name = "{markup}", id = "odd" }}')
    page = ann.build(name=markup, race="odd", flaws=markup)
    for each in (HOME, page, f"{page}/build"):
        assert "<img src=x>" not in ann.request("GET", each).text
        assert markup in ann.reads(each)


def test_a_change_too_big_for_a_file_leaves_the_shelf_readable(ann):
    tricks = [f"trick-{number}" for number in range(101)]
    ann.upload("pack", 'name = "A"\n' + "".join(f'[[abilities]]\nname = "{t}"\n' for t in tricks))
    stats = "stats = { heart = 1, smarts = 1, coolness = 1, power = 1, defense = 1, speed = 1 }"
    boss = ann.upload("character", f'name = "Boss"\n{stats}\nabilities = {tricks[1:]}').json()["go"]
    refusal = ann.post(f"{boss}/change", do="learn", ability=tricks[0])
    assert "more than 100 abilities" in refusal.json()["detail"]
    assert len(ann.saved(boss)["abilities"]) == 100


def test_the_schema_is_published(ann):
    assert "Pack" in ann.request("GET", f"{HOME}/schema.json").json()["$defs"]


def test_shelf_copies_out_what_a_browser_has_saved(ann, server, run, tmp_path):
    exported = ann.export(ann.build(name="Lost Cookie"))
    run("shelf", tmp_path / "out", "--data", server.data)
    assert exported in [file.read_text(encoding="utf-8") for file in (tmp_path / "out").iterdir()]
