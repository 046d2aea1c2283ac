"""What one viewer is shown. Nothing about a table reaches a page except through here."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, Literal, TypeAlias

from markupsafe import Markup
from msgspec import Struct, field

from warptable.clubs.model import Applicant, Club
from warptable.engine.errors import WarptableError
from warptable.tables.model import COLOURS, Table
from warptable.tables.reported_results import reporters_token
from warptable.tables.tokens import Actor
from warptable.tables.transaction import Transaction
from warptable.tables.undo import steps_to_undo
from warptable.web.addresses import Network
from warptable.web.consoles import ConsoleView
from warptable.web.snapshot import Snapshot
from warptable.web.templating import render

View: TypeAlias = Literal["own", "tv", "overlay"]
"""Which page was asked for. "own" is the host's screen for the host, and a phone for the rest."""

_BOARD = ("pieces", "scorecard", "standings", "chances", "finale")
_RESULTS = ("result-offer", "result-menu")
_NOT_BESIDE_OWN_REGIONS = (*_BOARD, *_RESULTS, "console")
_PLAY = ("status", "log", *_BOARD)
_HAND = ("controls", "undo", "manage", "console", *_RESULTS)
REGIONS = {
    "lobby-host": ("title", "invite", "line-up", "address", "no-phone-yet", "manage"),
    "lobby-tv": ("title", "invite", "roster"),
    "lobby-phone": ("title", "roster", "join", "manage"),
    "lobby-overlay": ("roster",),
    "play-host": (*_PLAY, *_HAND, "title", "invite", "door", "people-tools", "seats", "address"),
    "play-tv": (*_PLAY, "title", "invite", "arrivals", "console"),
    "play-phone": (*_PLAY, *_HAND, "title", "join"),
    "play-overlay": ("status", "standings"),
}
# These show nothing of the game, so an answer leaves them as they were.
STATIC_REGIONS = frozenset(
    (
        "title",
        "invite",
        "door",
        "arrivals",
        "people-tools",
        "seats",
        "address",
        "manage",
        "join",
        "result-menu",
        "console",
    )
)
# These are rendered from the snapshot alone, so they cannot leak anyone's token.
SHARED_REGIONS = frozenset((*_PLAY, "title", "invite", "roster", "arrivals"))
_FLAG = re.compile(r' data-flag="([a-z-]+)"')


@lru_cache(maxsize=128)
def _flags_in(html: str) -> list[str]:
    """Most regions are the same on all of a table's screens."""
    return _FLAG.findall(html)


class HostKeys(Struct, frozen=True):
    """The tokens that the host's screen hands out as links."""

    hand_overs: dict[str, str | None]
    reporter: str

    @classmethod
    def of(cls, table: Table) -> "HostKeys":
        invited = {seat.name: seat.token for seat in table.seats if seat.holder == "invited"}
        return cls(invited, reporters_token(table))


class TablesClub(Struct, frozen=True):
    """The club that a table is in, as one browser stands to it."""

    code: str
    name: str
    is_its_host: bool
    own_name: str
    own_colour: str
    applicants: tuple[Applicant, ...]

    @classmethod
    def of(cls, club: Club | None, browser: str) -> "TablesClub | None":
        if not club:
            return None
        member, asked = club.member_at(browser), club.request_from(browser)
        own = (member.name, member.colour) if member else (asked.name if asked else "", "")
        is_host = club.is_hosted_by(browser)
        return cls(club.code, club.name, is_host, *own, club.applicants if is_host else ())


class Place(Struct, frozen=True):
    """What a screen needs to know that is not in its table."""

    is_host_computer: bool = False
    has_had_a_phone: bool = False
    """Has a guest on another device had this table open?"""
    lead: str = ""
    """Where everyone from this table is now, as `clubs.playing.lead` gives it."""
    club: TablesClub | None = None
    console: ConsoleView = field(default_factory=ConsoleView)


def actor_at(db: Transaction, table: Table, view: View, browser: str) -> Actor:
    """Who is at this screen. A TV is nobody's, even in the host's browser."""
    return Actor.at(table, db.tokens(browser, table.code)) if view == "own" else Actor()


class Screen:
    def __init__(
        self,
        db: Transaction,
        table: Table,
        snapshot: Snapshot,
        network: Network,
        view: View,
        actor: Actor,
        before: "Screen | None" = None,
        place: Place = Place(),  # noqa: B008 (it is frozen)
    ):
        self.snapshot, self.actor, self._network = snapshot, actor, network
        self.role = view if view != "own" else "host" if actor.is_host else "phone"
        self.layout = f"{'lobby' if table.in_lobby else 'play'}-{self.role}"
        self._own_regions: tuple[str, ...] = ()
        if not table.in_lobby:
            self._own_regions = snapshot.presenter.own_regions.get(self.role, ())
        self._own_seats = [n for n in actor.seats(table) if n < len(snapshot.table.seats)]
        self._keys = HostKeys.of(table) if actor.is_host else None
        self._later_answers = self._count_later_answers(db, table)
        self.place, self._club_code = place, place.club and place.club.code
        self._static_parts: object = (
            snapshot.table.static_parts,
            snapshot.live,
            actor,
            self._keys,
            place,
            network.lan,
        )
        self._inputs = self._region_inputs()
        self._kept: dict[str, str] = {}
        if before and before._static_parts == self._static_parts:
            self._kept = {n: html for n, html in before.regions.items() if n in STATIC_REGIONS}
            self._kept |= {
                name: before.regions[name]
                for name, inputs in self._inputs.items()
                if name in before.regions and before._inputs.get(name) == inputs
            }

    @property
    def is_asked(self) -> bool:
        """Is it this player's own turn?"""
        prompt = self.snapshot.prompt
        is_theirs = prompt and self.actor.seat is not None and prompt.seat == self.actor.seat
        return bool(is_theirs) and not self.snapshot.table.is_held_up

    @cached_property
    def regions(self) -> dict[str, str]:
        names = REGIONS[self.layout]
        if own := self._own_regions:
            names = (*(name for name in names if name not in _NOT_BESIDE_OWN_REGIONS), *own)
        return {name: self._region(name) for name in names}

    @property
    def classes(self) -> str:
        """The screen's CSS classes: `has-NAME` for each `data-flag="NAME"` in its regions.

        They let a layout depend on what a region holds, in browsers that have no `:has()`.
        """
        flags = {flag for html in self.regions.values() for flag in _flags_in(html)}
        return " ".join(["screen", *(f"has-{flag}" for flag in sorted(flags))])

    def html(self) -> Markup:
        regions = {name: Markup(html) for name, html in self.regions.items()}
        stage = "overlay" if self.role == "overlay" else self.layout.partition("-")[0]
        folder = self.snapshot.table.plugin.id if self._own_regions else "screens"
        return render(f"{folder}/{stage}.html", regions=regions, **self._own_context())

    def render(self, template: str, **more: Any) -> Markup:
        """Any template, with all that this viewer's regions are given."""
        return render(template, **self._own_context() | more)

    def _region(self, name: str) -> str:
        if name in self._kept:
            return self._kept[name]
        if name in _RESULTS and (not self.snapshot.table.results or self.actor.only_watches):
            return ""
        if name == "result-offer" and not self.snapshot.table.waiting_line:
            return ""
        folder = f"{self.snapshot.table.plugin.id}/" if name in self._own_regions else ""
        template = f"{folder}regions/{name}.html"
        if name in SHARED_REGIONS:
            return self._shared((name, self._club_code), template, self._shared_context)
        if name == "undo":
            alike = name, self.actor.is_host, self.actor.only_watches, self._later_answers
            return self._shared(alike, template, self._own_context)
        return str(render(template, **self._own_context()))

    def _shared(self, key: object, template: str, context: Callable[[], dict[str, Any]]) -> str:
        if key not in self.snapshot.rendered:
            self.snapshot.rendered[key] = str(render(template, **context()))
        return self.snapshot.rendered[key]

    def _region_inputs(self) -> dict[str, object]:
        snapshot = self.snapshot
        if not self._own_regions or not snapshot.live:
            return {}
        inputs = snapshot.presenter.region_inputs(snapshot.position.state)
        return {name: (each, snapshot.pictures) for name, each in inputs.items()}

    def _shared_context(self) -> dict[str, Any]:
        snapshot, table = self.snapshot, self.snapshot.table
        context = {
            "snapshot": snapshot,
            "table": table,
            "game": table.plugin,
            "seats": table.seats,
            "door": table.door,
            "network": self._network,
            "club_code": self._club_code,
        }
        if table.in_lobby:
            return context
        playing = {"presenter": snapshot.presenter, "state": snapshot.position.state}
        return {**context, **playing, "prompt": snapshot.prompt}

    def _own_context(self) -> dict[str, Any]:
        return self._shared_context() | {
            "actor": self.actor,
            "role": self.role,
            "place": self.place,
            "own_seats": self._own_seats,
            "keys": self._keys,
            "later_answers": self._later_answers,
            "colours": COLOURS,
        }

    def _count_later_answers(self, db: Transaction, table: Table) -> int | None:
        """How many answers by others an undo would take with it. None if there can be no undo."""
        if self.actor.only_watches or table.in_lobby or not self.snapshot.live:
            return None
        try:
            steps = steps_to_undo(table, self.snapshot.log.back(db, table), self.actor)
        except WarptableError:
            return None
        return sum(step.by_a_person for step in steps[1:])
