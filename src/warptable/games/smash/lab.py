"""The game in the lab. A player is a strength, and results follow the Plackett-Luce model."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from random import Random
from statistics import fmean
from typing import Annotated, ClassVar, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from warptable.engine.errors import SetupError
from warptable.engine.game import Event
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.wording import count, listing
from warptable.games.smash.rules import events as did
from warptable.games.smash.rules.game import Smash
from warptable.games.smash.rules.options import Options
from warptable.games.smash.rules.state import Race
from warptable.kit.lab_model import (
    HOW_EVEN,
    HOW_LONG,
    Advice,
    Fit,
    LabTools,
    Model,
    Players,
    Question,
    chances_in_words,
    each_seat,
    for_seat,
    numbers,
    shortfalls,
    unevenness,
)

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
    time: Annotated[
        Annotated[int, Meta(ge=10, le=1440)] | None,
        Meta(
            title="Minutes that you have",
            description="The board is cut to fit.",
            extra={
                "fits": "length",
                "example": "60",
                "labels": {"30": "½ hour", "60": "1 hour", "120": "2 hours", "": "No limit"},
            },
        ),
    ] = None
    skill: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=9)], ...] | None,
        Meta(
            title="Skills",
            description="Skill is from 1 to 9, and a 6 beats a 3 two times in three.",
            extra={
                "form": "list",
                "allowed": "a list of numbers from 1 to 9",
                "for_one_seat": "Skill",
                "usual_for_a_seat": 3,
            },
        ),
    ] = None


class SmashModel(Model[Smash, Skills]):
    game_type, skills_type, wish_type = Smash, Skills, Wish
    measures: ClassVar = {"mercy": "Mercy moves", "match_points": "Match points missed"}
    places_title = "The most played spaces"
    length_unit = "matches"
    quick_games = 150
    change_names: ClassVar = {
        ("mercy", "off"): "No mercy",
        ("mercy", "pairs"): "Mercy in pairs",
        ("mercy", "streak"): "Mercy for a streak",
        ("overshoot", "stop"): "Stopping on Random",
        ("overshoot", "stay"): "Staying where you were",
        ("overshoot", "wrap"): "Wrapping round",
        ("overshoot", "bounce"): "Bouncing back",
    }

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

    def questions(self) -> Iterator[Question]:
        yield HOW_LONG
        yield Question("What does the mercy move change?", "time", "mercy", ("pairs", "off"))
        yield Question("How long are shorter boards?", "time", "length", range(6, 25, 6))
        yield Question(
            "What if Random needs an exact step?", "time", "overshoot", ("stay", "wrap", "bounce")
        )
        yield Question("How much do fewer stocks save?", "time", "stocks", (1, 2))
        uneven, note = {}, ""
        if len(set(self._strengths)) == 1 and not self.game.options.head_starts:
            uneven = {"strength": (2, *[1] * (self.players - 1))}
            note = "Player 1 finishes above any rival two times in three."
            yield Question("Does the best player always win?", "wins", assuming=uneven, note=note)
        else:
            yield HOW_EVEN
        yield Question("Is a short board more open?", "wins", "length", (6,), uneven, note)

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

    def wished(self, wish: Wish) -> Self:
        """A shuffle changes neither the time nor the chances, so it is left out for speed."""
        skills = Skills(strength=wish.skill) if wish.skill else self.skills
        return type(self)(replace(self.game.options, shuffle=False), skills)

    def fit(self, wish: Wish, lab: LabTools) -> Fit:
        """The longest board whose usual game is over in the time."""
        settings, time = self.game.settings, wish.time
        if time is None:
            return Fit()
        matches = int(60 * time / (lab.pace * self._seconds_a_match))
        furthest = max(settings.starts) + matches * (max(settings.course.moves) + 1)
        lengths = range(max(*settings.starts, 1), min(furthest + 1, len(settings.fighters)) + 1)

        @cache
        def board(length: int) -> SmashModel:
            """Some moves cannot finish every board, so it may be the next longer one."""
            longer = range(length, len(settings.fighters))
            return next(filter(None, (self._but(length=each) for each in longer)), self)

        # A rough search comes close, and a few careful steps settle it.
        minutes = cache(lab.minutes)
        fitting = bisect(lengths, time, key=lambda length: lab.rough_minutes(board(length)))
        while fitting < len(lengths) and minutes(board(lengths[fitting])) <= time:
            fitting += 1
        while fitting and minutes(board(lengths[fitting - 1])) > time:
            fitting -= 1
        length = board(lengths[max(fitting - 1, 0)]).game.options.length
        what = f"A board of {count(length, 'fighter')}" if length else "The whole screen"
        if fitting:
            return Fit(f"{what} fits your {time} minutes.", {"length": length})
        return Fit(f"No board fits {time} minutes. Fewer stocks are quicker.", {"length": length})

    def advise(self, names: Sequence[str], lab: LabTools) -> Advice | None:
        if len(set(self._strengths)) == 1:
            return None
        # Each place up is about one more step a match, so a lead is in proportion to rivals beaten.
        beats = [sum(own / (own + rival) for rival in self._strengths) for own in self._strengths]
        behind = shortfalls(beats)

        def starts(lead: int) -> tuple[int, ...]:
            return tuple(round(lead * each) for each in behind)

        @cache
        def chances(lead: int, is_rough: bool = False) -> list[float]:
            model = (lead and self._but(head_starts=starts(lead))) or self
            return model._pooled(lab.sampled_wins(model, is_rough=is_rough))

        def is_enough(lead: int, is_rough: bool = False) -> bool:
            shares = chances(lead, is_rough)
            return shares[behind.index(1)] >= shares[behind.index(0)]

        before = chances(0)
        now = f"As it stands, {chances_in_words(names, before)}."
        if self.game.options.head_starts:
            return Advice(now)
        # A rough search comes close, and a few careful steps settle it.
        most = self.game.settings.course.random
        level = bisect(range(most), False, key=lambda lead: is_enough(lead, True))
        while level < most and not is_enough(level):
            level += 1
        while level and is_enough(level - 1):
            level -= 1
        lead = min(max(level - 1, 0), level, key=lambda each: unevenness(chances(each)))
        if not lead:
            return Advice(f"{now} No head start makes it closer.")
        return Advice(
            f"{now} With head starts of {listing(starts(lead))}, "
            f"{chances_in_words(names, chances(lead))}.",
            {"head_starts": starts(lead)},
            before,
            chances(lead),
        )

    def _pooled(self, wins: Sequence[float]) -> list[float]:
        """Equals who start level have the same chance, so their luck is averaged away."""
        kinds = list(zip(self._strengths, self.game.settings.starts, strict=True))
        shares = list(zip(kinds, wins, strict=True))
        return [fmean(share for kind, share in shares if kind == own) for own in kinds]

    def _but(self, **changes: object) -> "SmashModel | None":
        """The same people under other options, unless the rules refuse those."""
        with suppress(SetupError):
            return SmashModel(replace(self.game.options, **changes), self.skills)
        return None
