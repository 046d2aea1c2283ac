"""What the watcher tells a table: how one go at a level ended."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

MOST_ONE_UPS = 99

Ending: TypeAlias = Literal["cleared", "died", "unknown", "quit", "demo"]
Doubt: TypeAlias = Literal["jump", "gap"]
"""Memory changed as play cannot change it, or some of the level was not seen."""


class Reading(Struct, frozen=True, kw_only=True):
    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}$")]
    ending: Ending
    level: Annotated[int, Meta(ge=0, le=255)] = 0
    """The console's number for it."""
    exit: Annotated[int, Meta(ge=1, le=4)] = 1
    """After a clear, as the console counts them."""
    one_ups: Annotated[int, Meta(ge=0, le=MOST_ONE_UPS)] = 0
    doubts: Annotated[tuple[Doubt, ...], Meta(max_length=2)] = ()
    began_at_step: Annotated[int, Meta(ge=0, le=2**31)] | None = None
    """The table's, by which it can tell that this turn's result has been entered meanwhile."""
