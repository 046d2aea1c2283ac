"""Who plays which seat: phones, the host's screen and bots, and the host's say over them."""

from collections.abc import Collection

from msgspec.structs import replace

from warptable.engine.wording import quote
from warptable.tables.errors import NotAllowedError, TableError
from warptable.tables.hosting import hosted
from warptable.tables.line_up import must_have_bot, without_seat
from warptable.tables.model import Seat, Table
from warptable.tables.tokens import Actor, holds, new_token
from warptable.tables.transaction import Transaction

# Seats are named, never numbered: in a lobby the numbers shift as people come and go.


def claim(db: Transaction, code: str, browser: str, name: str) -> Table:
    """Take a seat that the host has freed."""
    table = db.table(code)
    must_be_seatless(db, table, browser)
    seat = named_seat(table, name)
    if seat.holder != "free":
        raise TableError(f"{seat.name}'s seat is taken.")
    return reseat(db, table, on_phone(db, table, seat, browser))


def redeem(db: Transaction, code: str, browser: str, token: str) -> Table:
    """Follow a host link, or the link that hands a seat over. The second kind works once."""
    table = db.table(code)
    if holds([token], table.host_token):
        db.give_token(browser, code, token)
        return db.save(table)
    for seat in table.seats:
        if seat.holder == "invited" and holds([token], seat.token):
            must_be_seatless(db, table, browser)
            return reseat(db, table, on_phone(db, table, seat, browser))
    raise NotAllowedError("That link is incomplete, or has been used. Ask the host for a new one.")


def give_up(db: Transaction, code: str, tokens: Collection[str]) -> Table:
    """Give up a seat. In the lobby it goes; in a game it waits for someone else."""
    table = db.table(code)
    number = Actor.at(table, tokens).seat
    if number is None:
        raise TableError("You have no seat at this table.")
    seat = table.seats[number]
    if table.in_lobby:
        return db.save(without_seat(table, seat))
    return reseat(db, table, Seat(seat.name, seat.colour, "free"))


def remove(db: Transaction, code: str, tokens: Collection[str], name: str) -> Table:
    """Take a seat out of the lobby."""
    table = hosted(db, code, tokens)
    if not table.in_lobby:
        raise TableError("The game has started, so the seat stays. Free it, or have them leave.")
    return db.save(without_seat(table, named_seat(table, name)))


def hand_over(db: Transaction, code: str, tokens: Collection[str], name: str, to: str) -> Table:
    """Give a seat to the "host", anyone ("free"), whoever gets a link ("invited"), or a bot.

    A bot only minds a phone's seat, which the phone can take back.
    """
    table = hosted(db, code, tokens)
    was = named_seat(table, name)
    seat = Seat(was.name, was.colour)
    if to == "free":
        seat = replace(seat, holder="free")
    elif to == "invited":
        seat = replace(seat, holder="invited", token=new_token())
    elif to != "host":
        seat = _with_bot(table, was, to)
    return reseat(db, table, seat)


def let_a_bot_mind(db: Transaction, code: str, tokens: Collection[str], name: str) -> Table:
    """Have the strongest bot play a seat until its player is back."""
    table = db.table(code)
    seat = own_seat(table, tokens, name)
    if not (bots := table.plugin.bots):
        raise TableError(f"{table.plugin.title} has no bots.")
    minded = _with_bot(table, seat, bots.strongest)
    is_a_persons = seat.holder != "bot" or seat.is_bot_standing_in
    return reseat(db, table, replace(minded, is_bot_standing_in=is_a_persons))


def set_autoplay(db: Transaction, code: str, tokens: Collection[str], name: str, on: bool) -> Table:
    table = db.table(code)
    return db.save(_with_changed(table, replace(own_seat(table, tokens, name), autoplay=on)))


def whereabouts(seat: Seat) -> str:
    """Who plays a seat, in words."""
    return {
        "host": "played from the host's screen",
        "phone": f"minded by the {seat.bot} bot" if seat.bot else "played from a phone",
        "bot": f"played by the {seat.bot} bot",
        "free": "free for anyone with the code",
        "invited": "being handed over",
    }[seat.holder]


def named_seat(table: Table, name: str) -> Seat:
    for seat in table.seats:
        if seat.name == name:
            return seat
    raise TableError(f"Nobody at this table is called {quote(name)}.")


def own_seat(table: Table, tokens: Collection[str], name: str) -> Seat:
    """The seat of this name, if these tokens are its own or the host's."""
    seat = named_seat(table, name)
    Actor.at(table, tokens).must_speak_for(table.seats.index(seat))
    return seat


def on_phone(db: Transaction, table: Table, seat: Seat, browser: str) -> Seat:
    """The seat with a new token, which this browser is given."""
    token = new_token()
    db.give_token(browser, table.code, token)
    return Seat(seat.name, seat.colour, "phone", token)


def must_be_seatless(db: Transaction, table: Table, browser: str) -> None:
    number = Actor.at(table, db.tokens(browser, table.code)).seat
    if number is not None:
        raise TableError(f"You already have a seat, as {table.seats[number].name}.")


def reseat(db: Transaction, table: Table, seat: Seat) -> Table:
    """Save a change to who plays a seat, and say so in the log."""
    if not table.in_lobby:
        db.add_notice(table, f"{seat.name}'s seat is {whereabouts(seat)}.")
    return db.save(_with_changed(table, seat))


def _with_changed(table: Table, seat: Seat) -> Table:
    return table.but(seats=tuple(seat if each.name == seat.name else each for each in table.seats))


def _with_bot(table: Table, seat: Seat, bot: str) -> Seat:
    bots = table.plugin.bots
    must_have_bot(table.plugin, bot, bots.by_name if bots else ())
    if seat.holder == "phone":
        return replace(seat, bot=bot)
    return Seat(seat.name, seat.colour, "bot", bot=bot)
