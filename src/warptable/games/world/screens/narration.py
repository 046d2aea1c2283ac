"""The log: what happened in a race, and which rule made it so."""

from collections.abc import Iterator

from warptable.engine.game import Event
from warptable.engine.wording import count
from warptable.games.world.rules import events as did
from warptable.games.world.rules.game import World
from warptable.games.world.rules.options import MOST_LIVES
from warptable.games.world.rules.route import follow_exits
from warptable.games.world.screens.goal import goal_of
from warptable.kit.presenter import Line
from warptable.kit.rolloff import tell_roll_off

Told = Iterator[tuple[str, int | None]]
"""Sentences, each with its rule."""


def lives(number: int) -> str:
    return count(number, "life", "lives")


def tell(game: World, event: Event) -> Iterator[Line]:
    yield from tell_roll_off(event, game.players, rule=3)
    if (seat := getattr(event, "seat", None)) is not None:
        who = game.players[seat]
        for text, rule in (
            *_moving(game, who, event),
            *_playing(game, who, event),
            *_coming_and_going(game, who, event),
        ):
            yield Line(text, seat, rule)


def _moving(game: World, who: str, event: Event) -> Told:
    name = game.overworld.name
    match event:
        case did.Rolled(die=die):
            yield f"{who} rolls {die}.", None
        case did.Flipped(fork=fork, coin=coin, towards=to, landed=True):
            way = game.route.way_out(fork, coin).exit
            yield f"{who} flips {coin}: the {way} exit, which leads to {name(to)}.", 12
        case did.Flipped(fork=fork, coin=coin, towards=to):
            yield f"{who} flips {coin} at {name(fork)}, and turns towards {name(to)}.", 10
        case did.Walked(path=path, steps_left=left):
            yield from _passing(game, path)
            to_go = f", with {count(left, 'step')} to go" if left else ""
            yield f"{who} {'reaches' if left else 'lands on'} {name(path[-1])}{to_go}.", None
        case did.WentOn(path=(house, *_, level)):
            yield f"There is no level at {name(house)}, so {who} goes on to {name(level)}.", 7
        case did.StoppedAtDoor(door=door):
            yield f"A move stops at {name(door)}, even with steps to spare.", 16
        case did.Overshot(back_to=back_to):
            yield f"The finish must be exact, so {who} stays on {name(back_to)}.", None


def _passing(game: World, path: tuple[str, ...]) -> Told:
    """Why a move took no coin, or fewer steps, than the players might have expected."""
    told: dict[str, int | None] = {}
    for tile_id in path[:-1]:
        tile = game.tiles[tile_id]
        if tile.is_free:
            told[f"{'Pipes' if tile.kind == 'pipe' else 'Star warps'} use no step."] = 6
        elif len(tile.exits) < 2 or game.route.is_fork(tile_id):
            continue
        else:
            text, rule = _why_no_coin(game, tile_id)
            told[text] = rule
    return iter(told.items())


def _why_no_coin(game: World, tile_id: str) -> tuple[str, int | None]:
    tile, (taken,) = game.tiles[tile_id], game.route.ways[tile_id]
    for way in follow_exits(game.overworld, tile_id):
        if way.to == tile_id and tile.is_in_star_world and taken.exit == "secret":
            return "Star World takes no coin: it goes round by the secret exits.", 15
        if way.to == tile_id:
            return f"No coin at {tile.name}: its {way.exit} exit only loops back.", 14
        if game.tiles[way.to].is_dead_end:
            return f"No coin at {tile.name}: {game.tiles[way.to].name} is a dead end.", 11
    return f"No coin at {tile.name}: Star World is closed.", None


def _playing(game: World, who: str, event: Event) -> Told:
    name = game.overworld.name
    match event:
        case did.GainedLives(one_ups=one_ups, lives=now):
            limit = ", the most there can be" if now == MOST_LIVES else ""
            yield f"{who} collects {count(one_ups, '1-UP')}, making {lives(now)}{limit}.", 8
        case did.Cleared(tile=tile) if game.tiles[tile].kind != "door":
            yield f"{who} clears {name(tile)}, and stays there.", 8
        case did.Died(tile=tile, lives=left):
            yield f"{who} dies in {name(tile)}, and has {lives(left)} left.", None
        case did.TriesAgain(tries_left=left):
            yield f"{who} has {count(left, 'more try', 'more tries')}.", None
        case did.SentBack(back_to=fork) if game.route.is_fork(fork):
            yield f"{who} goes back to {name(fork)}, and must flip again to leave it.", 13
        case did.SentBack(back_to=tile):
            yield f"{who} goes back to {name(tile)}.", 8
        case did.WentOut():
            yield f"{who} is out of the race.", 17
        case did.Won(by="beating-bowser"):
            yield f"{who} {goal_of(game).does}, and wins!", 16
        case did.Won(by="outlasting"):
            yield f"{who} is the last one with a life left, and wins!", 17


def _coming_and_going(game: World, who: str, event: Event) -> Told:
    name = game.overworld.name
    match event:
        case did.SetOutLate(tile=tile, lives=number):
            yield f"{who} starts on {name(tile)}, with {lives(number)}.", 18
        case did.TurnVoided(back_to=tile):
            yield f"{who}'s turn is void, and their pawn waits on {name(tile)}.", 19
        case did.Won(by="time"):
            yield f"Time is up. {who} is nearest to {goal_of(game).place}, and wins!", 20
