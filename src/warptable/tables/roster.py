"""Coming and going: newcomers at the door, leaving, coming back, and calling time."""

from collections.abc import Collection

from msgspec.structs import replace

from warptable.engine.capabilities.commands import Command
from warptable.engine.capabilities.roster import CALL_TIME, JOIN, LEAVE, Roster, seat_called
from warptable.engine.names import read_name
from warptable.engine.wording import quote
from warptable.tables import play, seats
from warptable.tables.errors import StaleError, TableError
from warptable.tables.hosting import hosted
from warptable.tables.line_up import bot_name, must_have_bot, new_seat, usual_holder, with_seat
from warptable.tables.model import Arrival, Seat, Table
from warptable.tables.tokens import holds, new_token
from warptable.tables.transaction import Transaction

MOST_ARRIVALS = 8


def join(db: Transaction, code: str, browser: str, name: str, colour: str = "") -> Table:
    """A phone gives a name. It takes a free seat of that name, or a new one, or asks the host."""
    table = db.table(code)
    seats.must_be_seatless(db, table, browser)
    number = seat_called(table.names, read_name(name))
    if number is not None and table.seats[number].holder == "free":
        return claim(db, code, browser, table.names[number])
    if table.in_lobby:
        seat = seats.on_phone(db, table, new_seat(table, name, colour), browser)
        return db.save(with_seat(table, seat))

    # Someone who has left may be back with another phone, but only the host can tell.
    is_back = number in table.attendance.away and not table.finished
    seat = table.seats[number] if is_back and number is not None else new_seat(table, name, colour)
    is_admitted = table.is_door_open and not is_back
    arrival = Arrival(seat.name, seat.colour, new_token(), "admitted" if is_admitted else "asking")
    table = _with_arrival(_without_own_arrival(table, db.tokens(browser, code)), arrival)
    db.give_token(browser, code, arrival.token)
    return play.seat_the_admitted(db, table, follow_up=True)


def claim(db: Transaction, code: str, browser: str, name: str) -> Table:
    """A phone takes a free seat, and stops asking for any other."""
    table = seats.claim(db, code, browser, name)
    return db.save(_without_own_arrival(table, db.tokens(browser, code)))


def stop_asking(db: Transaction, code: str, tokens: Collection[str]) -> Table:
    return db.save(_without_own_arrival(db.table(code), tokens))


def answer_the_door(
    db: Transaction, code: str, tokens: Collection[str], name: str, *, let_in: bool
) -> Table:
    """The host's one tap. One who is let in joins as soon as the rules allow."""
    table = hosted(db, code, tokens)
    if not any(each.name == name and each.status != "refused" for each in table.arrivals):
        raise StaleError(f"Nobody called {quote(name)} is waiting to join.")
    arrivals = (
        replace(each, status="admitted" if let_in else "refused") if each.name == name else each
        for each in table.arrivals
    )
    table = db.save(table.but(arrivals=tuple(arrivals)))
    roster = Roster.of(table.rules) if let_in and not table.finished else None
    if roster and not roster.why_not_yet(table.position.state):
        return _command(db, table, tokens, {"do": JOIN, "player": name})
    return table


def set_door(db: Transaction, code: str, tokens: Collection[str], *, is_open: bool) -> Table:
    """While the door is open, newcomers are in without asking. So are any who are waiting."""
    table = hosted(db, code, tokens)
    arrivals = (
        replace(each, status="admitted")
        if is_open and each.status == "asking" and each.name not in table.names
        else each
        for each in table.arrivals
    )
    table = table.but(is_door_open=is_open, arrivals=tuple(arrivals))
    return play.seat_the_admitted(db, table, follow_up=True)


def add(db: Transaction, code: str, tokens: Collection[str], name: str, bot: str = "") -> Table:
    """Seat someone who has no phone, or a bot. The name of one who has left brings them back."""
    table = hosted(db, code, tokens)
    if bot:
        must_have_bot(table.plugin, bot, table.plugin.opponents)
        name = name or bot_name(bot, table.names)
    if table.in_lobby:
        seat = new_seat(table, name)
        return db.save(with_seat(table, replace(seat, holder="bot", bot=bot) if bot else seat))
    if seat_called(table.names, read_name(name)) is None:
        name = new_seat(table, name).name
    table = _command(db, table, tokens, {"do": JOIN, "player": name})
    return seats.hand_over(db, code, tokens, name, bot) if bot else table


def leave(db: Transaction, code: str, tokens: Collection[str], name: str) -> Table:
    return _command(db, db.table(code), tokens, {"do": LEAVE, "player": name})


def come_back(db: Transaction, code: str, tokens: Collection[str], name: str) -> Table:
    """Take a seat back from the bot that minds it, and rejoin the game if its player had left."""
    table = db.table(code)
    seat = seats.own_seat(table, tokens, name)
    if seat.bot and table.names.index(name) not in table.attendance.away:
        return seats.reseat(db, table, _without_its_bot(table, seat))
    if seat.is_minded:
        table = seats.reseat(db, table, _without_its_bot(table, seat))
    return _command(db, table, tokens, {"do": JOIN, "player": name})


def call_time(db: Transaction, code: str, tokens: Collection[str]) -> Table:
    return _command(db, hosted(db, code, tokens), tokens, {"do": CALL_TIME})


def _command(db: Transaction, table: Table, tokens: Collection[str], command: Command) -> Table:
    return play.answer(db, table.code, tokens, table.seq, command, follow_up=True)


def _without_its_bot(table: Table, seat: Seat) -> Seat:
    holder = "phone" if seat.holder == "phone" else usual_holder(table.rules)
    return replace(seat, holder=holder, bot=None, is_bot_standing_in=False)


def _with_arrival(table: Table, arrival: Arrival) -> Table:
    """Those who were turned away make room, the oldest first."""
    waiting = [each.name for each in table.arrivals if each.status != "refused"]
    if seat_called(waiting, arrival.name) is not None:
        raise TableError(f"Someone called {quote(arrival.name)} is waiting already.")
    if len(waiting) >= MOST_ARRIVALS:
        raise TableError(f"{MOST_ARRIVALS} people are waiting for the host already.")
    others = [each for each in table.arrivals if each.name != arrival.name]
    if len(others) >= MOST_ARRIVALS:
        others.remove(next(each for each in others if each.status == "refused"))
    return table.but(arrivals=(*others, arrival))


def _without_own_arrival(table: Table, tokens: Collection[str]) -> Table:
    return table.but(arrivals=tuple(a for a in table.arrivals if not holds(tokens, a.token)))
