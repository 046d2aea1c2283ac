"""A browser's maps, each kept as the TOML that it downloads, with its last few versions."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from random import Random

import tomli_w
from msgspec import to_builtins
from msgspec.structs import replace

from warptable.engine.errors import WarptableError
from warptable.games.world.rules.maps import FORMAT, LONGEST_NAME, Map, read_map
from warptable.games.world.rules.overworld import overworld_of
from warptable.kit.files import read_data
from warptable.kit.pages import NoSuchPageError, UserFiles

MAPS, HISTORIES = "map", "map-history"
MOST_UNDOS = 20


class SavedMaps:
    def __init__(self, files: UserFiles) -> None:
        self._files = files

    def __iter__(self) -> Iterator[tuple[str, Map]]:
        """By key, the latest first. One that a newer Warptable saved is left where it is."""
        for key, saved in reversed(self._files.files(MAPS).items()):
            with suppress(WarptableError):
                yield key, _opened(saved)

    def __getitem__(self, key: str) -> Map:
        if (saved := self._files.files(MAPS).get(key)) is None:
            raise NoSuchPageError(
                "This browser has no such map. Download it from the one that does."
            )
        return _opened(saved)

    def add(self, new: Map, random: Random) -> str:
        """It takes the place of no other. A namesake is numbered, and a twin is not added."""
        kept = dict(iter(self))
        if twins := [key for key, each in kept.items() if each == new]:
            return twins[0]
        names = [f"{new.name[: LONGEST_NAME - 4]} {n}" for n in range(2, len(kept) + 2)]
        taken = {each.name for each in kept.values()}
        name = next(each for each in (new.name, *names) if each not in taken)
        self._put(key := f"{random.getrandbits(40):010x}", map_text(replace(new, name=name)))
        return key

    def change(self, key: str, changed: Map) -> None:
        if changed != self[key]:
            history = [*self._history(key), self._files.files(MAPS)[key].decode()]
            self._put(key, map_text(changed))
            self._files.put(HISTORIES, key, json.dumps(history[-MOST_UNDOS:]).encode())

    def can_undo(self, key: str) -> bool:
        return bool(self._history(key))

    def undo(self, key: str) -> None:
        if history := self._history(key):
            self._put(key, history.pop().encode())
            self._files.put(HISTORIES, key, json.dumps(history).encode())

    def remove(self, key: str) -> None:
        self._files.remove(MAPS, key)
        self._files.remove(HISTORIES, key)

    def _history(self, key: str) -> list[str]:
        return list(json.loads(self._files.files(HISTORIES).get(key, b"[]")))

    def _put(self, key: str, saved: bytes) -> None:
        _opened(saved)  # One that would not open again is refused.
        self._files.remove(MAPS, key)  # So that it is the latest.
        self._files.put(MAPS, key, saved)


def map_text(written: Map) -> bytes:
    """TOML to read and edit: a plain list stays one, and other levels get a paragraph each."""
    fields = {"format": FORMAT, **to_builtins(written)}
    tables = [("[[regions]]", region) for region in fields.pop("regions", ())]
    tables += [("[scenery]", fields.pop("scenery"))] if "scenery" in fields else []
    if not all(isinstance(level, str) for level in written.levels):
        levels = (
            {"name": each} if isinstance(each, str) else each for each in fields.pop("levels")
        )
        tables[:0] = (("[[levels]]", level) for level in levels)
    text = "\n".join(
        [tomli_w.dumps(fields), *(f"{head}\n{tomli_w.dumps(t)}" for head, t in tables)]
    )
    text = re.sub(r"\[\n +(-?\d+),\n +(-?\d+),\n *\]", r"[\1, \2]", text)
    return f"# A map for The World Race, in Warptable.\n{text}".encode()


@lru_cache(maxsize=256)
def _opened(saved: bytes) -> Map:
    return overworld_of(read_map(read_data(saved))).map
