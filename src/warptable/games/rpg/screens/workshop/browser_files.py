"""A browser's characters and packs."""

from functools import cached_property, lru_cache

from warptable.engine.lenient import must_not_be_newer, read_as
from warptable.games.rpg.rules.characters import character
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.characters.files import character_text
from warptable.games.rpg.rules.characters.resolving import resolved_character
from warptable.games.rpg.rules.content import packs
from warptable.games.rpg.rules.content.library import Library, id_of
from warptable.games.rpg.rules.content.loading import library_of
from warptable.games.rpg.rules.content.packs import Pack, pack_text
from warptable.kit.files import read_data
from warptable.kit.pages import NoSuchPageError, Visit


class BrowserFiles:
    def __init__(self, visit: Visit) -> None:
        self._files, self._random = visit.files, visit.random
        self._campaigns_packs: tuple[Pack, ...] = (
            visit.table_state.packs if visit.table_state else ()
        )

    @cached_property
    def packs(self) -> dict[str, Pack]:
        return {key: _pack(saved) for key, saved in self._files.files("pack").items()}

    @cached_property
    def library(self) -> Library:
        """Where the campaign and the browser have the same pack, the campaign's counts."""
        return library_of((*self._campaigns_packs, *self.packs.values()))

    @cached_property
    def own_library(self) -> Library:
        return library_of(tuple(self.packs.values()))

    @cached_property
    def characters(self) -> dict[str, Character]:
        """They open whatever has become of their packs."""
        files = self._files.files("character").items()
        return {key: resolved_character(self.library, _character(saved)) for key, saved in files}

    def character(self, key: str) -> Character:
        if key not in self.characters:
            raise NoSuchPageError(
                "This browser has no such character. Export it from the one that does."
            )
        return self.characters[key]

    def keep(self, kept: Character, key: str = "") -> str:
        key = key or f"{self._random.getrandbits(40):010x}"
        _character(saved := character_text(kept))  # One that would not open again is refused.
        self._files.put("character", key, saved)
        return key

    def keep_pack(self, pack: Pack) -> None:
        _pack(saved := pack_text(pack))
        self._files.put("pack", id_of(pack), saved)


@lru_cache(maxsize=64)
def _pack(saved: bytes) -> Pack:
    must_not_be_newer(data := read_data(saved), packs.FORMAT, "pack")
    return read_as(Pack, data)


@lru_cache(maxsize=1024)
def _character(saved: bytes) -> Character:
    must_not_be_newer(data := read_data(saved), character.FORMAT, "character")
    return read_as(Character, data)
