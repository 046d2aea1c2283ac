"""The kinds of file that people have, so that one given in the wrong place can be named."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from warptable.engine.ids import bare_letters


@dataclass(frozen=True)
class FileKind:
    """A plug-in lists its own. A kind is known by its `signature` or by its `shape`."""

    name: str
    """As in "It is a bundle"."""
    goes: str = ""
    """A sentence that says where such a file is used."""
    signature: bytes = b""
    """For a file that is not text, a regular expression that its first bytes match."""
    shape: Callable[[Mapping[str, Any]], bool] | None = None
    """For TOML or JSON, a test of its fields. Their names are given as bare lower-case letters."""
    from_plain_text: Callable[[str], Any] | None = None
    """For a kind that is also written with no syntax: its fields, or None for TOML or JSON."""
    taken_by: tuple[str, ...] = ()
    """The names of the options, and of the commands' fields, that take such a file."""

    def has_signature(self, saved: bytes) -> bool:
        return bool(self.signature and re.match(self.signature, saved, re.DOTALL))

    def has_shape(self, data: object) -> bool:
        if not self.shape or not isinstance(data, Mapping):
            return False
        return self.shape({bare_letters(str(name)): value for name, value in data.items()})


_IMPORT_IT = "Import it on the home page, or with `warptable tables import FILE`."

RECORD = FileKind(
    "a record of a game", _IMPORT_IT, shape=lambda fields: {"game", "players"} <= fields.keys()
)
BUNDLE = FileKind(
    "a bundle of a whole table",
    _IMPORT_IT,
    signature=rb"PK\x03\x04(?:(?=.*?table\.json)(?=.*?record\.json)|(?=.*?\.warptable))",
)
CLUB = FileKind(
    "a whole club",
    "Import it on the home page, or with `warptable clubs import FILE`.",
    signature=rb"PK\x03\x04(?=.*?club\.json)",
)
ZIP = FileKind(
    "a zip file",
    "It is no bundle either. If the file that you want is inside, unpack it first.",
    signature=rb"PK(?:\x03\x04|\x05\x06)",
)
PICTURE = FileKind(
    "a picture",
    signature=rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}|II\*\0|MM\0\*"
    rb"|.{4}ftyp(?:hei[cx]|mif1|avif)|\s*(?:<\?xml[^>]*>\s*)?<svg",
)

SHARED_KINDS = (
    RECORD,
    CLUB,
    BUNDLE,
    ZIP,
    FileKind(
        "one part of a bundle",
        "Zip the folder that it is in, and import that on the home page.",
        shape=lambda fields: {"dice", "seats"} <= fields.keys(),
    ),
    FileKind(
        "a Warptable database",
        "Keep it in a folder as warptable.sqlite3, and open its tables with "
        "`warptable --data FOLDER`.",
        signature=rb"SQLite format 3\0(?=.*?CREATE TABLE keyrings)",
    ),
    FileKind("a database with no Warptable tables in it", signature=rb"SQLite format 3\0"),
    FileKind("a PDF", signature=rb"%PDF-"),
    PICTURE,
)
"""Where two match a file, the earlier is the more exact."""
