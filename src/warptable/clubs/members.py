"""Who is in a club: asking to join, and the host's adding, renaming, merging and removing."""

import time
from collections import Counter
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from warptable.clubs import storage
from warptable.clubs.model import MOST_MEMBERS, MOST_REQUESTS, Club, Member, Request
from warptable.engine.capabilities.roster import seat_called
from warptable.engine.names import read_name, read_new_name
from warptable.engine.wording import quote
from warptable.tables.errors import StaleError, TableError
from warptable.tables.line_up import must_be_a_colour
from warptable.tables.model import COLOURS
from warptable.tables.transaction import Transaction, browser_key


def ask(db: Transaction, club: Club, browser: str, name: str, *, is_a_guest: bool = False) -> Club:
    """A phone gives a name. A member's name asks for this phone to be known as theirs."""
    if known := club.member_at(browser):
        raise TableError(f"You are in this club already, as {known.name}.")
    key, member = browser_key(browser), club.member_called(read_name(name))
    others = [each for each in club.waiting if each.phone != key]
    if member and is_a_guest:
        raise TableError(f"A member is called {member.name}. If that is you, ask to join.")
    name = member.name if member else read_new_name(name, _names(club))
    if seat_called([each.name for each in others], name) is not None:
        raise TableError(f"Someone called {quote(name)} is waiting already.")
    if len(others) >= MOST_REQUESTS:
        raise TableError(f"{MOST_REQUESTS} people are waiting for the host already.")
    request = Request(name, key, time.time(), is_a_guest)
    return storage.save(db, replace(club, requests=(*others, request)))


def stop_asking(db: Transaction, club: Club, browser: str) -> Club:
    return storage.save(db, _without_request(club, browser_key(browser)))


def answer(db: Transaction, club: Club, name: str, *, let_in: bool) -> Club:
    """The host's one tap."""
    request = next((each for each in club.waiting if each.name == name), None)
    if not request:
        raise StaleError(f"Nobody called {quote(name)} is waiting to join.")
    club = _without_request(club, request.phone)
    if let_in:
        club = with_everyone(db, club, [name])
        member = club.member_called(name)
        assert member
        club = _with_changed(club, replace(member, phones=(*member.phones, request.phone)))
    return storage.save(db, club)


def add(db: Transaction, club: Club, name: str) -> Club:
    """Games that were played under this name by a guest, or by one who was removed, are theirs."""
    if len(club.members) >= MOST_MEMBERS:
        raise TableError(f"A club has {MOST_MEMBERS} members at most.")
    worn = Counter(member.colour for member in club.members)
    colour = min(COLOURS, key=lambda each: worn[each])
    member = Member(club.last_id + 1, read_new_name(name, _names(club)), colour)
    club = replace(club, members=(*club.members, member), last_id=member.id)
    return claim_games(db, club, member.name, member.id)


def with_everyone(db: Transaction, club: Club, names: Iterable[str]) -> Club:
    """Add those of these people who are not members yet."""
    for name in names:
        if not club.member_called(name):
            club = add(db, club, name)
    return club


def change(db: Transaction, club: Club, member_id: object, name: str, colour: str) -> Club:
    member = club.member(member_id)
    must_be_a_colour(colour)
    name = read_new_name(name, (each.name for each in club.members if each != member))
    return storage.save(db, _with_changed(club, replace(member, name=name, colour=colour)))


def merge(db: Transaction, club: Club, member_id: object, into_id: object) -> Club:
    """One person has been two members. The second keeps their name, and takes the first's games."""
    gone, kept = club.member(member_id), club.member(into_id)
    if gone == kept:
        raise TableError("Choose two different members to merge.")
    _relink(db, club, lambda _, linked: linked == gone.id, kept.id)
    club = _with_changed(club, replace(kept, phones=(*kept.phones, *gone.phones)))
    return remove(db, club, gone.id)


def claim_games(db: Transaction, club: Club, guest: str, member_id: object) -> Club:
    """Give a member the games that were played under a guest's name."""
    member, ids = club.member(member_id), {each.id for each in club.members}

    def is_the_guests(name: str, linked: int) -> bool:
        return linked not in ids and seat_called([name], guest) is not None

    _relink(db, club, is_the_guests, member.id)
    return storage.save(db, club)


def remove(db: Transaction, club: Club, member_id: object) -> Club:
    """Their games stay, and so do the ratings that others won from them."""
    gone = club.member(member_id)
    return storage.save(db, replace(club, members=tuple(m for m in club.members if m != gone)))


def forget_phones(db: Transaction, club: Club, member_id: object) -> Club:
    """They lose their seats too, or the next game would seat them as it does tonight's guests."""
    member = club.member(member_id)
    storage.take_tokens(db, club.code, set(member.phones).difference(club.hosts))
    return storage.save(db, _with_changed(club, replace(member, phones=())))


def _relink(db: Transaction, club: Club, is_meant: Callable[[str, int], bool], to: int) -> None:
    for code, links in storage.all_links(db, club.code).items():
        if meant := [name for name, linked in links.items() if is_meant(name, linked)]:
            storage.link(db, club.code, code, {**links, **dict.fromkeys(meant, to)})


def _names(club: Club) -> list[str]:
    return [member.name for member in club.members]


def _with_changed(club: Club, member: Member) -> Club:
    return replace(club, members=tuple(member if m.id == member.id else m for m in club.members))


def _without_request(club: Club, phone: str) -> Club:
    return replace(club, requests=tuple(each for each in club.waiting if each.phone != phone))
