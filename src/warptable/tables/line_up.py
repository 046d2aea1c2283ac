"""New seats: for those named at set-up, for those who come to a lobby, and for latecomers."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from warptable.engine.capabilities.game_master import GameMaster
from warptable.engine.capabilities.roster import Roster, seat_called, why_no_room
from warptable.engine.errors import SetupError
from warptable.engine.game import AnyGame
from warptable.engine.names import read_new_name, read_new_players
from warptable.engine.wording import quote, span, suggestion
from warptable.kit import settings
from warptable.kit.plugin import Plugin
from warptable.kit.registry import with_stand_ins
from warptable.tables.errors import TableError
from warptable.tables.model import COLOURS, Holder, Seat, Table


class Player(NamedTuple):
    name: str
    bot: str = ""
    """A bot needs no name."""


def seat_players(plugin: Plugin, players: Sequence[Player]) -> tuple[Seat, ...]:
    """Seats for those named at set-up. A person's is free, for their phone to take."""
    if len(players) > len(COLOURS):
        counts = span(plugin.rules.player_counts)
        raise SetupError(f"{plugin.title} is for {counts} players, not {len(players)}.")
    names = [player.name for player in players]
    for number, (name, bot) in enumerate(players):
        if bot:
            must_have_bot(plugin, bot, plugin.opponents)
            names[number] = name or bot_name(bot, names)
    return tuple(
        Seat(name, colour, "bot", bot=player.bot) if player.bot else Seat(name, colour, "free")
        for name, colour, player in zip(read_new_players(names), COLOURS, players, strict=False)
    )


def usual_holder(game: AnyGame) -> Holder:
    """Who has a seat that no phone has taken. A game master plays none."""
    return "free" if game.has(GameMaster) else "host"


def must_have_bot(plugin: Plugin, bot: str, known: Collection[str]) -> None:
    if bot not in known:
        others = f" {suggestion(bot, known)}" if known else ""
        raise SetupError(f"{plugin.title} has no bot called {quote(bot)}.{others}")


def bot_name(bot: str, taken: Collection[str]) -> str:
    names = (
        f"{bot.capitalize()} Bot {number if number > 1 else ''}".strip() for number in count(1)
    )
    return next(name for name in names if name not in taken)


def why_no_new_seat(table: Table) -> str:
    """Why nobody new can take a seat, if that is so."""
    if table.in_lobby:
        return "Every seat is taken." if len(table.seats) >= _most_seats(table) else ""
    if table.finished:
        return "The game is over."
    if not (roster := Roster.of(table.rules)):
        return "The game has started, and takes no latecomers."
    return why_no_room(roster, table.position.state, needs_a_seat=True)


def new_seat(table: Table, name: str, colour: str = "") -> Seat:
    """A seat for someone new, if there is room and their name and colour are free."""
    if why := why_no_new_seat(table):
        raise TableError(f"{why} Anyone may watch.")
    spare = spare_colours(table)
    if colour and colour not in spare:
        raise TableError(f"The colour {quote(colour)} is not free. {suggestion(None, spare)}")
    return Seat(read_new_name(name, table.names), colour or spare[0])


def spare_colours(table: Table) -> list[str]:
    """Those that nobody has or, once all eight have been used, that nobody present has."""
    away = table.attendance.away
    here = [seat for number, seat in enumerate(table.seats) if number not in away]
    unused, unseen = (
        [colour for colour in COLOURS if all(seat.colour != colour for seat in seats)]
        for seats in (table.seats, here)
    )
    return unused or unseen


def must_be_a_colour(colour: str) -> None:
    if colour not in COLOURS:
        raise SetupError(f"There is no colour {quote(colour)}. {suggestion(colour, COLOURS)}")


def in_their_own_colours(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """Where two seats have one colour, the later takes a spare one, for as long as any is left."""
    colours = [seat.colour for seat in seats]
    spare = (colour for colour in COLOURS if colour not in colours)
    return tuple(
        replace(seat, colour=next(spare, seat.colour)) if seat.colour in colours[:number] else seat
        for number, seat in enumerate(seats)
    )


def places_for(seats: Sequence[Seat], rows: Sequence[int], most: int) -> tuple[str, ...]:
    """A new lobby's places: each seat's row of the set-up form, if the game has that many."""
    if not rows or rows[-1] >= most:
        return ()
    names = {row: seat.name for row, seat in zip(rows, seats, strict=True)}
    return tuple(names.get(row, "") for row in range(rows[-1] + 1))


def own_values(table: Table) -> dict[str, settings.OwnValues]:
    """Each person's skill and handicap, by name. A lobby keeps them by place."""
    places, given = table.places or table.names, table.options | table.wishes
    return {n: settings.own_values(table.plugin, given, places.index(n)) for n in table.names}


def with_own_values(table: Table, changed: Mapping[int, settings.OwnValues]) -> Table:
    """A lobby in which these places have other skills and handicaps."""
    game, given = table.plugin, table.options | table.wishes
    by_place = [
        changed.get(place, settings.own_values(game, given, place))
        for place in range(_most_seats(table))
    ]
    given = settings.with_own_values(game, given, by_place)
    options = msgspec.to_builtins(with_stand_ins(game, settings.options_in(game, given)).options)
    return replace(table, options=options, wishes=settings.wishes_in(game, given))


def settings_to_start(table: Table) -> dict[str, Any]:
    """A lobby's options and wishes, for those who are in it now."""
    roster, places, options = Roster.of(table.rules), table.places, table.options
    is_too_few = len(table.seats) < table.rules.player_counts[0]
    has_lost_someone = any(name and name not in table.names for name in places)
    if roster and has_lost_someone and not is_too_few:
        options = msgspec.to_builtins(roster.options_for_seats([*map(places.index, table.names)]))
    own = [] if is_too_few else [*own_values(table).values()]
    return settings.with_own_values(table.plugin, options | table.wishes, own)


def players_missing(table: Table) -> int:
    """How many more a lobby needs before it can start."""
    fewest = settings.player_counts(table.plugin, settings_to_start(table))[0]
    return max(fewest - len(table.seats), 0)


def with_seat(table: Table, seat: Seat) -> Table:
    """A lobby with one more seat, in the place that this name had if it had one.

    Seats keep their places so that whatever is set by seat stays with the same person.
    """
    places = [*(table.places or table.names)]
    if (place := seat_called(places, seat.name)) is None:
        place = _place_for_a_newcomer(table, places)
        if place < len(places) and _is_kept(table, places, place):
            table = with_own_values(table, {place: {}})
    places[place : place + 1] = [seat.name]
    seats = sorted((*table.seats, seat), key=lambda each: places.index(each.name))
    return replace(table, seats=tuple(seats), places=tuple(places))


def without_seat(table: Table, seat: Seat) -> Table:
    seats = tuple(other for other in table.seats if other != seat)
    return replace(table, seats=seats, places=table.places or table.names)


def _most_seats(table: Table) -> int:
    return settings.player_counts(table.plugin, table.options)[-1]


def _place_for_a_newcomer(table: Table, places: Sequence[str]) -> int:
    """The first empty place that is kept for nobody, else a new one, else one that was kept."""
    empty = [place for place, name in enumerate(places) if name not in table.names]
    unkept = [place for place in empty if not _is_kept(table, places, place)]
    new = [len(places)] if len(places) < _most_seats(table) else []
    return (unkept or new or empty)[0]


def _is_kept(table: Table, places: Sequence[str], place: int) -> bool:
    """Does it hold the skill or handicap of someone, who may come back for it?"""
    given = table.options | table.wishes
    return bool(places[place] and settings.own_values(table.plugin, given, place))
