"""A status that is made up for one ability or item."""

from typing import Literal

from warptable.games.rpg.rules.content.effects import Data, Effect, Number, Small
from warptable.games.rpg.rules.content.packs import Status


class Bonus(Data, frozen=True, kw_only=True):
    """With nothing to add, it only shows who is affected, and the GM judges the rest."""

    add: Small = 0
    to: Number = "hit"
    until: Literal["turn-end", "fight"] = "turn-end"

    def status(self, status_id: str, name: str, text: str, *, is_harmful: bool) -> Status:
        effects = (Effect(add=self.add, to=self.to),) if self.add else ()
        return Status(
            id=status_id,
            name=name,
            text=text,
            effects=effects,
            until=self.until,
            harmful=is_harmful,
        )
