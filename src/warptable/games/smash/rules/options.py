"""What the room agrees on before the first match. None leaves a setting to the rules."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from warptable.games.smash.rules.editions import EDITIONS

MOST_IN_A_ROW = 30
MOST_ROWS = 20

OneTo99 = Annotated[int, Meta(ge=1, le=99)]
Names = Annotated[tuple[str, ...], Meta(max_length=600)]
Row = Annotated[tuple[str, ...], Meta(min_length=1, max_length=MOST_IN_A_ROW)]


def about(title: str, description: str, **extra: Any) -> Meta:
    return Meta(title=title, description=description, extra=extra)


class Options(Struct, frozen=True, kw_only=True):
    edition: Annotated[
        Literal["64", "melee", "brawl", "3ds", "wiiu", "ultimate"],
        about(
            "Edition",
            "The game in your console.",
            labels={key: each.name.removeprefix("Smash for ") for key, each in EDITIONS.items()},
        ),
    ] = "wiiu"
    direction: Annotated[
        Literal["horizontal", "vertical"],
        about("Direction", "Row by row, or column by column."),
    ] = "horizontal"
    length: Annotated[
        Annotated[int, Meta(ge=1, le=999)] | None,
        about("Board length", "Only this many fighters, then Random.", unset="the whole screen"),
    ] = None
    shuffle: Annotated[
        bool,
        about(
            "Shuffle the fighters",
            "They are drawn in a new order, so a short board is different each time.",
            is_recorded_at_default=False,
        ),
    ] = False
    head_starts: Annotated[
        Annotated[tuple[Annotated[int, Meta(ge=0, le=999)], ...], Meta(min_length=2, max_length=8)]
        | None,
        about(
            "Head starts",
            "The space that each player starts on, counted from 0, as in 0, 0, 3.",
            form="list",
            allowed="a list with a space from 0 to 999 for each of 2 to 8 players",
            unset="the first space for all",
            for_one_seat="Head start",
            is_recorded_at_default=False,
        ),
    ] = None
    stocks: Annotated[
        OneTo99 | None,
        about("Stocks", "Lives in each match.", unset="3, or 2 above four players"),
    ] = None
    minutes: Annotated[OneTo99, about("Minutes", "The time limit of each match.")] = 6
    customs: Annotated[
        bool | None,
        about("Customs", "Custom moves are allowed.", unset="on where the edition has them"),
    ] = None
    items: Annotated[
        Literal["all-on", "all-off", "smash-balls", "whitelist", "blacklist"],
        about(
            "Items",
            "On a whitelist everyone picks items to switch on, and on a blacklist to switch off.",
            labels={"smash-balls": "Smash Balls only"},
        ),
    ] = "all-on"
    stages: Annotated[
        Literal["random", "random-omega", "in-order", "losers-pick"],
        about(
            "Stages",
            "How each match's stage is chosen.",
            labels={"random-omega": "Random Omega", "losers-pick": "Loser's Pick"},
        ),
    ] = "random"
    stage_list: Annotated[
        Literal["all", "whitelist", "blacklist"],
        about("Stage list", "Every stage, or a list that everyone picks."),
    ] = "all"
    picks: Annotated[
        OneTo99 | None,
        about("Picks", "How many each player picks for a list.", unset="3, or 2 with eight"),
    ] = None
    overshoot: Annotated[
        Literal["stop", "stay", "wrap", "bounce"],
        about(
            "Overshooting Random",
            "Stop on it, stay where you were, wrap round to the start, or bounce back.",
        ),
    ] = "stop"
    mercy: Annotated[
        Literal["pairs", "streak", "off"],
        about(
            "Mercy move",
            "A step for every second last place in a row, or for each one after the first.",
        ),
    ] = "pairs"
    moves: Annotated[
        Annotated[tuple[Annotated[int, Meta(ge=0, le=99)], ...], Meta(min_length=2, max_length=8)]
        | None,
        about(
            "Moves",
            "Steps for each place, from first to last, as in 3, 2, 1, 0.",
            form="list",
            allowed="a list with a number from 0 to 99 for each of 2 to 8 places",
            unset="the usual steps for that many players",
        ),
    ] = None
    dlc: Annotated[
        bool, about("Downloadable content", "You have the downloadable fighters and stages.")
    ] = True
    rows: Annotated[
        Annotated[tuple[Row, ...], Meta(min_length=1, max_length=MOST_ROWS)] | None,
        about(
            "Correct the select screen",
            "Commas go between names, a line or semicolon between rows, and a dash for a gap.",
            form="rows",
            allowed=f"a list of up to {MOST_ROWS} rows, each a list of up to {MOST_IN_A_ROW} names",
            unset="the edition's",
        ),
    ] = None
    skip: Annotated[
        Names,
        about(
            "Fighters you lack", "Fighters to step over.", form="names", allowed="a list of names"
        ),
    ] = ()
    skip_stages: Annotated[
        Names,
        about("Stages you lack", "Stages to leave out.", form="names", allowed="a list of names"),
    ] = ()
