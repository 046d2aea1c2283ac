"""An adventure's file, with its pictures inside it."""

import binascii
from base64 import b64decode, b64encode

import msgspec
import tomli_w

from warptable.engine.wording import quote
from warptable.games.rpg.file_kinds import ADVENTURE
from warptable.games.rpg.rules.story.format import FORMAT, Story
from warptable.games.rpg.rules.story.reading import PICTURES, read_story
from warptable.kit.files import MEBIBYTE, FileError
from warptable.kit.pictures import LARGEST_UPLOAD, PICTURE_ID, Picture, ReadPicture, check_prepared
from warptable.kit.wrong_files import read_file


def adventure_text(story: Story, read: ReadPicture) -> bytes:
    fields = {"format": FORMAT, "name": story.name, "scenes": [], **msgspec.to_builtins(story)}
    text = tomli_w.dumps(fields, multiline_strings=True).encode()
    # In single quotes, which tomllib reads much faster than double ones.
    pictures = [
        b"%s = '%s'\n" % (each.encode(), b64encode(saved))
        for each in _pictures_named(story)
        if (saved := read(each))
    ]
    whole = b"".join([text, b"\n[%s]\n" % PICTURES.encode(), *pictures]) if pictures else text
    if len(whole) > LARGEST_UPLOAD:
        raise FileError(
            f"With its pictures it is over {LARGEST_UPLOAD // MEBIBYTE} MiB, so no table could "
            "open it. Remove a picture, or export the whole campaign as a bundle."
        )
    return whole


def read_adventure_file(saved: bytes) -> tuple[Story, tuple[Picture, ...]]:
    """It is slow, so it belongs in a worker. A picture that the file lacks is done without."""
    data = read_file(saved, ADVENTURE, most=LARGEST_UPLOAD)
    story = read_story(data)
    if not isinstance(held := data.get(PICTURES, {}), dict):
        raise FileError(f'Its "{PICTURES}" must be a table of ids and their pictures.')
    return story, tuple(
        _picture(each, held[each]) for each in _pictures_named(story) if each in held
    )


def _pictures_named(story: Story) -> list[str]:
    return list(dict.fromkeys(PICTURE_ID.findall(msgspec.json.encode(story).decode())))


def _picture(picture_id: str, text: object) -> Picture:
    try:
        return check_prepared(picture_id, b64decode(str(text).encode()))
    except (FileError, binascii.Error):
        raise FileError(f"Its picture {quote(picture_id)} is damaged or cut short.") from None
