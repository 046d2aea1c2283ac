"""Words for a game that has no presenter, made from the names of its topics, events and fields."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec.structs import asdict

from warptable.engine.game import Event
from warptable.engine.prompts import Prompt
from warptable.engine.wording import listing

MOST_CHOICES_NAMED = 4


def task(prompt: Prompt, thrown: str | None) -> str:
    if thrown:
        return f"{'flip' if thrown == 'Coin' else 'roll'} the {thrown.lower()}"
    is_short = len(prompt.options) <= MOST_CHOICES_NAMED
    if prompt.kind == "choice" and is_short and all(type(o) is str for o in prompt.options):
        return listing(prompt.options, "or")
    return _spaced(prompt.topic)


def event(happened: Event, players: Sequence[str]) -> str:
    """`Rolled(seat=0, die=4)` is "Ann rolled 4."."""
    fields = asdict(happened)
    seat = fields.pop("seat", None)
    verb = re.sub(r"(?<=.)([A-Z])", r" \1", type(happened).__name__).lower()
    subject = verb.capitalize() if seat is None else f"{players[seat]} {verb}"
    return f"{subject} {', '.join(map(value, fields.values()))}".strip() + "."


def answer(who: str, kind: str | None, thrown: str | None, given: object) -> str:
    verbs = {"chance": "draws", "choice": "chooses", "report": "reports"}
    verb = (
        ("flips" if thrown == "Coin" else "rolls") if thrown else verbs.get(kind or "", "answers")
    )
    return f"{who} {verb} {value(given)}."


def facts(fields: Mapping[str, Any]) -> str:
    return " · ".join(f"{label(name)}: {value(each)}" for name, each in fields.items())


def place_and_score(fields: Mapping[str, Any]) -> tuple[str, str]:
    """A player's summary as a standing: the first field is the score, and the rest the place."""
    names = list(fields)
    return facts({name: fields[name] for name in names[1:]}), value(
        fields[names[0]]
    ) if names else ""


def ranking(summaries: Sequence[Mapping[str, Any]], winners: Collection[int]) -> list[int]:
    """The seats, with winners first and then the highest scores."""
    scores = [next(iter(summary.values()), 0) for summary in summaries]
    numbers = [score if isinstance(score, int | float) else 0 for score in scores]
    return sorted(range(len(summaries)), key=lambda seat: (seat not in winners, -numbers[seat]))


def label(name: str) -> str:
    return _spaced(name).capitalize()


def value(fact: object) -> str:
    if isinstance(fact, list | tuple):
        return ", ".join(map(value, fact)) or "none"
    if isinstance(fact, bool) or fact is None:
        return {True: "yes", False: "no", None: "none"}[fact]
    return str(fact)


def _spaced(name: str) -> str:
    return name.replace("_", " ").replace("-", " ")
