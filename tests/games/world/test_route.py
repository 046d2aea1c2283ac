from tests.games.world.racing import OVERWORLD, TILES
from warptable.games.world.rules.route import plan_route

FORKS = {
    "Donut Plains 1": ("Donut Plains 2", "Donut Secret 1"),
    "Donut Secret 1": ("Donut Ghost House", "Donut Secret House"),
    "Donut Secret House": ("Donut Secret 2", "Star World 1"),
    "Vanilla Dome 1": ("Vanilla Dome 2", "Vanilla Secret 1"),
    "Vanilla Secret 1": ("Vanilla Secret 2", "Star World 2"),
    "Cheese Bridge Area": ("Cookie Mountain", "Soda Lake"),
    "Forest of Illusion 1": ("Forest of Illusion 2", "Forest Ghost House"),
    "Forest of Illusion 3": ("Forest Ghost House", "Roy's Castle"),
    "Forest of Illusion 4": ("Forest of Illusion 2", "Forest Secret Area"),
    "Forest Ghost House": ("Forest of Illusion 4", "Forest of Illusion 1"),
    "Chocolate Island 2": ("Chocolate Island 3", "Chocolate Secret"),
    "Valley of Bowser 2": ("Valley Ghost House", "Valley Fortress"),
    "Valley Ghost House": ("Valley of Bowser 3", "Larry's Castle"),
    "Valley of Bowser 4": ("Larry's Castle", "Front Door"),
}
STARRED = {"Donut Secret House", "Vanilla Secret 1", "Cheese Bridge Area", "Forest of Illusion 4"}


def ways(star_world_open):
    route = plan_route(OVERWORLD, star_world_open=star_world_open)
    return {
        TILES[tile].name: tuple(TILES[way.to].name for way in ways)
        for tile, ways in route.ways.items()
    }


def test_the_forks_are_those_of_the_rulebook():
    assert {tile: to for tile, to in ways(True).items() if len(to) == 2} == FORKS


def test_there_are_63_tiles_to_stand_on_or_pass():
    assert len(ways(True)) == 63


def test_only_the_doors_have_no_way_out():
    for star_world_open in (True, False):
        ends = {tile for tile, to in ways(star_world_open).items() if not to}
        assert ends == {"Front Door", "Back Door"}


def test_closing_star_world_leaves_only_heads_at_the_four_starred_forks():
    closed = ways(False)
    for fork, (heads, tails) in FORKS.items():
        assert closed[fork] == ((heads,) if fork in STARRED else (heads, tails))
