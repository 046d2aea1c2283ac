"""Reads a game's options struct, for validation, the set-up form, flags and docs alike."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Literal, TypeAlias, TypeVar, get_args, get_type_hints

import msgspec
from msgspec import Struct, inspect

from warptable.engine.errors import SetupError
from warptable.engine.wording import is_control, listing, quote, suggestion, whole_number

StructT = TypeVar("StructT", bound=Struct)
Form: TypeAlias = Literal["number", "switch", "choice", "text"]


class Option(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    description: str
    default: Any
    annotation: Any
    form: Form
    choices: tuple[str, ...] = ()
    least: int | None = None
    most: int | None = None

    @property
    def labelled_choices(self) -> list[tuple[str, str]]:
        return [(choice, choice.replace("-", " ").capitalize()) for choice in self.choices]

    @property
    def allowed(self) -> str:
        match self.form:
            case "number":
                return f"a whole number from {self.least} to {self.most}"
            case "switch":
                return "true or false"
            case "choice":
                return listing(map(quote, self.choices), "or")
            case "text":
                return f"plain text of up to {self.most} characters"

    def read(self, value: object) -> Any:
        if self.form == "text" and isinstance(value, str):
            value = "\n".join(value.expandtabs(4).splitlines()).strip()
            if any(is_control(character) for character in value.replace("\n", "")):
                raise self._refusal(value)
        try:
            return msgspec.convert(value, self.annotation)
        except (msgspec.ValidationError, UnicodeError):
            raise self._refusal(value) from None

    def parse(self, typed: str) -> object:
        """What someone meant by typing this in a form or a flag. `read` still has to check it."""
        if self.form == "text":
            return typed
        word = typed.strip().lower()
        try:
            return msgspec.convert(word, self.annotation, strict=False)
        except (msgspec.ValidationError, UnicodeError):
            return whole_number(typed)

    def _refusal(self, value: object) -> SetupError:
        return SetupError(f'The option "{self.name}" must be {self.allowed}, not {quote(value)}.')


@cache
def describe(options_type: type[Struct]) -> Mapping[str, Option]:
    return {option.name: option for option in _options(options_type)}


def read_options(options_type: type[StructT], given: Mapping[str, object]) -> StructT:
    known = describe(options_type)
    for name in given:
        if name not in known:
            raise SetupError(f"There is no option {quote(name)}. {suggestion(name, known)}")
    return options_type(**{name: known[name].read(value) for name, value in given.items()})


def changed_options(options: Struct) -> Iterator[tuple[Option, str]]:
    """Those that are not at their defaults, with their values in words."""
    for option in describe(type(options)).values():
        value = getattr(options, option.name)
        if value != option.default:
            yield option, ("on" if value else "off") if option.form == "switch" else str(value)


def _options(options_type: type[Struct]) -> Iterator[Option]:
    annotations = get_type_hints(options_type, include_extras=True)
    struct = inspect.type_info(options_type)
    assert isinstance(struct, inspect.StructType)
    for field in struct.fields:
        assert isinstance(field.type, inspect.Metadata), f"{field.name} needs a description"
        about = field.type.extra_json_schema or {}
        yield Option(
            name=field.name,
            title=about["title"],
            description=about["description"],
            default=field.default,
            annotation=annotations[field.name],
            **_limits(field.type.type, annotations[field.name]),
        )


def _limits(kind: inspect.Type, annotation: Any) -> dict[str, Any]:
    match kind:
        case inspect.IntType():
            return {"form": "number", "least": kind.ge, "most": kind.le}
        case inspect.BoolType():
            return {"form": "switch"}
        case inspect.LiteralType():
            # msgspec sorts a Literal's values, and forms want them as they were declared.
            return {"form": "choice", "choices": get_args(get_args(annotation)[0])}
        case inspect.StrType():
            return {"form": "text", "most": kind.max_length}
    raise TypeError(f"No form for an option of type {kind}")
