"""A club's life: founding it, its host, its cups and seasons, and closing it.

These take the club as it was loaded in the same transaction. The caller has checked who is asking.
"""

import time

from msgspec.structs import replace

from warptable.clubs import storage
from warptable.clubs.model import MOST_CUPS, MOST_GAMES_IN_A_CUP, MOST_SEASONS, Club, Cup, Season
from warptable.engine.errors import SetupError
from warptable.engine.names import read_name
from warptable.engine.wording import quote
from warptable.tables import presets
from warptable.tables.errors import NotAllowedError, StaleError, TableError
from warptable.tables.tokens import holds, new_token
from warptable.tables.transaction import Transaction, browser_key


def found(db: Transaction, name: object, browser: str = "") -> Club:
    name, hosts = read_name(name, "club's name"), (browser_key(browser),) if browser else ()
    club = Club(code=storage.unused_code(db), name=name, token=new_token(), hosts=hosts)
    return storage.save(db, club)


def redeem(db: Transaction, club: Club, browser: str, token: str) -> Club:
    """Follow the host link, which makes a browser the host of the club and of all its tables."""
    if not holds([token], club.token):
        raise NotAllowedError("That link is incomplete. Ask the club's host for it again.")
    storage.give_every_host_token(db, club.code, browser)
    hosts = dict.fromkeys((*club.hosts, browser_key(browser)))
    return storage.save(db, replace(club, hosts=tuple(hosts)))


def rename(db: Transaction, club: Club, name: str) -> Club:
    return storage.save(db, replace(club, name=read_name(name, "club's name")))


def delete(db: Transaction, club: Club) -> None:
    """Its tables stay, as ordinary ones."""
    presets.forget_a_clubs(db, club.code)
    storage.erase(db, club.code)


def begin_cup(db: Transaction, club: Club, name: str, games: object) -> Club:
    """Any cup that is under way ends with the games that it has."""
    if not isinstance(games, int) or not 2 <= games <= MOST_GAMES_IN_A_CUP:
        raise SetupError(f"A cup has from 2 to {MOST_GAMES_IN_A_CUP} games, not {quote(games)}.")
    if len(club.cups) >= MOST_CUPS:
        raise TableError(f"A club has {MOST_CUPS:,} cups at most.")
    name = read_name(name.strip() or f"Cup {len(club.cups) + 1}", "cup's name")
    return storage.save(db, replace(club, cups=(*club.cups, Cup(name, games, time.time()))))


def end_cup(db: Transaction, club: Club, games_played: int) -> Club:
    """Cut the last cup short. One that has had no game is called off."""
    if not club.cups:
        raise StaleError("There is no cup to end.")
    *earlier, last = club.cups
    shorter = [replace(last, games=games_played)] if games_played else []
    return storage.save(db, replace(club, cups=(*earlier, *shorter)))


def close_season(db: Transaction, club: Club, name: str) -> Club:
    if len(club.seasons) >= MOST_SEASONS:
        raise TableError(f"A club has {MOST_SEASONS} seasons at most.")
    name = read_name(name.strip() or f"Season {len(club.seasons) + 1}", "season's name")
    return storage.save(db, replace(club, seasons=(*club.seasons, Season(name, time.time()))))


def reopen_season(db: Transaction, club: Club, number: object) -> Club:
    """Take back the closing of the last season. It is named, so a second press takes no more."""
    if number != len(club.seasons) or not club.seasons:
        raise StaleError("Only the last season to close can be reopened.")
    return storage.save(db, replace(club, seasons=club.seasons[:-1]))
