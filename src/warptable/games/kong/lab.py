"""The climb in the lab, played by its bots."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from warptable.engine.game import Event
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.wording import listing
from warptable.games.kong.bots import BOTS
from warptable.games.kong.rules import events as did
from warptable.games.kong.rules.game import Kong
from warptable.games.kong.rules.options import Options
from warptable.games.kong.rules.state import Site
from warptable.kit.lab_model import Model, Players, each_seat, for_seat

SECONDS_A_TURN, SECONDS_A_MEETING = 15, 5


class Skills(Struct, frozen=True, kw_only=True):
    players: Players = None
    bots: Annotated[
        tuple[Literal["random", "greedy", "search"], ...],
        Meta(
            min_length=1,
            title="Bots",
            description="random, greedy or search. One for everyone, or one each in turn order.",
            extra={"form": "list", "allowed": "a list of random, greedy and search"},
        ),
    ] = ("greedy",)


class KongModel(Model[Kong, Skills]):
    game_type, skills_type = Kong, Skills
    measures: ClassVar = {
        "meetings": "Meetings",
        "empty_handed": "Meetings with an empty hand",
    }
    outcomes: ClassVar = {"top_wins": "Won by whoever reached the top"}
    places_title = "Where obstacles are met"
    quick_games = 80

    def __init__(self, options: Options, skills: Skills) -> None:
        self._bots = each_seat(skills.bots, skills.players, 2, "bots")
        self.seat(options, skills, len(self._bots))

    @property
    def assumptions(self) -> str:
        return (
            f"The {len(self.sides)} players play as the {listing(self.skills.bots)} bot does. "
            f"A turn takes {SECONDS_A_TURN} seconds, and a meeting {SECONDS_A_MEETING} more."
        )

    def answer(self, site: Site, prompt: Prompt, random: Random) -> Answer:
        return BOTS.by_name[for_seat(self._bots, prompt.seat or 0)](self.game, site, prompt, random)

    def measure(self, events: Sequence[Event]) -> Mapping[str, int]:
        return {
            "meetings": sum(type(event) is did.Met for event in events),
            "empty_handed": sum(type(event) is did.Forfeited for event in events),
            "top_wins": any(
                isinstance(e, did.ReachedTop) and e.seat in e.winners for e in events[-1:]
            ),
        }

    def seconds(self, turns: int, measured: Mapping[str, int]) -> int:
        return SECONDS_A_TURN * turns + SECONDS_A_MEETING * measured["meetings"]

    def place_name(self, place: str) -> str:
        return f"Space {place}"

    def places(self, events: Sequence[Event]) -> Iterator[str]:
        return (event.space for event in events if isinstance(event, did.Met))
