"""The words for how things look, which stages and adventures share."""

import re
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.wording import quote

Colour: TypeAlias = Literal["red", "green", "blue", "yellow", "purple", "orange", "pink", "teal"]
Scenery: TypeAlias = Literal[
    "meadow", "forest", "town", "castle", "cold", "freezing", "hot", "underground", "dark",
    "underwater", "haunted", "kitchen", "throne-room", "office", "drawbridge", "bridge", "farm",
    "camp", "prison", "space", "manor", "corridor", "boiler-room", "organ-loft", "greenhouse",
    "parlour",
]  # fmt: skip
PictureId = Annotated[str, Meta(max_length=60)]


def picture_id(kind: str, given: str) -> str:
    """An id says what its picture is for, so nobody can wear a fogged map as their portrait."""
    if given and not re.fullmatch(f"{kind}-[0-9a-f]{{24}}", given):
        raise IllegalAnswerError(f"{quote(given)} is not the id of an uploaded {kind}.")
    return given
