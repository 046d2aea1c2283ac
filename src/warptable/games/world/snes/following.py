"""Follows play from one look at the memory to the next, and says how each go at a level ended."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from uuid import uuid4

from warptable.games.world.snes.memory import GOALS, Phase, Sample
from warptable.games.world.snes.reading import MOST_ONE_UPS, Doubt, Ending, Reading
from warptable.kit.watching.watcher import Moment

SECONDS_IN_A_GAP = 3
"""About as long as a death, which could be missed whole."""
SECONDS_TO_LEAVE_AFTER_DYING = 1
MOST_ONE_UPS_AT_ONCE = 8
FASTEST_FRAMES_A_SECOND, SPARE_FRAMES = 90, 15
"""An emulator that has fallen behind hurries for a moment."""


class Follower:
    def __init__(self, now: Callable[[], Moment]) -> None:
        self._now = now
        self._last: Sample | None = None
        self._go: _Go | None = None

    def see(self, sample: Sample) -> Iterator[Reading]:
        before, self._last = self._last, sample
        if self._go and before and (ending := self._go.follow(before, sample)):
            if self._go.level is not None:
                yield self._go.reading(ending, sample)
            self._go = None
        if not self._go and sample.phase in (Phase.LOADING, Phase.PLAYING):
            self._go = _Go(self._now())
            if sample.phase is Phase.PLAYING:
                self._go.doubts.add("gap" if not before or _is_a_gap(before, sample) else "jump")
                self._go.play(sample)
        if sample.phase is Phase.TITLE and not (before and before.phase is Phase.TITLE):
            yield Reading(id=uuid4().hex, ending="demo")


@dataclass
class _Go:
    """One go at a level, through all of its rooms and any bonus game."""

    began: Moment
    level: int | None = None
    """None until it has loaded."""
    lives: int = 0
    one_ups: int = 0
    has_been_alive: bool = False
    last_seen_dying: float | None = None
    has_lost_a_life: bool = False
    doubts: set[Doubt] = field(default_factory=set)

    def follow(self, before: Sample, sample: Sample) -> Ending | None:
        """How it has ended, if it has."""
        if _is_a_gap(before, sample):
            self.doubts.add("gap")
        elif before.phase is sample.phase is Phase.PLAYING and _has_skipped(before, sample):
            self.doubts.add("jump")
        if before.phase is Phase.LEAVING and sample.phase is not Phase.LEAVING:
            return "quit"
        if sample.phase is Phase.PLAYING:
            self.play(sample)
        elif self.level is not None:
            self._count_lives(sample)
        return self._ending(sample) if self.last_seen_dying is None else self._death(sample)

    def play(self, sample: Sample) -> None:
        if self.level != sample.level:
            if self.level is not None:
                self.doubts.add("jump")
            self.level, self.lives, self.one_ups = sample.level, sample.lives, 0
        if not sample.is_dying:
            self.has_been_alive = True
        elif self.has_been_alive:
            self.last_seen_dying = sample.answered_at
        self._count_lives(sample)

    def reading(self, ending: Ending, sample: Sample) -> Reading:
        return Reading(
            id=uuid4().hex,
            ending=ending,
            level=self.level or 0,
            exit=sample.exit if ending == "cleared" and sample.exit in GOALS else 1,
            one_ups=min(self.one_ups, MOST_ONE_UPS),
            doubts=tuple(sorted(self.doubts)),
            began_at_step=self.began.step,
        )

    def _count_lives(self, sample: Sample) -> None:
        gained, self.lives = sample.lives - self.lives, sample.lives
        may_have_died = self.last_seen_dying is not None or (
            sample.phase in (Phase.LEAVING, Phase.GAME_OVER) and sample.exit not in GOALS
        )
        if 0 <= gained <= MOST_ONE_UPS_AT_ONCE:
            self.one_ups += gained
        elif gained == -1 and may_have_died:
            self.has_lost_a_life = True
        else:
            self.doubts.add("jump")

    def _ending(self, sample: Sample) -> Ending | None:
        """For a player who was not seen to die."""
        phase = sample.phase
        if phase in (Phase.LOADING, Phase.PLAYING):
            return None
        if phase is Phase.CUTSCENE or (phase is Phase.LEAVING and sample.exit in GOALS):
            return "cleared"
        if phase is Phase.GAME_OVER or (phase is Phase.LEAVING and self.has_lost_a_life):
            self.doubts.add("gap")
            return "died"
        return None if phase is Phase.LEAVING else self._after_a_jump("unknown")

    def _death(self, sample: Sample) -> Ending | None:
        """Many hacks take no life for it, and load the level again with no overworld between."""
        phase, since = sample.phase, sample.asked_at - (self.last_seen_dying or 0)
        if phase is Phase.PLAYING and since < SECONDS_TO_LEAVE_AFTER_DYING:
            return None
        is_cleared = phase is Phase.LEAVING and sample.exit in GOALS and not self.has_lost_a_life
        if phase in (Phase.LEAVING, Phase.LOADING, Phase.GAME_OVER) and not is_cleared:
            return "died"
        return self._after_a_jump("died")

    def _after_a_jump(self, ending: Ending) -> Ending:
        if "gap" not in self.doubts:  # A gap explains it well enough.
            self.doubts.add("jump")
        return ending


def _is_a_gap(before: Sample, sample: Sample) -> bool:
    return sample.answered_at - before.asked_at > SECONDS_IN_A_GAP


def _has_skipped(before: Sample, sample: Sample) -> bool:
    """A saved state, a rewind and fast-forward all move the frame counter further than time has."""
    seconds = sample.answered_at - before.asked_at
    return (sample.frame - before.frame) % 256 > SPARE_FRAMES + seconds * FASTEST_FRAMES_A_SECOND
