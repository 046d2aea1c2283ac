import pytest

from tests.games.rpg.tabletop import Tabletop, stated
from warptable import IllegalAnswerError


@pytest.fixture
def table():
    table = Tabletop().hero(stated("Kip", items=["fire-flower"])).hero(stated("Lu", power=1), "Bob")
    return table.do("gain", count=10)


def holdings(table, name):
    character = table[name].character
    return character.coins, [(stack.id, stack.count) for stack in character.items]


def test_giving_needs_the_goods_and_room_to_carry_them(table):
    with pytest.raises(IllegalAnswerError, match="Lu can carry 1 item"):
        table.do("give", who="Kip", to="Lu", item="fire-flower", by="Ann")
    with pytest.raises(IllegalAnswerError, match="takes 11 coins"):
        table.do("give", who="Lu", to="Kip", count=11, by="Bob")
    table.do("give", who="Lu", to="Kip", count=4, by="Bob")
    assert (holdings(table, "Kip")[0], holdings(table, "Lu")[0]) == (14, 6)


def test_a_trade_waits_for_the_other_side_and_swaps_in_one_go(table):
    table.do("give", who="Kip", to="Lu", item="fire-flower", for_count=10, by="Ann")
    with pytest.raises(IllegalAnswerError, match="not yours"):
        table.do("answer-trade", who="Kip", accept=True, by="Ann")
    table.do("answer-trade", who="Kip", accept=True, by="Bob")
    assert (holdings(table, "Kip"), holdings(table, "Lu")) == ((20, []), (0, [("fire-flower", 1)]))


def test_a_player_buys_only_where_there_is_a_shop_and_cannot_help_themselves(table):
    with pytest.raises(IllegalAnswerError, match="no shop"):
        table.do("buy", who="Kip", item="food", by="Ann")
    with pytest.raises(IllegalAnswerError, match="Only the GM"):
        table.do("gain", who="Kip", item="food", by="Ann")
    table.do("scene", title="Market", shop=True).do(
        "buy", who="Kip", item="food", count=2, by="Ann"
    )
    table.do("drop", who="Kip", item="fire-flower", by="Ann")
    assert holdings(table, "Kip") == (6, [("food", 2)])


def test_xp_goes_to_every_hero_and_buys_a_level_at_the_table():
    koopa = {"name": "Kay", "race": "koopa", "hometown": "sewers", "points": {"smarts": 2}}
    table = Tabletop().do("bring", character=koopa, by="Ann").do("award-xp", xp=5)
    table.do("level-up", who="Kay", raises=["smarts", "heart"], by="Ann", **{"class": "magikoopa"})
    assert table.sheet("Kay")["fp"] == 3 + 5 + 1


def test_a_player_brings_one_legal_character_of_their_own(table):
    with pytest.raises(IllegalAnswerError, match="Only the GM's characters"):
        table.do("bring", character=stated("Hercules"), by="Cy")
    with pytest.raises(IllegalAnswerError, match="Choose a race"):
        table.do("bring", character={"name": "Blank", "points": {}}, by="Cy")
    with pytest.raises(IllegalAnswerError, match="already"):
        table.do("bring", character=stated("Twin"), by="Ann")
