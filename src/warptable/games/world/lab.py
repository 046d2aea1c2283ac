"""The race in the lab. A player is their chance of clearing a level on one try."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from random import Random
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta, Struct

from warptable.engine.game import Event
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.wording import count, listing
from warptable.games.world.rules import events as did
from warptable.games.world.rules.game import World
from warptable.games.world.rules.options import Options
from warptable.games.world.rules.overworld import START, TILES
from warptable.games.world.rules.state import Race, Racer
from warptable.kit import lab_model
from warptable.kit.lab_model import Advice, LabTools, Players, each_seat, for_seat, numbers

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
    first: Annotated[int, Meta(ge=1, le=99, title="The first clears, in %", description="")] = 70
    second: Annotated[int, Meta(ge=1, le=99, title="The second clears, in %", description="")] = 70


class WorldModel(lab_model.RaceModel[World, Skills]):
    game_type, skills_type, wish_type = World, Skills, Wish
    measures: ClassVar = {
        "tries": "Levels tried",
        "deaths": "Deaths",
    }
    outcomes: ClassVar = {"bowser": "Won by beating Bowser"}
    places_title = "The most played levels"
    endings = ("Bowser is beaten", "All but one run out of lives")
    quick_games = 800

    def __init__(self, options: Options, skills: Skills) -> None:
        self._clear = each_seat(
            skills.clear, skills.players, len(options.seat_lives or ()) or 2, "clear"
        )
        self.seat(options, skills, len(self._clear))

    @property
    def assumptions(self) -> str:
        chances = listing(f"{each:.0%}" for each in self.skills.clear)
        return (
            f"Players clear a level on {chances} of tries. A try takes {SECONDS_A_TRY / 60:g} "
            f"minutes, and a turn's dice {SECONDS_A_TURN} seconds."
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
        return TILES[place].name

    def runner(self, race: Race, seat: int) -> Hashable:
        return race.racers[seat]

    def skill(self, seat: int) -> float:
        return self._clear[seat]

    def alone(self, runner: Any) -> Race:
        """One rival stays at the start, and any others are out, so that going out ends it."""
        out = (Racer(START, 0),) * (len(self.sides) - 2)
        return Race((runner, Racer(START, 1), *out), roll_off=None)

    def wished(self, wish: Wish) -> Self:
        clear = (wish.first / 100, wish.second / 100)
        return type(self)(self.game.options, Skills(clear=clear)) if len(self.sides) == 2 else self

    def advise(self, wish: Wish, lab: LabTools) -> Advice | None:
        usual = self.game.options.lives
        if len(self.sides) != 2 or wish.first == wish.second or usual > MOST_LIVES_TRIED:
            return None
        # Give one life to the weaker, take one from the stronger, and so on.
        handicaps = dict.fromkeys(
            (max(usual - n // 2, 1), min(usual + (n + 1) // 2, MOST_LIVES_TRIED))
            for n in range(2 * MOST_LIVES_TRIED)
        )
        tries = [each if wish.first > wish.second else each[::-1] for each in handicaps]
        starts = [[Racer(START, number) for number in each] for each in tries]
        chances = [chance for chance, _ in lab.wins(self, starts)]
        best = min(range(len(tries)), key=lambda each: round(abs(chances[each] - 0.5), 2))
        (one, other), text = (
            tries[best],
            f"With {count(usual, 'life', 'lives')} each, the first wins {chances[0]:.0%}.",
        )
        if not best:
            return Advice(f"{text} No other lives would make it closer.")
        return Advice(
            f"{text} With {one} against {other} it is {chances[best]:.0%}.",
            {"seat_lives": f"{one}, {other}"},
        )
