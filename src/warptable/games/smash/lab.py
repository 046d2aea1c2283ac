"""The game in the lab. A player is a strength, and results follow the Plackett-Luce model."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from random import Random
from typing import Annotated, ClassVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from warptable.engine.errors import SetupError
from warptable.engine.game import Event
from warptable.engine.prompts import Answer, Prompt
from warptable.games.smash.rules import events as did
from warptable.games.smash.rules.game import Smash
from warptable.games.smash.rules.options import Options
from warptable.games.smash.rules.state import Race
from warptable.kit.lab_model import Advice, LabTools, Model, Players, each_seat, for_seat, numbers

USUAL_PLAYERS = 4
SECONDS_A_STOCK, SECONDS_BETWEEN_MATCHES = 90, 60


class Skills(Struct, frozen=True, kw_only=True):
    players: Players = None
    strength: Annotated[
        tuple[float, ...],
        Meta(
            title="Strengths",
            description="One each. A 2 finishes above a 1 two times in three.",
            extra={
                "form": "list",
                "allowed": "a list of numbers",
                "reader": numbers("strength", 0.001, 1000),
            },
        ),
    ] = (1,)


class Wish(Struct, frozen=True, kw_only=True):
    time: Annotated[int, Meta(ge=10, le=1440, title="Minutes that you have", description="")] = 90


class SmashModel(Model[Smash, Skills]):
    game_type, skills_type, wish_type = Smash, Skills, Wish
    measures: ClassVar = {"mercy": "Mercy moves", "match_points": "Match points missed"}
    places_title = "The most played spaces"
    length_unit = "matches"
    quick_games = 150

    def __init__(self, options: Options, skills: Skills) -> None:
        usual = len(options.moves or options.head_starts or ()) or USUAL_PLAYERS
        self._strengths = each_seat(skills.strength, skills.players, usual, "strength")
        self.seat(options, skills, len(self._strengths))
        self.first_seat_starts = False

    @property
    def assumptions(self) -> str:
        strengths = "equally strong" if len(set(self._strengths)) == 1 else "as strong as given"
        return (
            f"The {len(self.sides)} players are {strengths}, on any fighter. "
            f"A match takes {self._seconds_a_match / 60:g} minutes, menus included."
        )

    @property
    def _seconds_a_match(self) -> int:
        fighting = min(SECONDS_A_STOCK * self.game.settings.stocks, 60 * self.game.options.minutes)
        return fighting + SECONDS_BETWEEN_MATCHES

    def answer(self, race: Race, prompt: Prompt, random: Random) -> Answer:
        if prompt.kind == "choice":
            return random.choice(prompt.options)
        times = [random.expovariate(for_seat(self._strengths, s)) for s in self.game.present(race)]
        return tuple(name for _, name in sorted(zip(times, prompt.options, strict=True)))

    def measure(self, events: Sequence[Event]) -> Mapping[str, int]:
        results, last = (
            [e for e in events if isinstance(e, did.Placed)],
            self.game.settings.course.random,
        )
        return {
            "mercy": sum(each.mercy for each in results),
            "match_points": sum(each.start == last and each.place > 1 for each in results),
        }

    def seconds(self, turns: int, measured: Mapping[str, int]) -> int:
        return turns * self._seconds_a_match

    def places(self, events: Sequence[Event]) -> Iterator[str]:
        return (self.game.settings.track[e.start] for e in events if isinstance(e, did.Placed))

    def advise(self, wish: Wish, lab: LabTools) -> Advice | None:
        @cache
        def minutes(length: int) -> float:
            with suppress(SetupError):
                return lab.minutes(
                    SmashModel(replace(self.game.options, length=length), self.skills)
                )
            return float("inf")

        lengths = range(1, len(self.game.settings.fighters) + 1)
        length = max(bisect(lengths, False, key=lambda each: minutes(each) > wish.time), 1)
        board = "The whole screen" if length == lengths[-1] else f"A board of {length}"
        if minutes(length) == float("inf"):
            return None
        text = f"{board} takes about {minutes(length):.0f} minutes, and you have {wish.time}."
        return Advice(text, {"length": "" if length == lengths[-1] else str(length)})
