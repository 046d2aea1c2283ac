"""What one replay says. Names and connect codes are never read out of it."""

import math
import tomllib
from collections.abc import Mapping
from itertools import groupby
from typing import Annotated

from msgspec import Meta, Struct

from warptable.games.smash.rules import DATA
from warptable.games.smash.slippi.replay_file import Fighter, Replay, id_of, parse

UNREADABLE = "It cannot be read: it is not a replay of a whole match."
TIME, GAME, NO_CONTEST = 1, 2, 7
SUDDEN_DEATH_SCENE = (2, 3)

_CHARACTERS = tomllib.loads((DATA / "melee-characters.toml").read_text(encoding="utf-8"))
_NAMES: dict[int, str] = dict(enumerate(_CHARACTERS["names"]))
TILES: dict[str, str] = _CHARACTERS["tiles"]

Port = Annotated[int, Meta(ge=1, le=4)]
Ports = Annotated[tuple[Port, ...], Meta(max_length=4)]
Words = Annotated[str, Meta(max_length=200)]


class Reading(Struct, frozen=True, kw_only=True):
    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}$")]
    order: Ports | None = None
    """The ports, from first to last."""
    reason: Words | None = None
    """Why there is no order."""
    characters: dict[Port, Words] = {}
    is_a_time_out: bool = False
    is_sudden_death: bool = False
    ties: Annotated[tuple[Ports, ...], Meta(max_length=2)] = ()
    """Ports that share a place. They are side by side in `order`."""

    @property
    def places(self) -> list[tuple[int, ...]]:
        """The ports in each place, from first to last."""
        tie_of = {port: tie for tie in self.ties for port in tie}
        groups = groupby(self.order or (), key=lambda port: tie_of.get(port, port))
        return [tuple(ports) for _, ports in groups]

    @property
    def may_go_to_sudden_death(self) -> bool:
        return bool(self.order) and (self.is_a_time_out or len(self.places[0]) > 1)


def read_replay(saved: bytes) -> Reading:
    if (replay := parse(saved)) is None:
        return Reading(id=id_of(saved), reason=UNREADABLE)
    characters = {
        port: _NAMES.get(number, "someone else") for port, number in replay.start.characters.items()
    }
    if reason := _why_passed_over(replay):
        return Reading(id=replay.id, reason=reason, characters=characters)

    assert replay.end
    ranks = _ranks(replay, replay.end.placements or {}, replay.end.method)
    order = tuple(sorted(ranks, key=ranks.__getitem__))
    places = (tuple(ports) for _, ports in groupby(order, key=ranks.get))
    return Reading(
        id=replay.id,
        order=order,
        ties=tuple(ports for ports in places if len(ports) > 1),
        characters=characters,
        is_a_time_out=replay.end.method == TIME,
        is_sudden_death=replay.start.scene == SUDDEN_DEATH_SCENE,
    )


def _why_passed_over(replay: Replay) -> str:
    end = replay.end
    if replay.start.is_teams:
        return "It is a teams game."
    if end is None:
        return "It does not say how the match ended."
    if end.method == NO_CONTEST or end.was_quit:
        return "Someone quit the match."
    if end.placements is None:
        return (
            "It is too old to have placements. Slippi has recorded them since replay version 3.13."
        )
    if end.method not in (TIME, GAME) or len(end.placements) < 2:
        return "The match did not end in a result."
    return ""


def _ranks(
    replay: Replay, placements: Mapping[int, int], method: int
) -> dict[int, tuple[int, ...]]:
    """By port, the lowest first. The last frames correct the placements, which can be wrong."""
    fighters = {port: replay.fighters[port] for port in placements if port in replay.fighters}
    if len(fighters) < len(placements) or (method == TIME and replay.start.is_for_points):
        return {port: (place,) for port, place in placements.items()}
    if method == TIME and len(fighters) == 2:
        return {port: (-each.stocks, _percent_shown(each)) for port, each in fighters.items()}
    if method == TIME:
        return {port: (-fighters[port].stocks, place) for port, place in placements.items()}
    last_out = _last_out(fighters)
    return {port: (-1 if port in last_out else place,) for port, place in placements.items()}


def _percent_shown(fighter: Fighter) -> int:
    return int(fighter.percent) if math.isfinite(fighter.percent) else 0


def _last_out(fighters: Mapping[int, Fighter]) -> list[int]:
    """If nobody has a stock left, those who lost theirs on the last frame that anyone did."""
    frames = {port: each.out_since for port, each in fighters.items() if each.out_since is not None}
    if len(frames) < len(fighters):
        return []
    return [port for port, frame in frames.items() if frame == max(frames.values())]
