"""What a go at a level means for the race as it stands."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from warptable.engine.wording import count
from warptable.games.world.rules.game import World
from warptable.games.world.rules.route import Exit
from warptable.games.world.rules.state import Move
from warptable.games.world.snes.numbers import in_lunar_magic
from warptable.games.world.snes.reading import Doubt, Reading

DOUBTS: dict[Doubt, str] = {
    "jump": "The game jumped, as it does for a saved state, a rewind, fast-forward or a reset.",
    "gap": "Some of the level was not seen, so a death or a 1-UP may have been missed.",
}
OVERTAKEN = "Another result was entered after this go began, so it may have been counted already."


class Turn(NamedTuple):
    """The level that the table is asking for."""

    game: World
    seat: int
    move: Move

    @property
    def level(self) -> str:
        return self.game.tiles[self.move.tile].name


def why_passed_over(
    game: World, turn: Turn | None, numbers: Mapping[str, int], reading: Reading
) -> str:
    """`numbers` has the console's number for each tile where it is known."""
    if reading.ending == "demo":
        return "The title screen's demo does not count."
    names = [game.tiles[tile].name for tile, number in numbers.items() if number == reading.level]
    played = names[0] if names else f"Level {in_lunar_magic(reading.level)}"
    if reading.ending == "quit":
        return f"{played} was left, with no clear and no death."
    if turn is None:
        return f"{played} was played, but the table is not asking for a level."
    due = numbers.get(turn.move.tile)
    could_be_it = due is None and (not names or turn.level in names)
    if due != reading.level and not could_be_it:
        return f"{played} was played, but the table is asking for {turn.level}."
    return ""


def doubts_of(turn: Turn, numbers: Mapping[str, int], reading: Reading) -> Iterator[str]:
    """With any, a person must confirm it."""
    if turn.move.tile not in numbers:
        number = in_lunar_magic(reading.level)
        yield (
            f"The console played its level {number}. "
            f"If that is {turn.level}, confirm it, and the table will know it next time."
        )
    if reading.ending == "cleared" and (due := _exit_due(turn)) not in (None, _exit(turn, reading)):
        yield (
            f"That was the {_exit(turn, reading)} exit, and the {due} one is needed. "
            "It costs nothing to play the level again."
        )
    yield from (DOUBTS[doubt] for doubt in reading.doubts)


def in_words(turn: Turn, result: str, one_ups: int) -> str:
    did = {"cleared": "cleared", "died": "died in"}.get(result)
    player, won = turn.game.players[turn.seat], count(one_ups, "extra life", "extra lives")
    extra = f", winning {won}" * bool(one_ups)
    if not did:
        return f"{player} played {turn.level}{extra}, but how it ended was not seen."
    return f"{player} {did} {turn.level}{extra}."


def _exit_due(turn: Turn) -> Exit | None:
    """Rules 12, 14 and 15. Where the map has only one exit, any will do."""
    if not turn.game.tiles[turn.move.tile].secret:
        return None
    return turn.game.route.way_out(turn.move.tile, turn.move.coin).exit


def _exit(turn: Turn, reading: Reading) -> Exit:
    normal = 2 if turn.game.tiles[turn.move.tile].exits_swapped else 1
    return "normal" if reading.exit == normal else "secret"
