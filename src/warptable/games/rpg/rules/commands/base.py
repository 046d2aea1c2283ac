"""A command, and the working copy of a campaign that it acts on."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.names import matching
from warptable.engine.wording import quote
from warptable.games.rpg.rules.content.effects import Data
from warptable.games.rpg.rules.content.loading import library_of
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import Figure
from warptable.games.rpg.rules.progress import Progress
from warptable.games.rpg.rules.state import Campaign

Who = Annotated[str, Meta(min_length=1, max_length=60)]
Player = Annotated[str, Meta(max_length=60)]
"""A player's name, or "GM"."""


class Session(Referee):
    def __init__(
        self,
        players: tuple[str, ...],
        options: Options,
        campaign: Campaign,
        seat: int | None = None,
    ) -> None:
        library = library_of(campaign.packs, options.extras)
        options = campaign.house_rules.over(options)
        super().__init__(library, options, campaign.stage, campaign.revision)
        self.players = players
        self.seat = seat
        """Who gave the command. With none, the GM did."""
        self._campaign = campaign

    @property
    def campaign(self) -> Campaign:
        return replace(self._campaign, stage=self.stage)

    def update(self, **changes: Any) -> None:
        self._campaign = replace(self._campaign, **changes)

    @property
    def progress(self) -> Progress:
        return self._campaign.progress

    def advance(self, **changes: Any) -> None:
        self.update(progress=replace(self.progress, **changes))

    @property
    def present(self) -> list[int]:
        away = self._campaign.attendance.away
        return [seat for seat in range(len(self.players)) if seat not in away]

    def seat_of(self, player: str) -> int | None:
        """The GM has no seat."""
        for name in matching(player, self.players):
            return self.players.index(name)
        if player.casefold() not in ("", "gm"):
            raise IllegalAnswerError(f"No player is called {quote(player)}.")
        return None

    def own(self, who: str) -> Figure:
        """A figure that whoever gave the command may act for."""
        figure = self.find(who, hidden_too=self.seat is None)
        if self.seat is not None and figure.seat != self.seat:
            raise IllegalAnswerError(f"{figure.name} is not yours to play.")
        return figure

    def standing(self, who: str) -> Figure:
        """As `own`, for something done in view. The GM may overrule a knock-out."""
        figure = self.find(self.own(who).name)
        if self.seat is not None and not figure.hp:
            raise IllegalAnswerError(f"{figure.name} is knocked out.")
        return figure


class Command(Data, frozen=True, kw_only=True):
    do: ClassVar[str]
    is_the_gms: ClassVar[bool] = True
    reaches_the_table: ClassVar[bool] = False
    """It is no part of a draft, so it works as usual while the GM is backstage."""

    def carry_out(self, session: Session) -> None:
        raise NotImplementedError
