"""The barrels' and fireballs' turn: rules 15 to 22."""

from functools import lru_cache

from msgspec.structs import replace

from warptable.engine.game import Event
from warptable.games.kong.rules import events as did
from warptable.games.kong.rules.board import BARRELS, FIREBALLS, OIL, Board, Route
from warptable.games.kong.rules.state import Leg, Mover, Obstacle, Site


def move_obstacles(board: Board, site: Site, events: list[Event]) -> Site:
    """Carry on until an obstacle meets a pawn, which leaves it as the `mover`, or all is done."""
    return _Rush(board, site, events).run()


@lru_cache(maxsize=256)
def _track_moves(board: Board, kind: Obstacle, steps: int) -> dict[str, tuple[did.Moved, str]]:
    """Each space's move along the track, and where it ends unless the board has more in store."""
    ladders = board.ladder_down if kind == "barrel" else board.ladder_up
    special = {OIL, board.track[0], *ladders}
    moves = {}
    for space, path in board.onward(kind == "barrel", steps).items():
        is_plain = path and path[-1] not in special
        moves[space] = did.Moved(kind, "track", space, path), path[-1] if is_plain else ""
    return moves


class _Rush:
    """A working copy of the obstacles, so that sixteen moves make one new state and not eighty."""

    def __init__(self, board: Board, site: Site, events: list[Event]) -> None:
        self._board, self._site, self._events = board, site, events
        self._pawns = {site.climbers[seat].space for seat in site.in_play}
        self._barrels, self._fireballs = list(site.barrels), list(site.fireballs)
        self._pieces = {"barrel": self._barrels, "fireball": self._fireballs}
        self._phase, self._waiting = site.phase, list(site.waiting)

    def run(self) -> Site:
        mover = self._site.mover
        if mover:
            self._pieces[mover.kind].remove(mover.space)
            mover = self._travel(mover.kind, mover.space, mover.leg, mover.ahead)
        if not mover and self._phase == "fireball":
            mover = self._move_all("fireball") if self._waiting else None
            if not mover:
                self._phase = "barrel"
                self._waiting = sorted(self._barrels, key=self._board.along.__getitem__)
        if not mover and self._phase == "barrel":
            mover = self._move_all("barrel")
            if not mover:
                self._phase = "kong"
                mover = self._throw_barrel()

        order = self._board.order.__getitem__
        return replace(
            self._site,
            phase=self._phase,
            barrels=tuple(sorted(self._barrels, key=order)),
            fireballs=tuple(sorted(self._fireballs, key=order)),
            waiting=tuple(self._waiting),
            mover=mover,
        )

    def _move_all(self, kind: Obstacle) -> Mover | None:
        """Rule 15."""
        pieces, waiting, pawns = self._pieces[kind], self._waiting, self._pawns
        barrels, fireballs = self._barrels, self._fireballs
        moves = _track_moves(self._board, kind, self._site.red)
        while waiting:
            pieces.remove(space := waiting.pop())
            move, end = moves[space]
            if end and end not in barrels and end not in fireballs and pawns.isdisjoint(move.path):
                self._events.append(move)  # Most moves meet nothing, so no other rule applies.
                pieces.append(end)
            elif mover := self._travel(kind, space, "track", move.path):
                return mover
        return None

    def _throw_barrel(self) -> Mover | None:
        """Rule 22."""
        if len(self._barrels) == BARRELS:
            return None
        return self._travel("barrel", "", "throw", self._board.track[:1])

    def _travel(self, kind: Obstacle, space: str, leg: Leg, ahead: Route) -> Mover | None:
        """Rule 10: an obstacle stops at each pawn on its way."""
        if not self._pawns.isdisjoint(ahead):
            steps = 1
            while ahead[steps - 1] not in self._pawns:
                steps += 1
            self._events.append(did.Moved(kind, leg, space, ahead[:steps]))
            self._pieces[kind].append(ahead[steps - 1])
            return Mover(kind, ahead[steps - 1], leg, ahead[steps:])
        if ahead:
            self._events.append(did.Moved(kind, leg, space, ahead))
            space = ahead[-1]
        return self._land(kind, space, leg)

    def _land(self, kind: Obstacle, space: str, leg: Leg) -> Mover | None:
        """Rule 15: the ladder, then rule 18, then rule 19."""
        if space == OIL:
            self._reach_oil()
        elif kind == "fireball" and space == self._board.track[0]:
            self._events.append(did.Removed(kind, space, "top"))  # Rule 21.
        elif (
            leg == "track"
            and space in self._board.ladder_ends
            and (ladder := self._ladder(kind, space))
        ):
            return self._travel(kind, space, "ladder", ladder)
        elif space in (pieces := self._pieces[kind]):
            return self._travel(kind, space, "bump", self._board.onward(kind == "barrel", 1)[space])
        else:
            pieces.append(space)
            if space in self._fireballs and space in self._barrels:
                self._barrels.remove(space)
                self._events.append(did.Removed("barrel", space, "burnt"))
        return None

    def _ladder(self, kind: Obstacle, space: str) -> Route | None:
        """Rules 16 and 17."""
        if kind == "fireball":
            return self._board.ladder_up.get(space)
        ladder = self._board.ladder_down.get(space)
        if ladder and not self._pawns.isdisjoint(ladder[:-1]):
            self._events.append(did.PassedLadder(space))
            return None
        return ladder

    def _reach_oil(self) -> None:
        """Rule 20."""
        lit = len(self._fireballs) < FIREBALLS
        if lit:
            self._fireballs.append(OIL)
        self._events.append(did.Removed("barrel", OIL, "oil-lit" if lit else "oil"))
