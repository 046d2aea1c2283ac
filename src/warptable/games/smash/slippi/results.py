"""Replays at a table: a clean one is entered, and a doubtful one is offered for a tap."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.position import Position
from warptable.engine.wording import whole_number
from warptable.games.smash.rules.game import Smash
from warptable.games.smash.rules.options import Options
from warptable.games.smash.slippi.ports import PORTS, ports_of
from warptable.games.smash.slippi.reading import Reading, read_replay
from warptable.games.smash.slippi.verdicts import Verdict, combine, judge, passed_over
from warptable.games.smash.slippi.watcher import USUAL_FOLDER, SlippiWatcher
from warptable.kit.reported_results import Receipt, ReportedResults, ReportingTable

MOST_OFFERS = 50
REPEATED = "That replay has been read already, so it does not count again."
READ_BEFORE = "It has been read before. Enter it only if it was left out or undone."


class Memory(Struct, frozen=True):
    ports: dict[str, int] = {}
    """Those that the host has chosen, by name."""
    offers: tuple[Reading, ...] = ()
    """The replays that wait to be confirmed, the oldest first."""
    read_before: tuple[str, ...] = ()
    """The ids of the offers that a person dropped again."""
    entries: dict[str, str] = {}
    """What the table gave for each replay that was entered, by which to ask if it was undone."""
    sudden_deaths: dict[str, str] = {}
    """For a match that went to Sudden Death, the id of that, under which the two go on as one."""


Table: TypeAlias = ReportingTable[Memory]


def is_melee(options: Options) -> bool:
    return options.edition == "melee"


class SlippiResults(ReportedResults[Reading, Memory]):
    reading_type, memory_type, forms = Reading, Memory, ("offer", "ports")
    read_file = staticmethod(read_replay)
    all_ports, usual_folder = PORTS, USUAL_FOLDER

    def works_with(self, options: Options) -> bool:
        return is_melee(options)

    def receive(self, table: Table, reading: Reading, *, is_dropped: bool) -> Receipt:
        memory, offers = table.memory, table.memory.offers
        if offers and (combined := combine(offers[-1], reading)):
            memory = replace(
                memory, sudden_deaths=memory.sudden_deaths | {offers[-1].id: reading.id}
            )
            reading, offers = combined, offers[:-1]
        verdict = self._judge(memory, table.position, reading)
        if table.position.prompt is None:
            verdict = passed_over("The game is over.")
        elif len(offers) >= MOST_OFFERS:
            verdict = passed_over(f"{MOST_OFFERS} are waiting already.")

        # One that is passed over is not remembered, so a whole copy or a rematch can still use it.
        if not verdict.places:
            table.add_notice(words := f"A replay was passed over. {verdict.words}")
            return Receipt("passed-over", words)
        if not table.mark_seen(reading.id):
            if not is_dropped or _counts_already(table, reading.id):
                return Receipt("repeated", REPEATED)
            memory = replace(memory, read_before=(*memory.read_before, reading.id))
            verdict = self._judge(memory, table.position, reading)
        if not verdict.doubts and not offers and _rolls_on_to_a_report(table):
            _enter(table, reading.id, verdict)
            return Receipt("entered", f"Entered: {verdict.words}")
        table.memory = replace(memory, offers=(*offers, reading))
        words = " ".join(("A replay waits to be confirmed:", verdict.words, *verdict.doubts))
        table.add_notice(words)
        return Receipt("offered", words)

    def watcher(self, typed: Mapping[str, str]) -> SlippiWatcher:
        return SlippiWatcher.of(typed["folder"])

    def take_form(self, table: Table, name: str, fields: Mapping[str, Sequence[str]]) -> None:
        if name == "ports":
            self._set_ports(table, [whole_number(typed) for typed in fields.get("port", ())])
        else:
            self._settle(table, fields.get("offer", ()), fields.get("accept", ()))

    def after_a_report_by_hand(self, memory: Memory) -> Memory:
        """That was the match of the oldest offer."""
        return _without_the_oldest(memory)

    def for_a_rematch(self, memory: Memory, position: Position) -> Memory:
        return Memory(self.ports(memory, position))

    def waiting_line(self, memory: Memory, position: Position) -> str:
        return "A result from a replay is waiting to be confirmed." if memory.offers else ""

    def ports(self, memory: Memory, position: Position) -> dict[str, int]:
        """The port of each player present."""
        game = _smash(position)
        return ports_of(memory.ports, game.in_the_match(position.state), game.players)

    def on_offer(self, memory: Memory, position: Position) -> tuple[str, Verdict] | None:
        """The oldest offer's id, and its verdict as the game stands now."""
        if not memory.offers or position.prompt is None:
            return None
        return memory.offers[0].id, self._judge(memory, position, memory.offers[0])

    def _judge(self, memory: Memory, position: Position, reading: Reading) -> Verdict:
        verdict = judge(_smash(position), position.state, self.ports(memory, position), reading)
        if verdict.places and reading.id in memory.read_before:
            return verdict._replace(doubts=(READ_BEFORE, *verdict.doubts))
        return verdict

    def _set_ports(self, table: Table, ports: Sequence[int | str]) -> None:
        table.must_be_host()
        names = self.ports(table.memory, table.position)
        known = [port for each in ports for port in PORTS if port == each]
        if len(set(known)) != len(names) or len(ports) != len(names):
            raise IllegalAnswerError("Give each player a port of their own.")
        chosen = table.memory.ports | dict(zip(names, known, strict=True))
        table.memory = replace(table.memory, ports=chosen)

    def _settle(self, table: Table, offer_ids: Sequence[str], accept: Sequence[str]) -> None:
        """After a tie for first, `accept` names the winner."""
        offer = self.on_offer(table.memory, table.position)
        if offer is None or offer[0] not in offer_ids:
            raise IllegalAnswerError("Someone has dealt with that replay already.")
        replay_id, verdict = offer
        table.memory = _without_the_oldest(table.memory)
        if not accept or not verdict.places:
            table.add_notice("A replay was left out.")
        elif _rolls_on_to_a_report(table):
            is_settled = accept[0] in verdict.tied_for_first
            _enter(table, replay_id, verdict.won_by(accept[0]) if is_settled else verdict)
        else:
            raise IllegalAnswerError(
                "Answer what the table is asking first, and then confirm the replay."
            )
        self._catch_up(table)

    def _catch_up(self, table: Table) -> None:
        """Enter the offers that only had to wait their turn."""
        while (offer := self.on_offer(table.memory, table.position)) and _awaits_a_report(table):
            if not offer[1].places or offer[1].doubts:
                return
            table.memory = _without_the_oldest(table.memory)
            _enter(table, *offer)


def _enter(table: Table, replay_id: str, verdict: Verdict) -> None:
    """The table then draws the next stage itself, so that nobody puts down a controller."""
    entry = table.enter(verdict.answer)
    table.memory = replace(table.memory, entries=table.memory.entries | {replay_id: entry})
    table.add_notice(f"Read from a replay: {verdict.words}")
    table.roll_on()


def _counts_already(table: Table, replay_id: str) -> bool:
    """Is it waiting, or entered in this game and not undone?"""
    memory = table.memory
    ids = (replay_id, memory.sudden_deaths.get(replay_id))
    entries = (entry for each, entry in memory.entries.items() if each in ids)
    return any(offer.id in ids for offer in memory.offers) or any(map(table.stands, entries))


def _rolls_on_to_a_report(table: Table) -> bool:
    table.roll_on()
    return _awaits_a_report(table)


def _awaits_a_report(table: Table) -> bool:
    return table.position.pending().kind == "report"


def _without_the_oldest(memory: Memory) -> Memory:
    offers = memory.offers[1:]
    read_before = tuple(offer.id for offer in offers if offer.id in memory.read_before)
    return replace(memory, offers=offers, read_before=read_before)


def _smash(position: Position) -> Smash:
    assert isinstance(position.game, Smash)
    return position.game
