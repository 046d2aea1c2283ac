"""Users' pictures: what a game's plug-in and presenter say about them, and their limits."""

import re
from collections.abc import Callable, Collection
from hashlib import blake2b
from typing import Any, NamedTuple, TypeAlias

from warptable.kit.files import MEBIBYTE, FileError

LARGEST_UPLOAD = 96 * MEBIBYTE
LONGEST_KEPT_SIDE = 4096
PICTURE_ID = re.compile(r"[a-z]+-[0-9a-f]{24}")

Box: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of a picture. What lies beyond 0 to 1 is transparent."""
ReadPicture: TypeAlias = Callable[[str], bytes | None]
"""Gives one of a table's pictures by its id, if the table has it."""
WHOLE: Box = (0, 0, 1, 1)


class Picture(NamedTuple):
    """An upright WebP in sRGB, with no metadata."""

    id: str
    saved: bytes
    width: int
    height: int


class Cutout(NamedTuple):
    """What a viewer is sent of a picture: one box of it."""

    picture: str
    box: Box = WHOLE
    shown: tuple[Box, ...] | None = None
    """If given, nothing is left of the pixels outside these boxes of the whole picture."""


class Uploaded(NamedTuple):
    """A command, and the pictures that the table keeps if the command is accepted."""

    command: dict[str, Any]
    pictures: tuple[Picture, ...]


def prepare(saved: bytes, kind: str, longest_side: int, *, is_square: bool = False) -> Picture:
    """Make a PNG, JPEG, WebP or HEIC file fit to keep. It is slow, so it belongs in a worker.

    `kind` is lower-case letters. It begins the id, so rules can tell a portrait from a secret map.
    """
    from warptable.kit import picture_formats  # Late, since Pillow is slow to load.

    if len(saved) > LARGEST_UPLOAD:
        raise FileError(f"It is larger than {LARGEST_UPLOAD // MEBIBYTE} MiB.")
    webp, size = picture_formats.as_webp(saved, min(longest_side, LONGEST_KEPT_SIDE), is_square)
    return Picture(_id_of(webp, kind), webp, *size)


def check_prepared(picture_id: str, saved: bytes) -> Picture:
    """Refuse bytes from outside unless they are the picture with this id, and a sound one."""
    from warptable.kit import picture_formats

    if not is_whole(picture_id, saved):
        raise FileError("It is damaged, or has been changed since it was exported.")
    return Picture(picture_id, saved, *picture_formats.check_webp(saved, LONGEST_KEPT_SIDE))


def is_whole(picture_id: str, saved: bytes) -> bool:
    return picture_id == _id_of(saved, picture_id.partition("-")[0])


def named_in(text: bytes, ids: Collection[str]) -> list[str]:
    """Those of these pictures that some JSON names, such as a state or a record."""
    hashes = set(re.findall(rb"-([0-9a-f]{24})", text)) if ids else set()
    return [each for each in ids if each.partition("-")[2].encode() in hashes]


def _id_of(saved: bytes, kind: str) -> str:
    return f"{kind}-{blake2b(saved, digest_size=12).hexdigest()}"
