"""What is stored for a club. These are saved by field name: add fields, with defaults, only."""

import time
from collections.abc import Collection

from msgspec import Struct

from warptable.engine.capabilities.roster import seat_called
from warptable.tables.errors import NoSuchTableError, NotAllowedError, StaleError
from warptable.tables.tokens import holds
from warptable.tables.transaction import browser_key

CODE_LENGTH = 6
"""One more than a table's, so that a typed code tells which it is."""
SECONDS_BETWEEN_NIGHTS = 6 * 3600
MOST_MEMBERS, MOST_REQUESTS, MOST_TABLES = 100, 16, 5000
MOST_CUPS, MOST_SEASONS, MOST_GAMES_IN_A_CUP = 2000, 100, 12
GUEST = 0
"""In place of a member's id."""


class NoSuchClubError(NoSuchTableError):
    pass


class Member(Struct, frozen=True):
    id: int
    name: str
    colour: str
    phones: tuple[str, ...] = ()
    """The keys of the browsers that are known to be theirs."""


class Request(Struct, frozen=True):
    """A phone that has asked to join, to be known as a member, or to be tonight's guest."""

    name: str
    phone: str
    at: float
    is_a_guest: bool = False


class Applicant(Struct, frozen=True):
    """A request as the host is shown it. It is not stored."""

    name: str
    has_a_phone_already: bool


class Cup(Struct, frozen=True):
    """The next so many games of one night."""

    name: str
    games: int
    began: float


class Season(Struct, frozen=True):
    """One that is over. It has the games that ended since the one before it closed."""

    name: str
    closed: float


class Club(Struct, frozen=True, kw_only=True):
    code: str
    name: str
    token: str
    hosts: tuple[str, ...] = ()
    """The keys of the browsers that hold its token."""
    members: tuple[Member, ...] = ()
    last_id: int = 0
    """A removed member's id is never used again."""
    requests: tuple[Request, ...] = ()
    cups: tuple[Cup, ...] = ()
    seasons: tuple[Season, ...] = ()
    set_aside: float = 0
    """The last call to a table that the host has since left for the club's own page."""
    updated: float = 0

    @property
    def waiting(self) -> tuple[Request, ...]:
        """Tonight's requests. Older ones have lapsed."""
        since = time.time() - 2 * SECONDS_BETWEEN_NIGHTS
        return tuple(each for each in self.requests if each.at > since)

    @property
    def applicants(self) -> tuple[Applicant, ...]:
        """Those who are waiting for the host's yes. A guest needs none."""
        return tuple(
            Applicant(each.name, bool((known := self.member_called(each.name)) and known.phones))
            for each in self.waiting
            if not each.is_a_guest
        )

    def member(self, member_id: object) -> Member:
        for member in self.members:
            if member.id == member_id:
                return member
        raise StaleError("That person is not a member. They may have been merged or removed.")

    def member_called(self, name: str) -> Member | None:
        number = seat_called([member.name for member in self.members], name)
        return None if number is None else self.members[number]

    def member_at(self, browser: str) -> Member | None:
        key = browser_key(browser)
        return next((member for member in self.members if key in member.phones), None)

    def request_from(self, browser: str) -> Request | None:
        key = browser_key(browser)
        return next((each for each in self.waiting if each.phone == key), None)

    def is_hosted_by(self, browser: str) -> bool:
        return browser_key(browser) in self.hosts

    def must_be_hosted_by(self, browser: str) -> None:
        if not self.is_hosted_by(browser):
            raise NotAllowedError("Only the club's host can do that.")

    def must_be_opened_by(self, tokens: Collection[str]) -> None:
        if not holds(tokens, self.token):
            raise NotAllowedError("That is not this club's token.")
