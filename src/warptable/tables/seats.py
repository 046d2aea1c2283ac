"""Who plays which seat: joining, leaving, and the host's say over both."""

from collections.abc import Collection

from msgspec.structs import replace

from warptable.engine.names import read_players
from warptable.engine.wording import quote, suggestion
from warptable.tables.errors import NotAllowedError, TableError
from warptable.tables.hosting import hosted
from warptable.tables.line_up import bot_name, must_have_bot
from warptable.tables.model import COLOURS, Seat, Table
from warptable.tables.tokens import Actor, holds, new_token
from warptable.tables.transaction import Transaction

# Seats are named, never numbered: in a lobby the numbers shift as people come and go.


def join(db: Transaction, code: str, browser: str, name: str, colour: str = "") -> Table:
    """Take a new seat while there is room, or the one that is waiting under this name."""
    table = db.table(code)
    _must_be_seatless(db, table, browser)
    for waiting in table.seats:
        if waiting.holder == "free" and waiting.name.casefold() == name.strip().casefold():
            return claim(db, code, browser, waiting.name)
    seat = _new_seat(table, name, colour)
    return db.save(replace(table, seats=(*table.seats, _on_phone(db, table, seat, browser))))


def claim(db: Transaction, code: str, browser: str, name: str) -> Table:
    """Take a seat that the host has freed."""
    table = db.table(code)
    _must_be_seatless(db, table, browser)
    seat = _seat_called(table, name)
    if seat.holder != "free":
        raise TableError(f"{seat.name}'s seat is taken.")
    return _reseat(db, table, _on_phone(db, table, seat, browser))


def redeem(db: Transaction, code: str, browser: str, token: str) -> Table:
    """Follow a host link, or the link that hands a seat over. The second kind works once."""
    table = db.table(code)
    if holds([token], table.host_token):
        db.give_token(browser, code, token)
        return db.save(table)
    for seat in table.seats:
        if seat.holder == "invited" and holds([token], seat.token):
            _must_be_seatless(db, table, browser)
            return _reseat(db, table, _on_phone(db, table, seat, browser))
    raise NotAllowedError("That link is incomplete, or has been used. Ask the host for a new one.")


def leave(db: Transaction, code: str, tokens: Collection[str]) -> Table:
    """Give up a seat. In the lobby it goes; in a game it waits for someone else."""
    table = db.table(code)
    number = Actor.at(table, tokens).seat
    if number is None:
        raise TableError("You have no seat at this table.")
    seat = table.seats[number]
    if table.in_lobby:
        return _without(db, table, seat)
    return _reseat(db, table, Seat(seat.name, seat.colour, "free"))


def add(db: Transaction, code: str, tokens: Collection[str], name: str, bot: str = "") -> Table:
    """Seat someone who plays from the host's screen, or a bot."""
    table = hosted(db, code, tokens)
    if bot:
        seat = _as_bot(table, _new_seat(table, name or bot_name(bot, table.names)), bot)
    else:
        seat = _new_seat(table, name)
    return db.save(replace(table, seats=(*table.seats, seat)))


def remove(db: Transaction, code: str, tokens: Collection[str], name: str) -> Table:
    table = hosted(db, code, tokens)
    if not table.in_lobby:
        raise TableError("The game has started, so its seats are fixed. Free the seat instead.")
    return _without(db, table, _seat_called(table, name))


def hand_over(db: Transaction, code: str, tokens: Collection[str], name: str, to: str) -> Table:
    """Give a seat to the "host", a bot, anyone ("free") or whoever gets a link ("invited")."""
    table = hosted(db, code, tokens)
    was = _seat_called(table, name)
    seat = Seat(was.name, was.colour)
    if to == "free":
        seat = replace(seat, holder="free")
    elif to == "invited":
        seat = replace(seat, holder="invited", token=new_token())
    elif to != "host":
        seat = _as_bot(table, seat, to)
    return _reseat(db, table, seat)


def leave_chores(db: Transaction, code: str, tokens: Collection[str], name: str, on: bool) -> Table:
    table = db.table(code)
    seat, actor = _seat_called(table, name), Actor.at(table, tokens)
    if actor.seat != table.seats.index(seat):
        actor.must_be_host()
    seats = (replace(seat, leaves_chores=on) if each == seat else each for each in table.seats)
    return db.save(replace(table, seats=tuple(seats)))


def has_room(table: Table) -> bool:
    is_open = table.in_lobby or table.game_type.has_game_master
    return is_open and len(table.seats) + 1 < table.player_counts.stop


def _new_seat(table: Table, name: str, colour: str = "") -> Seat:
    if not has_room(table):
        why = (
            "Every seat is taken"
            if table.in_lobby or table.game_type.has_game_master
            else "The game has started"
        )
        raise TableError(f"{why}, but anyone may watch.")
    spare = [c for c in COLOURS if all(seat.colour != c for seat in table.seats)]
    if colour and colour not in spare:
        raise TableError(f"The colour {quote(colour)} is not free. {suggestion(None, spare)}")
    return Seat(read_players([*table.names, name])[-1], colour or spare[0])


def _on_phone(db: Transaction, table: Table, seat: Seat, browser: str) -> Seat:
    token = new_token()
    db.give_token(browser, table.code, token)
    return Seat(seat.name, seat.colour, "phone", token)


def _as_bot(table: Table, seat: Seat, bot: str) -> Seat:
    must_have_bot(table.game_type, bot)
    return replace(seat, holder="bot", bot=bot)


def _seat_called(table: Table, name: str) -> Seat:
    for seat in table.seats:
        if seat.name == name:
            return seat
    raise TableError(f"Nobody at this table is called {quote(name)}.")


def _must_be_seatless(db: Transaction, table: Table, browser: str) -> None:
    number = Actor.at(table, db.tokens(browser, table.code)).seat
    if number is not None:
        raise TableError(f"You already have a seat, as {table.seats[number].name}.")


def _without(db: Transaction, table: Table, seat: Seat) -> Table:
    return db.save(replace(table, seats=tuple(other for other in table.seats if other != seat)))


def _reseat(db: Transaction, table: Table, seat: Seat) -> Table:
    seats = tuple(seat if other.name == seat.name else other for other in table.seats)
    if not table.in_lobby:
        db.add_notice(table, f"{seat.name}'s seat is {seat.whereabouts}.")
    return db.save(replace(table, seats=seats))
