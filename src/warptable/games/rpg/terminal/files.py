"""The packs and characters that a command was given."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from warptable.engine.errors import ProblemsError
from warptable.engine.ids import find_id
from warptable.engine.wording import count as counted
from warptable.engine.wording import listing
from warptable.games.rpg.file_kinds import ADVENTURE, CHARACTER, PACK
from warptable.games.rpg.rules.characters.character import Character, from_creature
from warptable.games.rpg.rules.characters.files import read_character
from warptable.games.rpg.rules.content.library import KINDS, Library, id_of
from warptable.games.rpg.rules.content.loading import library_of, read_pack
from warptable.games.rpg.rules.content.packs import CORE, EXTRAS, Pack
from warptable.games.rpg.rules.content.references import SINGULAR
from warptable.games.rpg.rules.opening import opening
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.rules.story import plot
from warptable.games.rpg.screens.adventure_files import read_adventure_file
from warptable.kit.files import naming, read_bytes
from warptable.kit.pictures import LARGEST_UPLOAD
from warptable.kit.wrong_files import read_file


def library_from(paths: Iterable[Path]) -> Library:
    packs: dict[str, Pack] = {}
    for path in paths:
        pack = pack_from(library_of(tuple(packs.values())), path)
        packs[id_of(pack)] = pack
    return library_of(tuple(packs.values()))


def pack_from(library: Library, path: Path) -> Pack:
    with naming(path):
        return read_pack(library, read_file(read_bytes(path), PACK))


def character_from(library: Library, given: str) -> Character:
    if (creature := find_id(given, library.creatures)) and not Path(given).is_file():
        return from_creature(library.creatures[creature])
    with naming(given):
        return read_character(library, read_file(read_bytes(Path(given)), CHARACTER))


def verdict(library: Library, path: Path) -> str:
    """What a pack's or an adventure's file holds, if nothing is wrong with it."""
    with naming(path):
        saved = read_bytes(path, LARGEST_UPLOAD)
        if not ADVENTURE.has_shape(read_file(saved, PACK, ADVENTURE, most=LARGEST_UPLOAD)):
            return f"a good pack, with {contents(read_pack(library, read_file(saved, PACK)))}"
        story, pictures = read_adventure_file(saved)
        given = tuple(pack for key, pack in library.packs.items() if key not in (CORE, EXTRAS))
        opened = opening((), Options(story=replace(story, packs=given + story.packs)))
        assert opened.whole_story
        if problems := plot.problems(library_of(opened.packs), opened.whole_story):
            raise ProblemsError(problems)
    parts = {"scene": story.scenes, "handout": story.handouts, "picture": pictures}
    sizes = listing(counted(len(some), name) for name, some in parts.items())
    return f"a good adventure, with {sizes}"


def contents(pack: Pack) -> str:
    sizes = ((len(getattr(pack, kind)), SINGULAR[kind], kind) for kind in KINDS)
    return listing(counted(*size) for size in sizes if size[0]) or "nothing in it"


def unused(stem: str) -> Path:
    paths = (Path(f"{stem}{f'-{n}' if n > 1 else ''}.toml") for n in count(1))
    return next(path for path in paths if not path.exists())
