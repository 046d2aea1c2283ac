"""The optional rules."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MOST_LIVES, MOST_PLAYERS = 99, 8


class Options(Struct, frozen=True, kw_only=True):
    lives: Annotated[
        int,
        Meta(ge=1, le=MOST_LIVES, title="Lives", description="Lose them all and you are out."),
    ] = 5
    seat_lives: Annotated[
        Annotated[
            tuple[Annotated[int, Meta(ge=1, le=MOST_LIVES)], ...],
            Meta(min_length=2, max_length=MOST_PLAYERS),
        ]
        | None,
        Meta(
            title="Lives by seat",
            description="To even things out, a number for each player, as in 3, 7.",
            extra={
                "form": "list",
                "allowed": "a list with a number from 1 to 99 for each player",
                "unset": "the same for all",
                "for_one_seat": "Lives",
                "usual_for_a_seat": "lives",
            },
        ),
    ] = None
    attempts: Annotated[
        int,
        Meta(
            ge=1,
            le=MOST_LIVES,
            title="Tries at a level",
            description="Tries before you are sent back. Each death costs a life.",
        ),
    ] = 1
    star_world: Annotated[
        Literal["open", "closed"],
        Meta(
            title="Star World",
            description="Closed, its four short cuts are never taken, and the race is longer.",
        ),
    ] = "open"
    exact_finish: Annotated[
        bool,
        Meta(
            title="Exact finish",
            description="A move that reaches Bowser's door with steps to spare is void.",
        ),
    ] = False
    house_rules: Annotated[
        str,
        Meta(
            max_length=2000,
            title="House rules",
            description="Anything else you have agreed. The table shows it, and you enforce it.",
        ),
    ] = ""
