"""Playing many games, and keeping only their totals."""

import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from random import Random

from warptable.engine import rolloff
from warptable.engine.game import Event, begins_a_turn
from warptable.kit.lab_model import AnyModel
from warptable.lab.estimates import Estimate, proportion

LONGEST_GAME = 100_000
A_WIN = 840
"""It divides among any number of winners up to eight."""


@dataclass
class Tally:
    """Whole numbers only, so that the order in which batches are added makes no difference."""

    games: int = 0
    stalemates: int = 0
    wins: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    minutes: Counter[int] = field(default_factory=Counter)
    sums: Counter[str] = field(default_factory=Counter)
    squares: Counter[str] = field(default_factory=Counter)
    places: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.stalemates += other.stalemates
        for name in ("wins", "lengths", "minutes", "sums", "squares", "places"):
            getattr(self, name).update(getattr(other, name))

    def win_rate(self, seat: int) -> Estimate:
        return proportion(self.wins[seat] / A_WIN, self.games)


def play(model: AnyModel, seed: int, numbers: range, deadline: float = inf) -> Tally:
    """Each game's luck comes from the seed and its own number, whoever plays it.

    At the deadline, the game in progress is dropped and no more are played.
    """
    tally = Tally()
    with suppress(TimeoutError):
        for number in numbers:
            _play_one(model, Random(f"{seed}/{number}"), tally, deadline)
    return tally


def _play_one(model: AnyModel, random: Random, tally: Tally, deadline: float) -> None:
    game, state, turns, turn_seat = model.game, model.start, 0, None
    events: list[Event] = []
    for _ in range(LONGEST_GAME):
        if (prompt := game.prompt(state)) is None:
            break
        if begins_a_turn(game, prompt.topic, prompt.seat, turn_seat):
            if model.is_stuck(state):
                break
            if time.monotonic() > deadline:
                raise TimeoutError
            turns, turn_seat = turns + 1, prompt.seat
        if prompt.weights is None:
            answer = prompt.options[0] if prompt.is_forced else model.answer(state, prompt, random)
        elif prompt.topic == rolloff.TOPIC and model.first_seat_starts:
            answer = prompt.options[-1 if prompt.seat == 0 else 0]
        else:
            (answer,) = random.choices(prompt.options, prompt.weights)
        state, happened = game.step(state, answer)
        events += happened

    winners, measured = game.winners(state), model.measure(events)
    tally.games += 1
    tally.stalemates += not winners
    for seat in winners:
        tally.wins[seat] += A_WIN // len(winners)
    tally.lengths[model.length(turns, state)] += 1
    tally.minutes[round(model.seconds(turns, measured) / 60)] += 1
    for name, number in measured.items():
        tally.sums[name] += number
        tally.squares[name] += number * number
    tally.places.update(model.places(events))
