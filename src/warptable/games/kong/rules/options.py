"""The optional rules."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from warptable.engine.errors import SetupError
from warptable.engine.names import matching
from warptable.engine.wording import quote, suggestion
from warptable.games.kong.rules.board import build
from warptable.games.kong.rules.plans import BUILT_IN, Plan, read_plan

Face = Annotated[int, Meta(ge=1, le=99)] | Literal["rest"]


def _read_board(given: object) -> str | Plan:
    if isinstance(given, str):
        for name in matching(given, BUILT_IN):
            return name
        raise SetupError(f"There is no built-in board {quote(given)}. {suggestion(None, BUILT_IN)}")
    try:
        return build(read_plan(msgspec.to_builtins(given) if type(given) is Plan else given)).plan
    except SetupError as error:
        raise SetupError(f"The board cannot be used. {error}") from error


class Options(Struct, frozen=True, kw_only=True):
    style: Annotated[
        Literal["classic", "arcade"],
        Meta(
            title="Style",
            description="Classic is the game of 1982. Arcade is ours, and cards keep coming.",
        ),
    ] = "classic"
    board: Annotated[
        str | Plan,
        Meta(
            title="Board",
            description="Scaffold is the shorter one. Or load your own from a file.",
            extra={
                "form": "file",
                "reader": _read_board,
                "choices": tuple(BUILT_IN),
                "allowed": f"{', '.join(BUILT_IN)}, or a board of your own",
                "example": "/static/games/kong/my-board.toml",
            },
        ),
    ] = "girders"
    hand: Annotated[
        int, Meta(ge=0, le=24, title="Cards dealt", description="Each player's opening hand.")
    ] = 3
    bonus: Annotated[
        int, Meta(ge=0, le=99_999, title="Bonus", description="Points for reaching the top.")
    ] = 500
    red_die: Annotated[
        tuple[Face, ...],
        Meta(
            min_length=1,
            max_length=100,
            title="Red die",
            description="Its faces: how far the obstacles move, or rest.",
            extra={"form": "list", "allowed": 'a list of faces, each from 1 to 99 or "rest"'},
        ),
    ] = (3, 4, 5, 6, "rest", "rest")
    forfeit: Annotated[
        bool,
        Meta(
            title="Forfeits",
            description="Meeting an obstacle with no card costs one from your score pile.",
        ),
    ] = True
