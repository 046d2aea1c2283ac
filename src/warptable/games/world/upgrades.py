"""How saved races are brought up to date."""

from collections.abc import Iterator

from warptable.kit.upgrades import Json, ReadSteps, add_rounds


def _to_format_2(_table: Json, read_steps: ReadSteps) -> Iterator[Json]:
    """A state knows its round, and a win can be shared."""
    for step in add_rounds(read_steps()):
        winner = step["state"].pop("winner")
        step["state"]["winners"] = [] if winner is None else [winner]
        yield step


UPGRADES = (_to_format_2,)
