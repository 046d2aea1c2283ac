"""The API's bodies, as its OpenAPI schema shows them."""

from dataclasses import dataclass
from typing import Any

import msgspec
from litestar.openapi import ResponseSpec
from litestar.openapi.spec import Operation
from msgspec import UNSET, Struct

from warptable.engine.prompts import Kind
from warptable.engine.records import Record
from warptable.tables.model import Dice


class NewTable(Record, frozen=True, kw_only=True):
    """A record, whose dice to use from here on, and the code of any club that it is for."""

    dice: Dice = "table"
    club: str | None = None


class NewAnswer(Struct, forbid_unknown_fields=True):
    """An answer to prompt number `seq`. With no `answer`, the table rolls."""

    seq: int
    answer: Any = UNSET


class Opened(Struct):
    code: str
    token: str


class Received(Struct):
    outcome: str
    """ready, entered, offered, passed-over or repeated."""
    detail: str
    code: str
    """The table's, which changes with a rematch."""
    game: str
    step: int
    """How many steps the table's log has now."""


class Prompt(Struct):
    kind: Kind
    topic: str
    player: str | None
    options: list[Any]


class Summary(Struct):
    game: str
    finished: bool
    winners: list[str]
    prompt: Prompt | None
    players: list[dict[str, Any]]
    seq: int


class Refusal(Struct):
    detail: str


def responses(status: int, body: type, **refusals: str) -> dict[int, ResponseSpec]:
    """Refusals are given as `when_404="why"`."""
    described = {status: ResponseSpec(body, generate_examples=False, description="Done.")}
    for name, why in refusals.items():
        spec = ResponseSpec(Refusal, generate_examples=False, description=why)
        described[int(name.removeprefix("when_"))] = spec
    return described


def taking(body: type[Struct]) -> type[Operation]:
    """Documents a body that the route reads itself, because Litestar would take "4" for 4."""
    schema = msgspec.json.schema(body)["$defs"][body.__name__]

    @dataclass
    class WithBody(Operation):
        def __post_init__(self) -> None:
            content = {"application/json": {"schema": schema}}
            self.request_body = {"required": True, "content": content}  # type: ignore[assignment]

    return WithBody
