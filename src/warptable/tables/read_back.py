"""Encodes what is to be saved, and refuses whatever could not be read back."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, get_args

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from warptable.engine.position import Position
from warptable.engine.wording import quote
from warptable.tables.errors import UnsavableError
from warptable.tables.state_chunks import SMALL_STATE

_FAILURES = (msgspec.MsgspecError, ValueError, TypeError, OverflowError, RecursionError)
_PLAIN_WORDS = {
    r"Expected `(?:int|float)` <= (\S+)": r"a number can be \1 at most",
    r"Expected `(?:int|float)` >= (\S+)": r"a number must be at least \1",
    r"Expected `str` of length <= (\d+)": r"there can be \1 characters at most",
    r"Expected `str` of length >= 1": "something must be written",
    r"Expected `(?:array|object)` of length <= (\d+)": r"there can be \1 at most",
}


def encoded(value: object, shape: Any, what: str) -> bytes:
    """The value as JSON that is known to decode as this shape. A refusal calls it `what`."""
    return _round_trip(value, shape, what)[0]


def encoded_state(position: Position, before: Position | None = None) -> Raw:
    """The position's state as JSON that is known to load, and to give a prompt that can be sent.

    Of a large state, only the fields that have changed since `before` are decoded, at any depth.
    """
    state = position.state
    try:
        saved = position.save()
    except _FAILURES as error:
        raise _refusal(error, state, "game") from error
    if before is None or len(saved) <= SMALL_STATE or not isinstance(state, Struct):
        loaded = _round_trip(state, position.game.state_type, "game")[1]
    else:
        loaded = _with_changes_read_back(state, before.state)
    try:
        prompt = position.prompt if loaded == state else position.game.prompt(loaded)
    except (*_FAILURES, LookupError, AttributeError, AssertionError) as error:
        raise _refusal(error, None, "next prompt") from error
    _round_trip(prompt, Raw, "next prompt")
    return Raw(saved)


def _with_changes_read_back(struct: Struct, before: Struct, path: str = "") -> Struct:
    changed = {}
    for name, shape in _field_types(type(struct)):
        value, old = getattr(struct, name), getattr(before, name)
        if value is old or value is msgspec.UNSET:
            continue
        if type(value) is type(old) and _is_checked_by_its_fields(value, shape):
            changed[name] = _with_changes_read_back(value, old, f"{path}{name}, ")
        else:
            changed[name] = _round_trip(value, shape, path + name)[1]
    return replace(struct, **changed)


def _is_checked_by_its_fields(value: object, shape: Any) -> bool:
    """Is it a struct of the declared type, with no check of its own on the whole?"""
    is_as_declared = type(value) in (shape, *get_args(shape))
    return isinstance(value, Struct) and is_as_declared and not hasattr(value, "__post_init__")


def _round_trip(value: object, shape: Any, what: str) -> tuple[bytes, Any]:
    try:
        saved = msgspec.json.encode(value)
        return saved, _decoder(shape).decode(saved)
    except _FAILURES as error:
        raise _refusal(error, value, what) from error


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)


@cache
def _field_types(shape: type[Struct]) -> list[tuple[str, Any]]:
    return [(field.name, field.type) for field in msgspec.structs.fields(shape)]


def _refusal(error: Exception, value: object, what: str) -> UnsavableError:
    problem, _, path = str(error).partition(" - at ")
    place = _place(value, path) if path else []
    if isinstance(error, RecursionError):
        problem = "there are too many lists or objects inside one another"
    elif isinstance(error, UnicodeEncodeError):
        problem = f"{quote(error.object)} has a broken character"
    elif "integer string conversion" in problem or "out of range" in problem:
        problem = "a number is too large"
    for pattern, words in _PLAIN_WORDS.items():
        problem = re.sub(pattern, words, problem)
    where = ", ".join([what, *place]).replace("_", " ")
    return UnsavableError(f"That cannot be saved, so nothing changed. In the {where}: {problem}.")


def _place(value: object, path: str) -> list[str]:
    """The words for one of msgspec's paths, with names in place of positions in lists."""
    return list(_walk(msgspec.to_builtins(value, builtin_types=[Raw]), path))


def _walk(value: Any, path: str) -> Iterator[str]:
    for field, index in re.findall(r"\.([\w-]+)|\[(\d+|\.\.\.)\]", path):
        if field:
            value = value.get(field) if isinstance(value, dict) else None
            yield field
        elif index.isdecimal() and isinstance(value, list | tuple):
            value = value[int(index)]
            name = value.get("name") if isinstance(value, dict) else None
            yield quote(name) if name else f"number {int(index) + 1}"
        else:
            value = None
