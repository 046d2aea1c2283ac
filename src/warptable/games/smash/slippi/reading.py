"""What one replay says. Names and connect codes are never read out of it."""

import tempfile
import tomllib
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from warptable.engine.errors import WarptableError
from warptable.games.smash.rules import DATA

OPENING = b"{U\x03raw[$U#l"
"""After it come four bytes of length, which stay 0 until the match is over, and then the match."""
UNREADABLE = "It cannot be read: it is not a replay of a whole match."
TIME, GAME, NO_CONTEST = 1, 2, 7
SUDDEN_DEATH_SCENE = (2, 3)

_CHARACTERS = tomllib.loads((DATA / "melee-characters.toml").read_text(encoding="utf-8"))
TILES: dict[str, str] = _CHARACTERS["tiles"]

Port = Annotated[int, Meta(ge=1, le=4)]
Words = Annotated[str, Meta(max_length=200)]


class Reading(Struct, frozen=True, kw_only=True):
    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}$")]
    order: Annotated[tuple[Port, ...], Meta(max_length=4)] | None = None
    """The ports, from first to last."""
    reason: Words | None = None
    """Why there is no order."""
    characters: dict[Port, Words] = {}
    is_a_time_out: bool = False
    is_sudden_death: bool = False


def must_have_the_extra() -> None:
    if not (find_spec("peppi_py") and find_spec("watchfiles")):
        raise WarptableError(
            "Reading replays needs the slippi extra. "
            'In Warptable\'s folder and venv, run: pip install ".[slippi]"'
        )


def read_replay(saved: bytes) -> Reading:
    must_have_the_extra()
    # What follows the match is written last, so a copy that lacks some of it has the same id.
    start = len(OPENING) + 4
    length = int.from_bytes(saved[len(OPENING) : start]) if saved.startswith(OPENING) else 0
    name = sha256(saved[: start + length] if length else saved).hexdigest()[:32]
    if (game := _parse(saved)) is None:
        return Reading(id=name, reason=UNREADABLE)

    names, scene = _CHARACTERS["names"], game.start.scene
    characters = {
        player.port + 1: names[player.character]
        if player.character < len(names)
        else "someone else"
        for player in game.start.players
    }
    if reason := _why_passed_over(game):
        return Reading(id=name, reason=reason, characters=characters)
    places = sorted((each.placement, each.port + 1) for each in game.end.players)
    return Reading(
        id=name,
        order=tuple(port for _, port in places),
        characters=characters,
        is_a_time_out=game.end.method == TIME,
        is_sudden_death=scene is not None and (scene.major, scene.minor) == SUDDEN_DEATH_SCENE,
    )


def _parse(saved: bytes) -> Any:
    from peppi_py import read_slippi

    with tempfile.TemporaryDirectory() as folder:  # peppi reads only from a path.
        path = Path(folder, "replay.slp")
        path.write_bytes(saved)
        try:
            return read_slippi(str(path), skip_frames=True)
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException:  # noqa: BLE001 (a panic in its Rust is not an Exception)
            return None


def _why_passed_over(game: Any) -> str:
    end = game.end
    if game.start.is_teams:
        return "It is a teams game."
    if end is None:
        return "It does not say how the match ended."
    if end.method == NO_CONTEST or end.lras_initiator is not None:
        return "Someone quit the match."
    if end.players is None:
        return (
            "It is too old to have placements. Slippi has recorded them since replay version 3.13."
        )
    if end.method not in (TIME, GAME) or len(end.players) < 2:
        return "The match did not end in a result."
    return ""
