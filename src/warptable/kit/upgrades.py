"""Brings tables that an older release saved up to a game's newest state format."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]
ReadSteps: TypeAlias = Callable[[], Iterator[Json]]
"""Reads a table's steps from the opening, one at a time. Each has its `state` and `events`."""

Upgrade: TypeAlias = Callable[[Json, ReadSteps], Iterable[Json] | None]
"""Changes a saved table's fields in place, and gives its new steps, or None if they stand.

It may add steps, which have no `number`. It works on plain JSON, since the classes have moved on.
"""


def add_rounds(steps: Iterable[Json]) -> Iterator[Json]:
    """Give each state the `round` that it is in, for a game in which nobody has come or gone."""
    first = turn = None
    played: list[int] = []
    for step in steps:
        state = step["state"]
        first = next((e["seat"] for e in step["events"] if e["type"] == "Starts"), first)
        if first is not None:
            if turn not in (None, state["turn"]):
                is_on = (state["turn"] < first, state["turn"]) > (turn < first, turn)
                played = [*played, turn] if is_on else []
            turn, state["round"] = state["turn"], {"first": first, "played": played}
        yield step
