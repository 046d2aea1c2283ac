"""How saved climbs are brought up to date."""

from collections.abc import Iterator

from warptable.kit.upgrades import Json, ReadSteps, add_rounds


def _to_format_2(_table: Json, read_steps: ReadSteps) -> Iterator[Json]:
    """A state knows its round."""
    return add_rounds(read_steps())


def _to_format_3(_table: Json, read_steps: ReadSteps) -> Iterator[Json]:
    """A deal's last card is followed by `Dealt`, which is all that the log says of it."""
    for step in read_steps():
        state, events = step["state"], step["events"]
        for seat in [e["seat"] for e in events if e["type"] == "Drew" and e["space"] == "start"]:
            if state["phase"] != "deal" and seat not in state.get("dealing", ()):
                to = None if state["phase"] == "order" else seat
                number = sum(state["climbers"][seat]["hand"])
                events.append({"type": "Dealt", "seat": to, "number": number})
        yield step


UPGRADES = (_to_format_2, _to_format_3)
