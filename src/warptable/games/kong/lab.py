"""The climb in the lab, played by its bots or by models of people."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from warptable.engine.game import Event
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.wording import listing
from warptable.games.kong.bots import BOTS
from warptable.games.kong.rules import events as did
from warptable.games.kong.rules.board import TOP, Route
from warptable.games.kong.rules.game import Kong
from warptable.games.kong.rules.options import Options
from warptable.games.kong.rules.state import Site
from warptable.kit.bots import Bot
from warptable.kit.lab_model import (
    GOING_FIRST,
    HOW_EVEN,
    HOW_LONG,
    Model,
    Players,
    Question,
    each_seat,
    for_seat,
)

SECONDS_A_TURN, SECONDS_A_MEETING = 15, 5


class Person(Struct, frozen=True):
    """Heads for the top, never looks at an obstacle, and plays any card."""

    detour: int
    """The steps that they would give up to end on a red dot."""

    def __call__(self, game: Kong, site: Site, prompt: Prompt, random: Random) -> Answer:
        def steps_left(route: Route) -> tuple[bool, int]:
            end = route[-1]
            return end != TOP, game.board.steps_to_top[end] - self.detour * game.draws_on(site, end)

        shuffled = random.sample(prompt.options, len(prompt.options))
        return min(shuffled, key=steps_left) if prompt.topic == "route" else shuffled[0]


PLAYERS: Mapping[str, Bot] = {
    **BOTS.by_name,
    "racer": Person(detour=0),
    "climber": Person(detour=3),
    "collector": Person(detour=99),
}


class Skills(Struct, frozen=True, kw_only=True):
    players: Players = None
    bots: Annotated[
        tuple[Literal["random", "greedy", "search", "racer", "climber", "collector"], ...],
        Meta(
            min_length=1,
            title="Bots",
            description=(
                "random, greedy or search. Or racer, climber or collector: people who like red "
                "dots not at all, a little or above all. One for all, or one each in turn order."
            ),
            extra={"form": "list", "allowed": f"a list of {listing(PLAYERS)}"},
        ),
    ] = ("greedy",)


class KongModel(Model[Kong, Skills]):
    game_type, skills_type = Kong, Skills
    measures: ClassVar = {
        "meetings": "Meetings",
        "empty_handed": "Meetings with an empty hand",
        "cardless_turns": "Turns begun with no card",
        "cards_played": "Cards played",
        "forfeits": "Cards forfeited",
    }
    outcomes: ClassVar = {"top_wins": "Won by whoever reached the top"}
    places_title = "Where obstacles are met"
    quick_games = 80
    change_names: ClassVar = {
        ("style", "arcade"): "The Arcade style",
        ("style", "classic"): "The Classic style",
        ("board", "scaffold"): "The Scaffold board",
        ("board", "girders"): "The Girders board",
    }

    def __init__(self, options: Options, skills: Skills) -> None:
        self._bots = each_seat(skills.bots, skills.players, 2, "bots")
        self.seat(options, skills, len(self._bots))

    @property
    def assumptions(self) -> str:
        bots = self.skills.bots
        which = f"{listing(bots)} {'bot does' if len(bots) == 1 else 'bots do, in that order'}"
        return (
            f"The {len(self.sides)} players play as the {which}. "
            f"A turn takes {SECONDS_A_TURN} seconds, and a meeting {SECONDS_A_MEETING} more."
        )

    def questions(self) -> Iterator[Question]:
        yield HOW_LONG
        yield GOING_FIRST if len(set(self._bots)) == 1 else HOW_EVEN
        yield Question("How much shorter is Scaffold?", "time", "board", ("girders", "scaffold"))
        yield Question("Is Arcade longer than Classic?", "time", "style", ("classic", "arcade"))
        yield Question("What does a bigger hand change?", "time", "hand", (6,))
        racer = {"bots": ("racer", *["collector"] * (self.players - 1))}
        note = "Player 1 races for the top, and anyone else goes out of their way for cards."
        yield Question("Does racing beat collecting cards?", "wins", assuming=racer, note=note)
        yield Question("Does a bigger bonus help a racer?", "wins", "bonus", (1500,), racer, note)

    def answer(self, site: Site, prompt: Prompt, random: Random) -> Answer:
        return PLAYERS[for_seat(self._bots, prompt.seat or 0)](self.game, site, prompt, random)

    def measure(self, events: Sequence[Event]) -> Mapping[str, int]:
        on_top = (e.seat for e in events if isinstance(e, did.ReachedTop | did.ClimbedOut))
        winners = next((e.winners for e in events[-1:] if isinstance(e, did.Ending)), ())
        return {
            "meetings": sum(type(event) is did.Met for event in events),
            "empty_handed": sum(type(event) is did.Forfeited for event in events),
            "cardless_turns": self._cardless_turns(events),
            "cards_played": sum(type(event) is did.Played for event in events),
            "forfeits": sum(type(event) is did.Forfeited and bool(event.card) for event in events),
            "top_wins": any(seat in winners for seat in on_top),
        }

    def seconds(self, turns: int, measured: Mapping[str, int]) -> int:
        return SECONDS_A_TURN * turns + SECONDS_A_MEETING * measured["meetings"]

    def place_name(self, place: str) -> str:
        return f"Space {place}"

    def places(self, events: Sequence[Event]) -> Iterator[str]:
        return (event.space for event in events if isinstance(event, did.Met))

    def _cardless_turns(self, events: Sequence[Event]) -> int:
        held, turns = [sum(climber.hand) for climber in self.start.climbers], 0
        for event in events:
            if type(event) is did.Drew:
                held[event.seat] += 1
            elif type(event) is did.Played:
                held[event.seat] -= 1
            elif type(event) is did.Rolled:
                turns += not held[event.seat]
        return turns
