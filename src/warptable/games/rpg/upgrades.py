"""How saved campaigns are brought up to date."""

from collections.abc import Iterator, Sequence

from warptable.kit.upgrades import Json, ReadSteps


def _to_format_2(table: Json, read_steps: ReadSteps) -> Iterator[Json] | None:
    """Those who took a seat after the start join by a command.

    Format 1 did not say who they were. It matters only in the adventure, whose ready heroes went
    to those who began, so there a hero with no player shows how many did.
    """
    opening = next(read_steps(), None)
    figures = opening["state"].get("stage", {}).get("figures", ()) if opening else ()
    heroes = [figure for figure in figures if figure.get("is_hero")]
    began = sum("seat" in hero for hero in heroes)
    latecomers = [seat["name"] for seat in table["seats"][began:]]
    if began == len(heroes) or not latecomers:
        return None
    table["latecomers"] = len(latecomers)
    return _with_joins(read_steps(), began, latecomers)


def _with_joins(steps: Iterator[Json], began: int, latecomers: Sequence[str]) -> Iterator[Json]:
    """Nothing says when they came, so they join before the first answer."""
    opening = next(steps)
    yield opening
    for number, name in enumerate(latecomers):
        yield {
            "state": opening["state"] | {"attendance": {"latecomers": latecomers[: number + 1]}},
            "kind": "command",
            "answer": {"do": "join", "player": name},
            "events": [{"type": "Joined", "seat": began + number}],
        }
    for step in steps:
        yield step | {"state": step["state"] | {"attendance": {"latecomers": latecomers}}}


UPGRADES = (_to_format_2,)
