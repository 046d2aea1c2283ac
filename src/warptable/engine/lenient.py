"""Reads what people write in their own files into typed structs.

msgspec stops at the first problem and words it for programmers. This lists them all, and forgives
what has only one meaning: another letter case, a number in quotes, one thing where a list goes.
"""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, TypeVar, cast

from msgspec import Meta, inspect

from warptable.engine.errors import ProblemsError, SetupError
from warptable.engine.ids import LONGEST_ID, as_id, bare_letters
from warptable.engine.wording import has_control, listing, quote, suggestion

T = TypeVar("T")

Id = Annotated[str, Meta(min_length=1, max_length=LONGEST_ID, extra={"slug": True})]
"""Written as an id or as the name that it comes from."""

ONE_LINE = Meta(extra={"one_line": True})
"""For a name, whose spacing and way of storing accents mean nothing."""

_YES_AND_NO = {"true": True, "yes": True, "false": False, "no": False}


def read_as(shape: type[T], data: object) -> T:
    value, problems = read_leniently(shape, data)
    if value is None or problems:
        raise ProblemsError(problems)
    return value


def read_leniently(shape: type[T], data: object) -> tuple[T | None, list[str]]:
    """All that could be read, with defaults in place of the rest, and what was wrong."""
    reader = _Reader()
    return cast(T | None, reader.read(_info(cast(Any, shape)), data, ())), reader.problems


def must_not_be_newer(data: object, newest: int, what: str) -> None:
    fields = data.items() if isinstance(data, Mapping) else ()
    for version in (_whole(value) for key, value in fields if bare_letters(str(key)) == "format"):
        if version is not None and version > newest:
            raise SetupError(
                f"The {what} is in format {quote(version)}, and this Warptable reads up to format "
                f"{newest}. Update Warptable to open it."
            )


@cache
def _info(shape: Any) -> inspect.Type:
    return inspect.type_info(shape)


class _Reader:
    """Each method gives None for what it cannot read, having noted why."""

    def __init__(self) -> None:
        self.problems: list[str] = []

    def read(self, kind: inspect.Type, data: object, place: tuple[str, ...]) -> Any:
        match kind:
            case inspect.Metadata(type=inner, extra=extra):
                return self.read(inner, _tidied(data, extra or {}), place)
            case inspect.UnionType():
                return self._either(kind, data, place)
            case inspect.StructType() if isinstance(data, Mapping):
                return self._struct(kind, data, place)
            case inspect.StructType() if isinstance(data, str) and _is_known_by_id(kind):
                return self._struct(kind, {"id": data}, place)
            case inspect.DictType() if isinstance(data, Mapping):
                return self._table(kind, data, place)
            case inspect.VarTupleType():
                return self._list(kind, data if isinstance(data, list | tuple) else [data], place)
        value = _plain(kind, data)
        if value is None:
            self._note(place, f"this must be {_wanted(kind, data)}")
        return value

    def _either(self, kind: inspect.UnionType, data: object, place: tuple[str, ...]) -> Any:
        kinds = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
        if data is None and kind.includes_none:
            return None
        if isinstance(data, Mapping):
            kinds = [each for each in kinds if isinstance(each, inspect.StructType)] or kinds
        if len(kinds) == 1:
            return self.read(kinds[0], data, place)
        for each in kinds:
            trial = _Reader()
            value = trial.read(each, data, place)
            if not trial.problems:
                return value
        wanted = ", or ".join(_describe(each) for each in kinds)
        return self._note(place, f"this must be {wanted}, not {quote(data)}.")

    def _struct(
        self, kind: inspect.StructType, data: Mapping[Any, Any], place: tuple[str, ...]
    ) -> Any:
        fields = {bare_letters(field.encode_name): field for field in kind.fields}
        values: dict[str, Any] = {}
        for key, value in data.items():
            field = fields.get(bare_letters(str(key)))
            if field is None:
                hint = suggestion(key, [each.encode_name for each in kind.fields])
                self._note(place, f"there is no field {quote(key)}. {hint}")
            elif field.name in values:
                self._note(place, f"{quote(field.encode_name)} is given twice.")
            elif value is not None:
                values[field.name] = self.read(field.type, value, (*place, field.encode_name))
        required = [field for field in kind.fields if field.required]
        for field in required:
            if field.name not in values:
                self._note(place, f"{quote(field.encode_name)} is missing.")
        if any(values.get(field.name) is None for field in required):
            return None
        return kind.cls(**{name: value for name, value in values.items() if value is not None})

    def _table(
        self, kind: inspect.DictType, data: Mapping[Any, Any], place: tuple[str, ...]
    ) -> Any:
        table: dict[Any, Any] = {}
        for written, value in data.items():
            key = self.read(kind.key_type, written, place)
            if key in table:
                self._note(place, f"{quote(key)} is given twice.")
            elif key is not None:
                table[key] = self.read(kind.value_type, value, (*place, key))
        return {key: value for key, value in table.items() if value is not None}

    def _list(self, kind: inspect.VarTupleType, data: Any, place: tuple[str, ...]) -> Any:
        if kind.max_length is not None and len(data) > kind.max_length:
            return self._note(place, f"there are {len(data)}, and the most is {kind.max_length}.")
        if len(data) < (kind.min_length or 0):
            return self._note(place, f"there must be at least {kind.min_length}.")
        *outer, field = place or ("entry",)
        values = [
            self.read(kind.item_type, item, (*outer, f"{field} {_label(item, number)}".strip()))
            for number, item in enumerate(data, start=1)
        ]
        return tuple(value for value in values if value is not None)

    def _note(self, place: tuple[str, ...], problem: str) -> None:
        where = f"In {', '.join(place)}: " if place else ""
        self.problems.append(where + problem if where else problem[0].upper() + problem[1:])


def _tidied(data: object, marks: Mapping[str, object]) -> object:
    if isinstance(data, str) and "slug" in marks:
        return as_id(data)
    if isinstance(data, str) and "one_line" in marks:
        return " ".join(unicodedata.normalize("NFC", data).split())
    return data


def _is_known_by_id(kind: inspect.StructType) -> bool:
    return [field.name for field in kind.fields if field.required] == ["id"]


def _label(item: object, number: int) -> str:
    if not isinstance(item, Mapping):
        return ""
    name = item.get("name") or item.get("id")
    return quote(name) if name else f"#{number}"


def _plain(kind: inspect.Type, data: object) -> Any:
    match kind:
        case inspect.IntType(ge=least, le=most) if (number := _whole(data)) is not None:
            fits = (least is None or number >= least) and (most is None or number <= most)
            return number if fits else None
        case inspect.BoolType():
            return _YES_AND_NO.get(str(data).strip().lower()) if type(data) in (bool, str) else None
        case inspect.LiteralType(values=values) if isinstance(data, str):
            return next(
                (each for each in values if bare_letters(str(each)) == bare_letters(data)), None
            )
        case inspect.StrType(min_length=least, max_length=most) if type(data) in (str, int):
            text = "\n".join(str(data).expandtabs(4).splitlines()).strip()
            fits = (least or 0) <= len(text) <= (most or len(text))
            return text if fits and not has_control(text.replace("\n", "")) else None
    return None


def _whole(data: object) -> int | None:
    if isinstance(data, str) and re.fullmatch(r"\s*[-+−]?[0-9]{1,9}\s*", data):
        return int(data.replace("−", "-"))
    if isinstance(data, float) and data.is_integer():
        return int(data)
    return data if type(data) is int else None


def _wanted(kind: inspect.Type, data: object) -> str:
    if isinstance(kind, inspect.LiteralType):
        return f"something other than {quote(data)}. {suggestion(data, map(str, kind.values))}"
    return f"{_describe(kind)}, not {quote(data)}."


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata(type=inner):
            return _describe(inner)
        case inspect.IntType(ge=least, le=most):
            return f"a whole number from {least} to {most}"
        case inspect.BoolType():
            return "true or false"
        case inspect.LiteralType(values=values):
            return listing(map(quote, values), "or")
        case inspect.StrType(min_length=least, max_length=most):
            return f"plain text of {f'{least} to' if least else 'up to'} {most} characters"
    return "a table of fields"
