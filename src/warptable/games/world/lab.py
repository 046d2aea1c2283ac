"""The race in the lab. A player is their chance of clearing a level on one try."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from random import Random
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta, Struct

from warptable.engine.game import Event
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.wording import listing
from warptable.games.world.rules import events as did
from warptable.games.world.rules.game import World
from warptable.games.world.rules.options import Options
from warptable.games.world.rules.state import Race, Racer
from warptable.kit import lab_model
from warptable.kit.lab_model import (
    GOING_FIRST,
    HOW_EVEN,
    HOW_LONG,
    Advice,
    LabTools,
    Players,
    Question,
    chances_in_words,
    each_seat,
    for_seat,
    numbers,
    shortfalls,
    unevenness,
)

SECONDS_A_TURN, SECONDS_A_TRY = 20, 150
MOST_LIVES_TRIED = 20


class Skills(Struct, frozen=True, kw_only=True):
    players: Players = None
    clear: Annotated[
        tuple[float, ...],
        Meta(
            title="Chance of clearing a level",
            description="On one try. One number for everyone, or one each in turn order.",
            extra={
                "form": "list",
                "allowed": "a list of chances",
                "reader": numbers("clear", 0, 1),
            },
        ),
    ] = (0.7,)


class Wish(Struct, frozen=True, kw_only=True):
    clear: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=99)], ...] | None,
        Meta(
            title="Levels cleared",
            description="Clears % is how often someone beats a level on one try.",
            extra={
                "form": "list",
                "allowed": "a list of numbers from 1 to 99",
                "for_one_seat": "Clears %",
                "usual_for_a_seat": 70,
            },
        ),
    ] = None


class WorldModel(lab_model.RaceModel[World, Skills]):
    game_type, skills_type, wish_type = World, Skills, Wish
    measures: ClassVar = {
        "tries": "Levels tried",
        "deaths": "Deaths",
    }
    outcomes: ClassVar = {"bowser": "Won by finishing"}
    places_title = "The most played levels"
    quick_games = 800
    games_to_compare = 2000
    change_names: ClassVar = {
        ("star_world", "closed"): "Closing Star World",
        ("star_world", "open"): "Opening Star World",
        ("exact_finish", True): "An exact finish",
        ("attempts", 2): "A second try at each level",
    }

    def __init__(self, options: Options, skills: Skills) -> None:
        self._clear = each_seat(
            skills.clear, skills.players, len(options.seat_lives or ()) or 2, "clear"
        )
        self.seat(options, skills, len(self._clear))
        boss = self.game.overworld.map.boss or "The last level"
        self.endings = (f"{boss} is beaten", "All but one run out of lives")

    @property
    def assumptions(self) -> str:
        chances = listing(f"{each:.0%}" for each in self.skills.clear)
        return (
            f"Players clear a level on {chances} of tries. A try takes {SECONDS_A_TRY / 60:g} "
            f"minutes, and a turn's dice {SECONDS_A_TURN} seconds."
        )

    def questions(self) -> Iterator[Question]:
        yield HOW_LONG
        is_even = len(set(self._clear)) == 1 and not self.game.options.seat_lives
        yield GOING_FIRST if is_even else HOW_EVEN
        yield Question("How much does Star World save?", "time", "star_world", ("open", "closed"))
        yield Question("What do more or fewer lives do?", "time", "lives", range(1, 10, 2))
        yield Question("What if we get a second try?", "time", "attempts", (1, 2))
        yield Question("Does an exact finish drag?", "time", "exact_finish", (False, True))
        yield Question(
            "Does the better player always win?",
            "wins",
            assuming={"clear": (0.8, *[0.6] * (self.players - 1))},
            note="Player 1 clears a level on 80% of tries, and anyone else on 60%.",
        )

    def answer(self, race: Race, prompt: Prompt, random: Random) -> Answer:
        return "cleared" if random.random() < for_seat(self._clear, race.turn) else "died"

    def chances(self, seat: int, prompt: Prompt) -> list[tuple[Answer, float]]:
        return [("cleared", self._clear[seat]), ("died", 1 - self._clear[seat])]

    def measure(self, events: Sequence[Event]) -> Mapping[str, int]:
        deaths = sum(type(event) is did.Died for event in events)
        return {
            "tries": deaths + sum(type(event) is did.Cleared for event in events),
            "deaths": deaths,
            "bowser": any(isinstance(e, did.Won) and e.by == "beating-bowser" for e in events[-1:]),
        }

    def seconds(self, turns: int, measured: Mapping[str, int]) -> int:
        return SECONDS_A_TURN * turns + SECONDS_A_TRY * measured["tries"]

    def places(self, events: Sequence[Event]) -> Iterator[str]:
        return (event.tile for event in events if isinstance(event, did.Cleared | did.Died))

    def place_name(self, place: str) -> str:
        return self.game.tiles[place].name

    def runner(self, race: Race, seat: int) -> Hashable:
        return race.racers[seat]

    def skill(self, seat: int) -> float:
        return self._clear[seat]

    def alone(self, runner: Any) -> Race:
        """One rival stays at the start, and any others are out, so that going out ends it."""
        start = self.game.overworld.start
        out = (Racer(start, 0),) * (len(self.sides) - 2)
        return Race((runner, Racer(start, 1), *out), roll_off=None)

    def wished(self, wish: Wish) -> Self:
        if not wish.clear:
            return self
        return type(self)(self.game.options, Skills(clear=tuple(c / 100 for c in wish.clear)))

    def advise(self, names: Sequence[str], lab: LabTools) -> Advice | None:
        options = self.game.options
        given = options.seat_lives or (options.lives,) * len(names)
        if len(set(self._clear)) == 1 or max(given) > MOST_LIVES_TRIED:
            return None
        tries = [given] if options.seat_lives else self._handicaps()
        start = self.game.overworld.start
        chances = lab.wins(self, [[Racer(start, lives) for lives in each] for each in tries])
        best = min(range(len(tries)), key=lambda each: unevenness(chances[each]))
        now = f"As it stands, {chances_in_words(names, chances[0])}."
        if not best:
            return Advice(now if options.seat_lives else f"{now} No other lives make it closer.")
        return Advice(
            f"{now} With {listing(tries[best])} lives, {chances_in_words(names, chances[best])}.",
            {"seat_lives": tries[best]},
            chances[0],
            chances[best],
        )

    def _handicaps(self) -> list[tuple[int, ...]]:
        """The usual lives, then one more for the weakest, one fewer for the best, and so on."""
        usual, behind = self.game.options.lives, shortfalls(self._clear)
        ends = (
            (max(usual - n // 2, 1), min(usual + (n + 1) // 2, MOST_LIVES_TRIED))
            for n in range(2 * MOST_LIVES_TRIED)
        )
        lives = (tuple(round(few + (many - few) * each) for each in behind) for few, many in ends)
        return list(dict.fromkeys(lives))
