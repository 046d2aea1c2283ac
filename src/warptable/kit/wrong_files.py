"""Reads a file that should be of one kind. One of another is named, with where it goes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from warptable.engine.errors import MalformedAnswerError, RecordError, SetupError
from warptable.engine.wording import listing
from warptable.kit.file_kinds import RECORD, SHARED_KINDS, FileKind
from warptable.kit.files import LARGEST_FILE, FileError, parse_json, read_data, read_json, read_text
from warptable.kit.registry import all_plugins, find_plugin


def read_file(saved: bytes, *wanted: FileKind, most: int = LARGEST_FILE) -> Any:
    """The TOML or JSON in a file, unless it is plainly of a kind that is not wanted."""
    try:
        data = _from_plain_text(saved, wanted, most) or read_data(saved, most)
    except FileError as error:
        raise FileError(_misplaced_bytes(saved, wanted) or str(error)) from None
    if why := _misplaced_data(data, wanted):
        raise SetupError(why)
    return data


def read_file_for(field: str, saved: bytes) -> Any:
    """As `read_file`, for whichever kinds an option or a command's field of this name takes."""
    return read_file(saved, *(kind for kind in _all_kinds() if field in kind.taken_by))


def read_json_file(saved: bytes, wanted: FileKind, most: int) -> Any:
    """As `read_file`, for a kind that is only ever JSON, and has a limit of its own."""
    try:
        data = parse_json(read_text(saved, most))
    except FileError as error:
        why = _misplaced_bytes(saved, [wanted]) or _misplaced_toml(saved, [wanted])
        raise FileError(why or str(error)) from None
    if why := _misplaced_data(data, [wanted]):
        raise SetupError(why)
    return data


def read_record_file(saved: bytes, *also_wanted: FileKind) -> Any:
    """As `read_file`, for a record, which is only ever JSON."""
    wanted = (RECORD, *also_wanted)
    try:
        data = read_json(saved)
    except FileError as error:
        why = _misplaced_bytes(saved, wanted) or _misplaced_toml(saved, wanted)
        advice = " A longer game travels as a bundle." * (len(saved) > LARGEST_FILE)
        raise FileError(why or f"{error}{advice}") from None
    if why := _misplaced_data(data, wanted):
        raise RecordError(why)
    return data


def must_not_be_another_kind(saved: bytes, wanted: FileKind) -> None:
    """For a kind that is not text."""
    if why := _misplaced_bytes(saved, [wanted]):
        raise FileError(why)


def must_carry_the_right_files(game_id: str, command: Mapping[str, Any]) -> None:
    """Refuse a command that has one kind of file in the field for another."""
    for kind in find_plugin(game_id).file_kinds:
        for field in kind.taken_by:
            if field in command and (why := _misplaced_data(command[field], [kind])):
                raise MalformedAnswerError(why)


def _from_plain_text(saved: bytes, wanted: Sequence[FileKind], most: int) -> Any:
    for kind in wanted:
        if kind.from_plain_text and not _misplaced_bytes(saved, wanted):
            return kind.from_plain_text(read_text(saved, most))
    return None


def _misplaced_bytes(saved: bytes, wanted: Sequence[FileKind]) -> str:
    return _why(next((kind for kind in _all_kinds() if kind.has_signature(saved)), None), wanted)


def _misplaced_toml(saved: bytes, wanted: Sequence[FileKind]) -> str:
    with suppress(FileError):
        return _misplaced_data(read_data(saved), wanted)
    return ""


def _misplaced_data(data: object, wanted: Sequence[FileKind]) -> str:
    # A game that declares no kinds may have files that look like another game's.
    if not wanted or any(kind.has_shape(data) for kind in wanted):
        return ""
    return _why(next((kind for kind in _all_kinds() if kind.has_shape(data)), None), wanted)


def _why(found: FileKind | None, wanted: Sequence[FileKind]) -> str:
    if found is None or found in wanted:
        return ""
    instead = listing((kind.name for kind in wanted), "or") or "TOML or JSON"
    return f"It is {found.name}, not {instead}. {found.goes}".strip()


def _all_kinds() -> list[FileKind]:
    return [*SHARED_KINDS, *(kind for plugin in all_plugins() for kind in plugin.file_kinds)]
