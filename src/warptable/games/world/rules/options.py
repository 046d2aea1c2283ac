"""The optional rules."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, to_builtins

from warptable.engine.errors import SetupError
from warptable.engine.names import matching
from warptable.engine.wording import quote
from warptable.games.world.rules.maps import Map, read_map
from warptable.games.world.rules.mistakes import playable_route
from warptable.games.world.rules.overworld import BUILT_IN, overworld_of

MOST_LIVES, MOST_PLAYERS = 99, 8


def _read_map(given: object) -> str | Map:
    if given is None or (isinstance(given, str) and matching(given, [BUILT_IN])):
        return BUILT_IN
    if isinstance(given, str):
        raise SetupError(
            f"There is no built-in map {quote(given)}. Give {quote(BUILT_IN)}, or a map of your "
            'own with a "name" and "levels".'
        )
    try:
        own = read_map(to_builtins(given) if type(given) is Map else given)
        playable_route(overworld_of(own))
    except SetupError as error:
        raise SetupError(f"The map cannot be used. {error}") from error
    return own


class Options(Struct, frozen=True, kw_only=True):
    map: Annotated[
        str | Map,
        Meta(
            title="Map",
            description="Race over Super Mario World, or over any ROM hack.",
            extra={
                "form": "file",
                "reader": _read_map,
                "choices": (BUILT_IN,),
                "labels": {BUILT_IN: "Super Mario World"},
                "allowed": f"{BUILT_IN}, or a map of your own",
                "example": "/static/games/world/my-map.toml",
                "pasting": "Paste a list of levels",
                "is_recorded_at_default": False,
            },
        ),
    ] = BUILT_IN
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
            description="Closed, its short cuts are never taken, and the race is longer.",
        ),
    ] = "open"
    exact_finish: Annotated[
        bool,
        Meta(
            title="Exact finish",
            description="A move that reaches a door with steps to spare is void.",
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
