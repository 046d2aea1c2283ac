"""Making things up, Bright Ideas, bystanders, house rules, chat and handouts."""

import pytest

import warptable
from tests.games.rpg.tabletop import Tabletop, stated
from warptable.engine.capabilities.secrets import Viewer
from warptable.games.rpg.rules.characters.legality import problems
from warptable.games.rpg.rules.play.stalemates import plain_mismatches
from warptable.games.rpg.rules.secrets import without_secrets

STATS = stated("")["stats"]
BITE = {"name": "Bite", "use": {"damage": "power", "weapon": 4, "status": "frozen"}}
YAM = {"name": "Yam", "stats": STATS, "drawing": "thwomp", "effects": [{"grant": "Bite"}]}
TESS = {"name": "Tess", "race": "koopa", "hometown": "sewers", "points": {}}


def session(table):
    return table.position.game.session(table.state)


def with_a_yam(**more):
    table = Tabletop().hero(stated("Kip", heart=9)).enemy(stated("Rat")).fight("Kip", "Rat")
    return table.do("make", creatures=[YAM], abilities=[BITE], **more)


def test_a_creature_made_in_mid_fight_joins_it_with_its_ability_and_is_kept():
    table = with_a_yam(summon=1).answer(1).end(2).use("bite", "Kip", die=6)
    assert (table["Kip"].hp, table["Yam"].drawing) == (5, "thwomp")
    assert table.do("remove", who="Yam").do("summon", creature="yam")["Yam"].hp == 3


@pytest.mark.parametrize(
    "entry", [{"name": "yam"}, {"name": "Goomba"}, {"name": "X", "id": "goomba"}]
)
def test_making_never_replaces_an_entry_unless_it_is_edited_by_its_id(entry):
    with pytest.raises(warptable.AnswerError, match="exists already"):
        with_a_yam().do("make", creatures=[YAM | entry])


def test_an_edit_reaches_the_creature_on_the_stage():
    table = with_a_yam(summon=1)
    table.do(
        "make", creatures=[YAM | {"id": "yam", "name": "Big Yam", "stats": STATS | {"heart": 8}}]
    )
    assert (table["Big Yam"].hp, [each.name for each in table.state.packs[0].creatures]) == (
        8,
        ["Big Yam"],
    )


def test_an_edit_leaves_numbers_set_by_hand_and_reaches_a_scenes_tweaked_creature():
    table = Tabletop().do("make", creatures=[{"name": "Rat", "stats": STATS}], summon=1)
    table.do("set", who="Rat", number="power", to=7).do("set", who="Rat", number="max-hp", to=10)
    table.do("scene", title="Den").do("keep-scene")
    table.do("make", creatures=[{"id": "rat", "name": "Rat", "stats": dict.fromkeys(STATS, 5)}])
    for _ in ("as it stands", "staged again"):
        assert [table.sheet("Rat")[each] for each in ("power", "hp", "speed")] == [7, 10, 5]
        table.do("go-to-scene", id="den")


def test_an_attack_that_is_edited_into_something_else_is_withdrawn():
    table = with_a_yam(summon=1).answer(1).end(2).use("bite", "Kip")
    table.do(
        "make", abilities=[{"id": "bite", "name": "Nap", "use": {"target": "self", "heal": 1}}]
    )
    assert table.prompt.topic == "turn"


def test_a_players_refusal_names_no_homebrew_that_they_have_not_met():
    table = Tabletop().hero(TESS).do("scene", shop=True)
    table.do("make", items=[{"name": "Cursed Crown"}], statuses=[{"name": "Doomed"}])
    idea = {"name": "Hex", "use": {"status": "doomed"}}
    for command in ({"do": "buy", "item": "cursed-cron"}, {"do": "propose-idea", "idea": idea}):
        with pytest.raises(warptable.AnswerError, match="There is no") as refusal:
            table.do(who="Tess", by="Ann", **command)
        assert "crown" not in str(refusal.value)


def test_an_entry_is_deleted_only_once_nothing_uses_it():
    table = with_a_yam(summon=1)
    for kind, wanted in (("creatures", "yam"), ("abilities", "bite")):
        with pytest.raises(warptable.AnswerError, match="still used by Yam"):
            table.do("unmake", kind=kind, id=wanted)
    table.do("remove", who="Yam").do("unmake", kind="creatures", id="yam")
    assert table.state.packs[0].creatures == ()


def test_players_know_of_homebrew_only_once_they_could_choose_it_or_have_met_it():
    def known():
        packs = without_secrets(table.state, 0).packs
        kinds = ("creatures", "abilities", "items", "races")
        return {entry.name for pack in packs for kind in kinds for entry in getattr(pack, kind)}

    table = with_a_yam(summon=1).do("make", items=[{"name": "Idol"}])
    assert without_secrets(table.state, 0).packs == ()
    table.do("make", races=[{"name": "Toad"}], items=[{"name": "Pie", "price": 2}])
    assert known() == {"Toad", "Pie"}
    table.do("gain", who="Kip", item="idol").do("direct", who="Yam", veiled=False)
    assert known() == {"Toad", "Pie", "Idol", "Yam", "Bite"}


def with_an_idea(idea=BITE):
    table = Tabletop().hero(TESS).hero(TESS | {"name": "Rex", "xp": 9}, "Bob")
    table.enemy(stated("Rat", heart=9)).fight("Tess")
    return table.do("propose-idea", who="Tess", idea=idea, by="Ann")


def test_an_approved_idea_is_a_legal_ability_of_that_hero_alone():
    table = with_an_idea()
    assert ("ability", "tess-bite", "Rat") not in table.prompt.options
    assert [len(without_secrets(table.state, seat).ideas) for seat in (0, 1)] == [1, 0]
    table.do("approve-idea", who="Tess", idea=BITE | {"use": BITE["use"] | {"fp": 3}})
    assert (table.use("tess-bite", "Rat", die=6)["Rat"].hp, table["Tess"].fp) == (6, 0)
    assert all(
        each.is_warning for each in problems(session(table).library, table["Tess"].character)
    )
    with pytest.raises(warptable.AnswerError, match="cannot be bought"):
        table.do("learn", who="Rex", ability="tess-bite", by="Bob")


def test_an_idea_cannot_carry_what_the_gm_is_not_shown_or_be_approved_by_its_player():
    table = with_an_idea(BITE | {"everyone": True, "effects": [{"add": 99, "to": "power"}]})
    with pytest.raises(warptable.AnswerError, match="Only the GM"):
        table.do("approve-idea", who="Tess", by="Ann")
    assert table.do("approve-idea", who="Tess").sheet("Tess")["power"] == 2
    assert "tess-bite" not in [each.id for each in table.sheet("Rat").abilities]


@pytest.mark.parametrize(("bonus", "speed"), [(None, 2), ({"add": 2, "to": "speed"}, 4)])
def test_an_idea_may_have_any_name_and_be_a_bonus_or_only_words(bonus, speed):
    table = with_an_idea().do("drop-idea", who="Tess", by="Ann")
    table.do(
        "propose-idea", who="Tess", idea={"name": "Stomp", "use": {"target": "self"}}, bonus=bonus
    )
    table.do("approve-idea", who="Tess").use("tess-stomp")
    assert (table.sheet("Tess")["speed"], table.effects("Tess")) == (speed, ["tess-stomp"])


def test_a_neutral_figure_can_be_aimed_at_but_is_spared_by_sweeps_and_decides_nothing():
    sweep = {"name": "Sweep", "use": {"target": "enemies", "damage": "power", "weapon": 9}}
    table = Tabletop().do("make", abilities=[sweep]).hero(stated("Kip", ["sweep", "mend"]))
    table.enemy(stated("Clerk"), side="neutral")
    with pytest.raises(warptable.AnswerError, match="on each side"):
        table.do("fight")
    table.enemy(stated("Rat")).fight("Kip")
    assert {("ability", each, "Clerk") for each in ("attack", "mend")} <= {*table.prompt.options}
    table.use("sweep", die=6)
    assert (table["Rat"].hp, table["Clerk"].hp, table.prompt.topic) == (0, 3, "next")


def test_mismatches_are_named_and_the_house_rules_end_them():
    table = Tabletop().hero(stated("Kip", ["blast"])).enemy(stated("Wisp", speed=9), count=2)
    assert plain_mismatches(session(table)) == ["Kip cannot hit Wisp.", "Wisp cannot hurt Kip."]
    table.do("house-rules", sure_six=True).do("house-rules", chip_damage=True)
    assert plain_mismatches(session(table)) == []
    assert table.fight("Kip").use("attack", "Wisp", die=6)["Wisp"].hp == 2


def test_typed_damage_ends_a_power_up_and_tells_players_no_veiled_number():
    table = Tabletop().hero(stated("Kip", items=["fire-flower"])).enemy(stated("Ogre", heart=50))
    table.do("use", who="Kip", id="fire-flower").do("change-hp", who="Kip", amount=-2)
    assert (table["Kip"].hp, table.effects("Kip")) == (3, [])
    table.do("change-hp", who="Ogre", amount=-17).do("change-hp", who="Ogre", amount=4)
    assert table["Ogre"].hp == 37
    assert table.public_log.endswith("Ogre is hurt.\nOgre regains some HP.")


@pytest.mark.parametrize(("to", "hearers"), [("", {0, 1, 2, None}), ("Bob", {0, 1}), ("GM", {0})])
def test_a_whisper_reaches_only_its_two_ends_and_the_gm(to, hearers):
    table = Tabletop().do("say", text="psst", to=to, by="Ann")
    assert "psst" in table.log()
    for seat in (0, 1, 2, None):
        assert ("psst" in table.log(Viewer(seat=seat))) == (seat in hearers)
        assert bool(without_secrets(table.state, seat).chat) == (seat in hearers)


def test_a_handout_is_secret_until_it_is_shown_and_stays_in_the_journal():
    def journal():
        return without_secrets(table.state, 0).journal

    table = Tabletop().do("handout", title="Map", text="X")
    assert journal().handouts == ()
    with pytest.raises(warptable.AnswerError, match="already"):
        table.do("handout", title="map", text="Y")
    table.do("show-handout", title="Map").do("handout", was="Map", title="Chart", text="Y")
    assert journal().on_show == "Chart"
    table.do("scene", title="Elsewhere")
    assert (journal().on_show, journal().handouts[0].text) == ("", "Y")
