"""A finished race in a few lines."""

from collections import Counter
from collections.abc import Iterator, Sequence

from warptable.engine.game import Event
from warptable.engine.wording import count, listing
from warptable.games.world.rules import events as did
from warptable.games.world.rules.game import World
from warptable.games.world.rules.route import has_a_short_cut
from warptable.games.world.screens.goal import goal_of
from warptable.kit.presenter import Line


def story(game: World, events: Sequence[Event]) -> Iterator[Line]:
    names, goal = game.players, goal_of(game)
    wins = [event for event in events if isinstance(event, did.Won)]
    won = wins[0]
    turns = Counter(event.seat for event in events if isinstance(event, did.Rolled))
    cleared = [event for event in events if isinstance(event, did.Cleared)]
    deaths = [event for event in events if isinstance(event, did.Died)]

    if won.by == "beating-bowser":
        door = game.tiles[cleared[-1].tile].name
        way_in = f"went in by the {door}" if len(game.overworld.doors) > 1 else f"reached {door}"
        how = f"{way_in} and {goal.did}, in {count(turns[won.seat], 'turn')}"
    elif won.by == "time":
        how = f"{'was' if len(wins) == 1 else 'were'} nearest to {goal.place} when time ran out"
    else:
        how = "was the last one with a life left"
    yield Line(f"{listing(names[each.seat] for each in wins)} {how}.", won.seat)

    for seat, name in enumerate(names):
        clears = count(sum(event.seat == seat for event in cleared), "level")
        died = sum(event.seat == seat for event in deaths)
        dying = {0: "never died", 1: "died once", 2: "died twice"}.get(died, f"died {died} times")
        detour = " took the Star World short cut," if took_the_short_cut(game, seat, events) else ""
        yield Line(f"{name}{detour} cleared {clears} and {dying}.", seat)

    for tile, toll in Counter(event.tile for event in deaths).most_common(1):
        if toll > 1:
            yield Line(f"The cruellest level was {game.tiles[tile].name}, which took {toll} lives.")


def took_the_short_cut(game: World, seat: int, events: Sequence[Event]) -> bool:
    """Only a move that ends in a cleared level is kept."""
    if not has_a_short_cut(game.overworld):
        return False
    passing = False
    for event in events:
        match event:
            case did.Rolled():
                passing = False
            case did.Walked(path=path):
                passing |= any(game.tiles[tile].is_in_star_world for tile in path)
            case did.Cleared() if passing and event.seat == seat:
                return True
    return False
