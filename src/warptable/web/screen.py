"""What one viewer is shown. Nothing about a table reaches a page except through here."""

from functools import cached_property
from typing import Any, Literal, TypeAlias

from markupsafe import Markup

from warptable.engine.errors import WarptableError
from warptable.tables import seats
from warptable.tables.model import COLOURS, Step, Table
from warptable.tables.tokens import Actor
from warptable.tables.transaction import Transaction
from warptable.tables.undo import steps_to_undo
from warptable.web.addresses import Network
from warptable.web.snapshot import Snapshot
from warptable.web.templating import render

View: TypeAlias = Literal["own", "tv", "overlay"]
"""Which page was asked for. "own" is the host's screen for the host, and a phone for the rest."""

_BOARD = ("pieces", "scorecard", "standings", "chances", "finale")
_REPLAYS = ("offer", "replays")
_PLAY = ("status", "log", *_BOARD)
REGIONS = {
    "lobby-host": ("title", "invite", "line-up", "address", "manage"),
    "lobby-tv": ("title", "invite", "roster"),
    "lobby-phone": ("title", "roster", "join", "manage"),
    "lobby-overlay": ("roster",),
    "play-host": (
        *_PLAY,
        *_REPLAYS,
        "title",
        "controls",
        "undo",
        "invite",
        "seats",
        "address",
        "manage",
    ),
    "play-tv": (*_PLAY, "title", "invite"),
    "play-phone": (*_PLAY, *_REPLAYS, "title", "controls", "undo", "join", "manage"),
    "play-overlay": ("status", "standings"),
}
# These show nothing of the game, so an answer leaves them as they were.
STATIC_REGIONS = frozenset(("title", "invite", "seats", "address", "manage", "join", "replays"))
# These are rendered from the snapshot alone, so they cannot leak anyone's token.
SHARED_REGIONS = frozenset((*_PLAY, "title", "invite", "roster"))


def actor_at(db: Transaction, table: Table, view: View, browser: str) -> Actor:
    """A TV is nobody's, even in the host's browser."""
    return Actor.at(table, db.tokens(browser, table.code)) if view == "own" else Actor()


class Screen:
    def __init__(
        self,
        db: Transaction,
        snapshot: Snapshot,
        network: Network,
        view: View,
        actor: Actor,
        before: "Screen | None" = None,
    ):
        self.snapshot = snapshot
        self._network = network
        table = snapshot.table
        self.actor = actor
        self.role = view if view != "own" else "host" if self.actor.is_host else "phone"
        self.layout = f"{'lobby' if table.in_lobby else 'play'}-{self.role}"
        self._undoable = self._find_undoable(db)
        self._kept: dict[str, str] = {}
        if before and (before.snapshot.table.static_parts, before.actor) == (
            table.static_parts,
            actor,
        ):
            self._kept = {
                name: html for name, html in before.regions.items() if name in STATIC_REGIONS
            }

    @property
    def is_asked(self) -> bool:
        """Is it this player's own turn?"""
        prompt = self.snapshot.prompt
        return bool(prompt and self.actor.seat is not None and prompt.seat == self.actor.seat)

    @cached_property
    def regions(self) -> dict[str, str]:
        names = REGIONS[self.layout]
        if own := self._own_regions:
            names = (*(name for name in names if name not in _BOARD + _REPLAYS), *own)
        return {name: self._region(name) for name in names}

    @property
    def _own_regions(self) -> tuple[str, ...]:
        return (
            ()
            if self.snapshot.table.in_lobby
            else self.snapshot.presenter.own_regions.get(self.role, ())
        )

    def html(self) -> Markup:
        regions = {name: Markup(html) for name, html in self.regions.items()}
        stage = "overlay" if self.role == "overlay" else self.layout.partition("-")[0]
        folder = self.snapshot.table.game_id if self._own_regions else "screens"
        return render(f"{folder}/{stage}.html", regions=regions, **self._own_context())

    def _region(self, name: str) -> str:
        if name in self._kept:
            return self._kept[name]
        if name == "offer" and not self.snapshot.table.offers:
            return ""
        folder = f"{self.snapshot.table.game_id}/" if name in self._own_regions else ""
        template = f"{folder}regions/{name}.html"
        if name not in SHARED_REGIONS:
            return str(render(template, **self._own_context()))
        if name not in self.snapshot.rendered:
            self.snapshot.rendered[name] = str(render(template, **self._shared_context()))
        return self.snapshot.rendered[name]

    def _shared_context(self) -> dict[str, Any]:
        snapshot, table = self.snapshot, self.snapshot.table
        context = {
            "snapshot": snapshot,
            "table": table,
            "game": table.game_type,
            "seats": table.seats,
            "has_room": seats.has_room(table),
            "network": self._network,
        }
        if table.in_lobby:
            return context
        playing = {"presenter": snapshot.presenter, "state": snapshot.position.state}
        return {**context, **playing, "prompt": snapshot.prompt}

    def _own_context(self) -> dict[str, Any]:
        own = {"actor": self.actor, "role": self.role, "undoable": self._undoable}
        return {**self._shared_context(), **own, "colours": COLOURS}

    def _find_undoable(self, db: Transaction) -> list[Step]:
        if self.actor.only_watches or self.snapshot.table.in_lobby or not self.snapshot.live:
            return []
        try:
            return steps_to_undo(db, self.snapshot.table, self.actor)
        except WarptableError:
            return []
