"""The console at a table: a clean result is entered, and a doubtful one is offered for a tap."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.position import Position
from warptable.games.world.rules.game import World
from warptable.games.world.rules.options import Options
from warptable.games.world.rules.reports import RESULTS
from warptable.games.world.snes.addresses import retroarch_at, usb2snes_at
from warptable.games.world.snes.numbers import in_lunar_magic, known_numbers, map_with_numbers
from warptable.games.world.snes.reading import Reading
from warptable.games.world.snes.verdicts import (
    OVERTAKEN,
    Turn,
    doubts_of,
    in_words,
    why_passed_over,
)
from warptable.games.world.snes.watcher import SnesWatcher
from warptable.kit.reported_results import Receipt, ReportedResults, ReportingTable


class Offer(Struct, frozen=True):
    reading: Reading
    seat: int
    tile: str
    """It stands only while that seat is asked for this tile."""
    is_overtaken: bool = False


class Memory(Struct, frozen=True):
    offers: tuple[Offer, ...] = ()
    """The oldest first. There are several only where a turn has several tries."""
    numbers: dict[str, int] = {}
    """Those learned for tiles that the map gives none."""
    learned_by: dict[str, str] = {}
    """The entry that taught each, so that undoing it forgets the number."""


class Verdict(NamedTuple):
    reading: Reading
    words: str
    doubts: tuple[str, ...]

    @property
    def is_clean(self) -> bool:
        return not self.doubts and self.reading.ending in RESULTS


Table: TypeAlias = ReportingTable[Memory]


class SnesResults(ReportedResults[Reading, Memory]):
    reading_type, memory_type, forms = Reading, Memory, ("offer", "forget-number")

    def works_with(self, options: Options) -> bool:
        return True

    def watcher(self, typed: Mapping[str, str]) -> SnesWatcher:
        at = usb2snes_at if typed["program"] == "usb2snes" else retroarch_at
        return SnesWatcher((at(typed["address"]),))

    def receive(self, table: Table, reading: Reading, *, is_dropped: bool) -> Receipt:
        if not table.mark_seen(reading.id):
            return Receipt("repeated", "That has been read already, so it does not count again.")
        _forget_what_was_undone(table)
        game, turn = _world(table.position), _turn(table.position)
        numbers = known_numbers(game.overworld, table.memory.numbers)
        if (why := why_passed_over(game, turn, numbers, reading)) or not turn:
            table.add_notice(words := f"Passed over on the console: {why}")
            return Receipt("passed-over", words)

        step = reading.began_at_step
        is_overtaken = step is not None and table.has_a_report_after(step)
        offer = Offer(reading, turn.seat, turn.move.tile, is_overtaken)
        earlier = _deaths_that_may_count(table.memory, turn, reading)
        table.memory = replace(table.memory, offers=(*earlier, offer))
        verdict = _judge(table.memory, turn, offer)
        if verdict.is_clean and not earlier:
            _enter_the_oldest(table, turn, reading.ending)
            return Receipt("entered", f"Entered: {verdict.words}")
        words = " ".join(("A result waits to be confirmed:", verdict.words, *verdict.doubts))
        table.add_notice(words)
        return Receipt("offered", words)

    def take_form(self, table: Table, name: str, fields: Mapping[str, Sequence[str]]) -> None:
        if name == "offer":
            self._settle(table, fields.get("offer", ()), fields.get("accept", ()))
        else:
            table.must_be_host()
            table.memory = _without_numbers(table.memory, fields.get("tile", ()))

    def after_a_report_by_hand(self, memory: Memory) -> Memory:
        return replace(memory, offers=())

    def for_a_rematch(self, memory: Memory, position: Position) -> Memory:
        return Memory(numbers=memory.numbers)

    def waiting_line(self, memory: Memory, position: Position) -> str:
        is_waiting = self.on_offer(memory, position)
        return "A result from the console is waiting to be confirmed." if is_waiting else ""

    def on_offer(self, memory: Memory, position: Position) -> Verdict | None:
        """The oldest offer, as the race stands now."""
        turn = _turn(position) if memory.offers else None
        if not turn or not _is_for(turn, memory.offers[0]):
            return None
        return _judge(memory, turn, memory.offers[0])

    def learned(self, memory: Memory, position: Position) -> list[tuple[str, str, str]]:
        """The id, name and number of each level whose number was learned, in the map's order."""
        tiles = _world(position).tiles
        return [
            (key, tile.name, in_lunar_magic(memory.numbers[key]))
            for key, tile in tiles.items()
            if key in memory.numbers
        ]

    def map_file(self, memory: Memory, position: Position) -> str:
        return map_with_numbers(_world(position).overworld, memory.numbers)

    def _settle(self, table: Table, offer_ids: Sequence[str], accept: Sequence[str]) -> None:
        """Where the ending was not seen, `accept` names it."""
        verdict, turn = self.on_offer(table.memory, table.position), _turn(table.position)
        if not verdict or not turn or verdict.reading.id not in offer_ids:
            raise IllegalAnswerError("Someone has dealt with that result already.")
        if accept:
            _enter_the_oldest(table, turn, accept[0] or verdict.reading.ending)
        else:
            table.memory = replace(table.memory, offers=table.memory.offers[1:])
            table.add_notice("The console's result was left out.")
        self._catch_up(table)

    def _catch_up(self, table: Table) -> None:
        """Enter the offers that only had to wait their turn."""
        while (verdict := self.on_offer(table.memory, table.position)) and verdict.is_clean:
            turn = _turn(table.position)
            assert turn
            _enter_the_oldest(table, turn, verdict.reading.ending)


def _judge(memory: Memory, turn: Turn, offer: Offer) -> Verdict:
    reading, numbers = offer.reading, known_numbers(turn.game.overworld, memory.numbers)
    doubts = (*doubts_of(turn, numbers, reading), *[OVERTAKEN] * offer.is_overtaken)
    return Verdict(reading, in_words(turn, reading.ending, reading.one_ups), doubts)


def _deaths_that_may_count(memory: Memory, turn: Turn, reading: Reading) -> list[Offer]:
    """A new go replaces what is waiting, except for deaths in the same level."""
    return [
        offer
        for offer in memory.offers
        if _is_for(turn, offer)
        and (offer.reading.ending, offer.reading.level) == ("died", reading.level)
    ][: turn.game.options.attempts]


def _enter_the_oldest(table: Table, turn: Turn, result: str) -> None:
    memory, tile = table.memory, turn.move.tile
    reading = memory.offers[0].reading
    entry = table.enter({"result": result, "one_ups": reading.one_ups})
    table.add_notice(f"Read from the console: {in_words(turn, result, reading.one_ups)}")
    if tile not in known_numbers(turn.game.overworld, memory.numbers):
        numbers, learned_by = {tile: reading.level}, {tile: entry}
        memory = Memory(memory.offers, memory.numbers | numbers, memory.learned_by | learned_by)
    has_another_try = _turn(table.position) is not None
    table.memory = replace(memory, offers=memory.offers[1:] if has_another_try else ())


def _forget_what_was_undone(table: Table) -> None:
    undone = [tile for tile, entry in table.memory.learned_by.items() if not table.stands(entry)]
    table.memory = _without_numbers(table.memory, undone)


def _without_numbers(memory: Memory, tiles: Sequence[str]) -> Memory:
    return replace(
        memory,
        numbers={tile: each for tile, each in memory.numbers.items() if tile not in tiles},
        learned_by={tile: each for tile, each in memory.learned_by.items() if tile not in tiles},
    )


def _is_for(turn: Turn, offer: Offer) -> bool:
    return (offer.seat, offer.tile) == (turn.seat, turn.move.tile)


def _turn(position: Position) -> Turn | None:
    if not position.prompt or position.prompt.topic != "level":
        return None
    return Turn(_world(position), position.state.turn, position.state.move)


def _world(position: Position) -> World:
    assert isinstance(position.game, World)
    return position.game
