"""How saved games are brought up to date."""

from collections.abc import Iterator

from warptable.kit.upgrades import Json, ReadSteps


def _to_format_2(table: Json, read_steps: ReadSteps) -> Iterator[Json]:
    """Ports go by name, a drawn fighter names its seat, and a win can be shared."""
    names = (seat["name"] for seat in table["seats"])
    table["result_memory"] = {
        "ports": dict(zip(names, table.pop("ports", ()), strict=False)),
        "offers": table.pop("offers", ()),
    }
    return _with_seats_and_winners(read_steps())


def _with_seats_and_winners(steps: Iterator[Json]) -> Iterator[Json]:
    draws: list[tuple[int, str]] = []
    for step in steps:
        state = step["state"]
        draws += ((e["seat"], e["fighter"]) for e in step["events"] if e["type"] == "FighterDrawn")
        state["drawn"] = draws[len(draws) - len(state["drawn"]) :]
        winner = state.pop("winner")
        state["winners"] = [] if winner is None else [winner]
        yield step


UPGRADES = (_to_format_2,)
