"""What an uploaded file becomes: a command, and the pictures that it names."""

import re
from base64 import b64decode
from math import ceil
from typing import Any

from msgspec import to_builtins

from warptable.games.rpg.file_kinds import read_map_file
from warptable.games.rpg.rules.maps.lines import UNIT
from warptable.games.rpg.rules.maps.squares import LONGEST_SIDE
from warptable.games.rpg.rules.maps.universal_vtt import UniversalVtt
from warptable.games.rpg.screens.adventure_files import read_adventure_file
from warptable.kit.file_kinds import PICTURE
from warptable.kit.files import FileError
from warptable.kit.forms import Form, FormError, Upload
from warptable.kit.pictures import Picture, Uploaded, prepare

LONGEST_SIDES = {"token": 256, "portrait": 640, "scene": 1920, "map": 4096}
"""In pixels, once a picture has been shrunk."""
USUAL_SQUARES = 24


def read_upload(form: Form) -> Uploaded:
    """The form's one file is in a field that is named for its use."""
    if "story" in form.uploads:
        story, pictures = read_adventure_file(form.uploads["story"].saved)
        return Uploaded({"do": "load-story", "story": to_builtins(story)}, pictures)
    use = next((each for each in LONGEST_SIDES if each in form.uploads), None)
    if use is None:
        raise FormError("Choose a file first.")
    upload, fields = form.uploads[use], Form([*form.items()]).data(without=["ask-first"])
    if use == "map":
        command, pictures = _map(upload)
        return Uploaded({"do": "load-map", "fog": "fog" in fields, **command}, pictures)
    picture = _prepared(upload.saved, use)
    if use == "scene" and "id" in form:
        return Uploaded({"do": "write-scene", "id": form["id"], "picture": picture.id}, (picture,))
    if use == "scene":
        return Uploaded({"do": "scene-picture", "picture": picture.id}, (picture,))
    look = {"do": "look", "who": form["who"], "whole_kind": "whole_kind" in fields}
    return Uploaded({**look, use: picture.id}, (picture,))


def _prepared(saved: bytes, use: str) -> Picture:
    return prepare(saved, use, LONGEST_SIDES[use], is_square=use == "token")


def _map(upload: Upload) -> tuple[dict[str, Any], tuple[Picture, ...]]:
    if PICTURE.has_signature(upload.saved):
        picture = _prepared(upload.saved, "map")
        size = _likely_size(picture, upload.name)
        fields: dict[str, Any] = {"width": ceil(size[0] / UNIT), "height": ceil(size[1] / UNIT)}
    else:
        vtt = read_map_file(upload.saved)
        size, fields = vtt.size, vtt.as_fields()
        if not vtt.image:
            return fields, ()
        picture = _picture_in(vtt)
    return fields | {"picture": {"id": picture.id, "width": size[0], "height": size[1]}}, (picture,)


def _picture_in(vtt: UniversalVtt) -> Picture:
    try:
        return _prepared(b64decode((vtt.image or "").rpartition(",")[2]), "map")
    except FileError as error:
        raise FileError(f"The picture inside it cannot be used. {error}") from None
    except ValueError:
        raise FileError("The picture inside it is damaged or cut short.") from None


def _likely_size(picture: Picture, name: str) -> tuple[int, int]:
    """Map makers put the squares in a file's name, as in "Cellar 30x20". The GM can line it up."""
    side = max(picture.width, picture.height) / USUAL_SQUARES
    for across, down in re.findall(r"(?<!\d)([1-9]\d{0,2}) ?[x×] ?([1-9]\d{0,2})(?!\d)", name):
        if abs(picture.height / picture.width * int(across) - int(down)) < 1:
            side = picture.width / int(across)
    side = max(side, picture.width / LONGEST_SIDE, picture.height / LONGEST_SIDE)
    return round(picture.width / side * UNIT), round(picture.height / side * UNIT)
