"""A board as a file. docs/boards.md describes the format."""

import tomllib
from typing import Annotated

from msgspec import Meta, Struct

from warptable.engine.lenient import ONE_LINE, must_not_be_newer, read_as
from warptable.games.kong.rules import DATA

FORMAT = 1
MOST_COLUMNS = 24

Column = Annotated[int, Meta(ge=1, le=MOST_COLUMNS)]
Columns = Annotated[tuple[Column, ...], Meta(max_length=MOST_COLUMNS)]


class Girder(Struct, frozen=True, kw_only=True):
    spaces: Annotated[int, Meta(ge=2, le=MOST_COLUMNS)]
    first_column: Column = 1
    ladders: Columns = ()
    rungs: Annotated[int, Meta(ge=1, le=3)] = 1
    black_dots: Columns = ()
    red_dots: Columns | None = None

    @property
    def columns(self) -> range:
        return range(self.first_column, self.first_column + self.spaces)


class Plan(Struct, frozen=True, kw_only=True):
    format: Annotated[int, Meta(ge=1, le=FORMAT)] = FORMAT
    name: Annotated[str, Meta(min_length=1, max_length=40), ONE_LINE] = "Our board"
    girders: Annotated[tuple[Girder, ...], Meta(min_length=1, max_length=10)]
    """From the bottom up."""


def read_plan(data: object) -> Plan:
    must_not_be_newer(data, FORMAT, "board")
    return read_as(Plan, data)


BUILT_IN = {
    file.name.removesuffix(".toml"): read_plan(tomllib.loads(file.read_text(encoding="utf-8")))
    for file in sorted((DATA / "boards").iterdir(), key=str)
}
