"""What revision 3 corrects away from the map, and that earlier revisions still do as they did."""

import pytest

import warptable
from tests.games.rpg.tabletop import Tabletop, stated
from warptable.engine.capabilities.secrets import ANYBODY, HOST
from warptable.tables.secrets import position_for

OLD, NEW = 2, None
GRITTY = {
    "name": "Gritty",
    "race": "goomba",
    "hometown": "sewers",
    "points": {},
    "perks": ["minion"],
    "flaws": ["self-reliant"],
    "choices": {"minion": "Bob-omb"},
}


def brawl(revision=NEW):
    table = Tabletop(revision).hero(stated("A")).hero(stated("B"), "Bob")
    return table.enemy(stated("C")).enemy(stated("D")).fight("A", "B", "C", "D")


def rest_of_the_round(table):
    turns, number = [], table.state.stage.battle.round
    while table.end().state.stage.battle.round == number:
        turns.append(table.turn)
    return "".join(turns)


def names(table):
    return [each.name for each in table.state.stage.figures]


@pytest.mark.parametrize(
    ("who", "to", "old", "new"),
    [("B", 1, "", "CD"), ("B", 300, "ACD", "CD"), ("A", 1, "CDA", "CD"), ("D", 300, "C", "DC")],
)
def test_each_figure_has_one_turn_a_round_however_the_order_changes(who, to, old, new):
    for revision, expected in ((OLD, old), (NEW, new)):
        table = brawl(revision).end().do("set", who=who, number="turn-order", to=to)
        assert rest_of_the_round(table) == expected


def test_a_turn_given_out_of_order_costs_nobody_theirs():
    assert rest_of_the_round(brawl().do("pass-turn", to="D")) == "BC"


def test_a_newcomer_whose_place_has_gone_by_waits_for_the_next_round():
    table = brawl().end().enemy(stated("E", speed=400)).answer(1).enemy(stated("F")).answer(1)
    assert rest_of_the_round(table) == "CDF"
    assert table.turn == "E"


def test_a_fight_that_is_updated_in_mid_round_goes_on_from_where_it_was():
    assert rest_of_the_round(brawl(OLD).end().do("update-rules", to=3)) == "CD"


@pytest.mark.parametrize(("revision", "total"), [(OLD, 2), (NEW, -4)])
def test_initiative_has_no_floor(revision, total):
    table = Tabletop(revision).hero(stated("A")).enemy(stated("B"))
    table.do("add-effect", who="A", name="Sleepy", add=-9, to="initiative").do("fight").answer(2)
    assert table["A"].initiative[0] == total


@pytest.mark.parametrize(("revision", "hp"), [(OLD, 3), (NEW, 7)])
@pytest.mark.parametrize(
    "use",
    [
        {"target": "ally", "status": "stout"},
        {"target": "self", "own_status": "stout"},
        {"damage": "power", "own_status": "stout"},
    ],
)
def test_what_heals_and_raises_the_maximum_heals_up_to_the_new_one(use, revision, hp):
    pack = {
        "name": "Pies",
        "statuses": [{"name": "Stout", "effects": [{"add": 4, "to": "hp"}]}],
        "abilities": [{"name": "Feast", "use": {"heal": "full", **use}}],
    }
    table = Tabletop(revision).do("add-pack", pack=pack).hero(stated("A", ["feast"]))
    table.enemy(stated("B")).fight("A").do("set", who="A", number="hp", to=1)
    table.use("feast", *(("B", 6) if "damage" in use else ("A",)))
    assert table["A"].hp == hp


@pytest.mark.parametrize("item", ["food", "smelling-socks"])
def test_an_item_that_would_do_nothing_is_refused_and_kept(item):
    old, new = (Tabletop(each).hero(stated("A", items=[item])) for each in (OLD, NEW))
    assert old.do("use", who="A", id=item)["A"].character.items == ()
    with pytest.raises(warptable.AnswerError, match=r"A has all their HP, so .* is kept"):
        new.do("use", who="A", id=item)
    new.do("set", who="A", number="hp", to=2).do("use", who="A", id=item)
    assert new["A"].hp == 3


@pytest.mark.parametrize(("revision", "followers"), [(OLD, ["Bob-omb", "Bully"]), (NEW, ["Bully"])])
def test_changing_the_minion_replaces_the_follower(revision, followers):
    table = Tabletop(revision).hero(GRITTY).do("choose", who="Gritty", choices={"minion": "Bully"})
    assert names(table) == ["Gritty", *followers]


def test_a_follower_leaves_with_its_perk_and_one_who_was_removed_stays_away():
    table = Tabletop().hero(GRITTY | {"perks": [], "flaws": [], "xp": 2})
    assert names(table.do("buy-perk", who="Gritty", perk="minion")) == ["Gritty", "Bob-omb"]
    assert names(table.do("take-back", who="Gritty", bought="minion")) == ["Gritty"]
    table.do("buy-perk", who="Gritty", perk="minion").do("remove", who="Bob-omb")
    assert names(table.do("choose", who="Gritty", notes="Alone again")) == ["Gritty"]


def ogres(heart, **more):
    stats = stated("", heart=heart)["stats"]
    return {"name": "Ogres", "creatures": [{"name": "Ogre", "stats": stats, **more}]}


@pytest.mark.parametrize("is_backstage", [False, True])
@pytest.mark.parametrize(("revision", "hps"), [(OLD, (3, 5)), (NEW, (7, 9))])
def test_a_corrected_pack_changes_staged_and_saved_creatures(revision, hps, is_backstage):
    table = Tabletop(revision).do("add-pack", pack=ogres(5)).do("summon", creature="ogre")
    table.do("save-encounter", name="Den").do("set", who="Ogre", number="hp", to=3)
    table.do("backstage", open=is_backstage).do("add-pack", pack=ogres(9, boss=True))
    staged = table.do("backstage", open=False)["Ogre"]
    saved = table.do("stage-encounter", name="Den")["Ogre"]
    assert (staged.hp, saved.hp) == hps
    assert staged.is_boss == saved.is_boss == (revision is NEW)


def test_a_heros_player_accepts_a_corrected_pack_at_the_table():
    def hats(text):
        return {"name": "Hats", "items": [{"name": "Fez", "text": text}]}

    table = Tabletop().do("add-pack", pack=hats("Red")).hero(GRITTY | {"items": ["fez"]})
    before = table.do("add-pack", pack=hats("Very red"))["Gritty"].character.homebrew
    after = table.do("accept-packs", who="Gritty", by="Ann")["Gritty"].character.homebrew
    library = table.position.game.session(table.state).library
    assert before != after == {"item fez": library.stamp(library.items["fez"])}


@pytest.mark.parametrize(
    ("revision", "cast", "food", "scene"),
    [(OLD, ["Pal", "Goomba"], 0, ""), (NEW, ["Pal", "Goomba"], 1, "The inn")],
)
def test_staging_keeps_allies_their_goods_and_the_scene(revision, cast, food, scene):
    table = Tabletop(revision).enemy(stated("Pal"), side="party").do("summon", creature="goomba")
    table.do("save-encounter", name="Brawl").do("scene", title="The inn")
    table.do("gain", who="Pal", item="food").do("stage-encounter", name="Brawl")
    assert names(table) == cast
    assert (table["Pal"].character.count("food"), table.state.scene.title) == (food, scene)


@pytest.mark.parametrize("who", [{}, {"who": "A"}])
def test_awards_given_backstage_reach_the_heroes(who):
    table = Tabletop().hero(stated("A")).do("backstage").do("summon", creature="goomba")
    table.do("award-xp", xp=3, **who).do("gain", count=5, **who).do("gain", who="Goomba", count=2)
    assert (table["A"].character.xp, table["A"].character.coins) == (3, 5)
    assert table.state.draft.stage.named["Goomba"].character.coins == 2
    assert "A is awarded 3 XP" in table.public_log


def voting(revision=NEW, players=("Bob",), **more):
    table = Tabletop(revision).hero(stated("A"))
    for player in players:
        table.hero(stated(f"{player}'s"), player)
    table.do("check", who="A", stat="power", difficulty=9)
    return table.do("timed-hit", who="A", bonus=3, **more)


@pytest.mark.parametrize(("aye", "bonus"), [(True, 3), (False, 2)])
def test_with_two_players_the_other_one_decides_a_vote(aye, bonus):
    assert voting(OLD).state.check.boost.timed == 3
    boost = voting().do("vote", who="A", aye=aye, by="Bob").state.check.boost
    assert (boost.timed, boost.vote) == (bonus, None)


def test_a_vote_leaves_out_the_absent_and_passes_if_nobody_can_be_asked():
    assert voting(players=("Bob", "Cy"), absent=["Cy"]).state.check.boost.vote.waiting == (1,)
    assert voting(absent=["Bob"]).state.check.boost.timed == 3


@pytest.mark.parametrize(("which", "left"), [({}, 0), ({"author": "Ann"}, None)])
def test_deleting_a_note_never_takes_another_persons_with_the_same_words(which, left):
    table = Tabletop().do("note", text="Milk", by="Ann").do("note", text="Milk")
    assert [note.seat for note in table.do("delete-note", text="Milk", **which).state.notes] == [
        left
    ]


def test_only_the_hosts_summary_has_a_veiled_creatures_numbers():
    position = Tabletop().enemy(stated("Ogre", heart=9)).position
    host, guest = (position_for(position, each).summary()["figures"][0] for each in (HOST, ANYBODY))
    assert (host["hp"], host["fp"]) == (9, 12)
    assert not {"hp", "fp"} & guest.keys()
