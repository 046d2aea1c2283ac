"""A club in a store, and short games whose results are known."""

from itertools import count

from msgspec.structs import replace

import warptable
from warptable.clubs import hosting, seating, storage
from warptable.clubs.histories import Histories
from warptable.engine.records import read_record
from warptable.tables.hosting import open_table
from warptable.tables.model import Clock

HOST = "host"
HOUR, A_FRIDAY = 3600, 1_700_000_000


def race(*order):
    """`world`, with one life each. They go out from the last up, and the first is left."""
    match = warptable.start("world", order[::-1], lives=1)
    for die in range(len(order)):
        match.answer(6 if die == 0 else 1)
    while match.prompt:
        match.answer(1 if match.prompt.topic == "move" else "died")
    return match.record()


def smash(players, *results, **options):
    """It is cut short by calling time, so the last result ends it."""
    match = warptable.start("smash", players, stages="in-order", **options)
    for answer in (*results[:-1], {"do": "call-time"}, results[-1]):
        match.answer(answer)
    return match.record()


class Meeting:
    def __init__(self, store, name="Fridays"):
        self.store, self.histories = store, Histories(store)
        self.code = store.write(lambda db: hosting.found(db, name, HOST)).code
        self._minutes = count()

    @property
    def history(self):
        """As it has been kept up, which must be how a fresh start would work it out."""
        kept, fresh = self.histories.of(self.code), Histories(self.store).of(self.code)
        assert kept.games == fresh.games
        assert self._rungs(kept) == self._rungs(fresh)
        return kept

    def do(self, work, *arguments, **more):
        return self.store.write(
            lambda db: work(db, storage.load(db, self.code), *arguments, **more)
        )

    def play(self, record, at=None, guests=False, seconds=0):
        """Gives the table. Unless it is told when, each ends a minute after the last."""
        at = at or A_FRIDAY + 60 * next(self._minutes)

        def enter(db, club):
            table = open_table(db, read_record(record), "real")
            if table.finished:
                table = replace(table, clock=Clock(seconds=seconds, ended=at))
            return (seating.begin if guests else seating.begin_with_members)(db, club, table)

        return self.do(enter)

    def id_of(self, name):
        return self.history.club.member_called(name).id

    def ladder(self, game_id="world"):
        """By name, from the top: games played and won, and the rating."""
        rungs = self._rungs(self.history).get(game_id, ())
        return {rung.member.name: rung[1:] for rung in rungs}

    def points(self, scores):
        return [(self.history.person(s.who).name, s.place, s.points) for s in scores]

    def _rungs(self, history):
        return {each.game_id: each.rungs for each in history.ladders(history.this_season)}
