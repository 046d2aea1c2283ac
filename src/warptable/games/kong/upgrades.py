"""How saved climbs are brought up to date."""

from collections.abc import Iterator

from warptable.kit.upgrades import Json, ReadSteps, add_rounds


def _to_format_2(_table: Json, read_steps: ReadSteps) -> Iterator[Json]:
    """A state knows its round."""
    return add_rounds(read_steps())


UPGRADES = (_to_format_2,)
