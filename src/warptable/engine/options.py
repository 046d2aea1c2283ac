"""Reads a game's options struct, for validation, the set-up form, flags and docs alike.

A field's `Meta` has its title, description and limits. Its `extra` may add `labels` for choices,
`unset` for what None means, and for a list its `form` and what is `allowed`. A "file" is one of its
`choices` or the contents of someone's own, which its `reader` checks. `Option` has the rest.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, Literal, TypeAlias, TypeVar, get_args, get_type_hints

import msgspec
from msgspec import Struct, inspect

from warptable.engine.errors import OptionError, SetupError
from warptable.engine.wording import has_control, listing, quote, suggestion, whole_number

StructT = TypeVar("StructT", bound=Struct)
Form: TypeAlias = Literal[
    "number", "switch", "choice", "text", "list", "names", "rows", "file", "files"
]


class Option(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    description: str
    default: Any
    annotation: Any
    form: Form
    allowed: str
    choices: tuple[str, ...] = ()
    labels: Mapping[str, str] = {}
    least: int | None = None
    most: int | None = None
    unset: str = ""
    example: str = ""
    pasting: str = ""
    """For a file whose text can also be pasted into a form, the words that offer that."""
    for_one_seat: str = ""
    """If it has a value for each seat, what one of those is called."""
    usual_for_a_seat: int | str = 0
    """What a seat has unless it is given its own: a number, or the option that holds it."""
    fits: str = ""
    """For a wish, the option that is fitted to it if that is left blank."""
    is_recorded_at_default: bool = True
    """False for an option added since a release, so that the release still opens other games."""
    reader: Callable[[object], Any] | None = None

    @property
    def labelled_choices(self) -> list[tuple[str, str]]:
        return [(choice, self.label(choice)) for choice in self.choices]

    @property
    def can_be_blank(self) -> bool:
        """Is "nothing" one of its values, as the whole screen is for a board's length?"""
        return self.default in (None, ())

    def label(self, choice: str) -> str:
        return self.labels.get(choice, choice.replace("-", " ").capitalize())

    def read(self, value: object) -> Any:
        if self.reader:
            with labelling([self]):
                return self.reader(value)
        if self.form == "text" and isinstance(value, str):
            value = "\n".join(value.expandtabs(4).splitlines()).strip()
            if has_control(value.replace("\n", "")):
                raise self._refusal(value)
        try:
            return msgspec.convert(value, self.annotation)
        except (msgspec.ValidationError, UnicodeError):
            raise self._refusal(value) from None

    def parse(self, given: Sequence[str]) -> object:
        """What someone meant by form fields or flags. `read` still has to check it."""
        typed = given[-1]
        if self.form == "names":
            return list(given)
        if self.form in ("text", "file"):
            return typed
        if not typed.strip():
            return self.default
        if self.form == "files":
            return [name.strip() for each in given for name in each.split(",") if name.strip()]
        if self.form == "list":
            return [whole_number(word) for word in re.findall(r"[^\s,]+", typed.lower())]
        if self.form == "rows":
            rows = (re.findall(r"[^,\t\s][^,\t]*", row) for row in re.split(r"[;\r\n]", typed))
            return [[name.strip() for name in row] for row in rows if row]
        try:
            return msgspec.convert(self._as_declared(typed), self.annotation, strict=False)
        except (msgspec.ValidationError, UnicodeError):
            return whole_number(typed)

    def spell(self, value: Any) -> str:
        """A value as it would be typed."""
        if isinstance(value, Struct):
            return msgspec.json.encode(value).decode()
        if isinstance(value, list | tuple):
            return ("\n" if self.form == "rows" else ", ").join(
                ", ".join(part) if self.form == "rows" else _plainly(part) for part in value
            )
        return "" if value is None else str(value)

    def in_words(self, value: Any) -> str:
        match self.form:
            case "switch":
                return "on" if value else "off"
            case "choice":
                return self.label(value)
            case "file":
                return self.label(value) if isinstance(value, str) else str(value.name)
            case "rows":
                return "your own"
        return self.spell(value)

    def _as_declared(self, typed: str) -> str:
        """People type what pages show: "Wii U", "off" or "1,000"."""
        word = typed.strip().lower().replace("’", "'")
        if self.form == "number" and re.fullmatch(r"\d{1,3}(,\d{3})+", word):
            return word.replace(",", "")
        if self.form == "switch":
            return {"on": "true", "off": "false"}.get(word, word)
        by_label = {label.lower(): choice for choice, label in self.labelled_choices}
        return word if word in self.choices else by_label.get(word, word)

    def _refusal(self, value: object) -> SetupError:
        why = f"must be {self.allowed}, not {quote(value)}."
        return OptionError(f'The option "{self.name}" {why}', f'"{self.title}" {why}')


@contextmanager
def labelling(options: Iterable[Option]) -> Iterator[None]:
    """Give a refusal that quotes these options, or their choices, a page's words for them too."""
    try:
        yield
    except SetupError as error:
        labelled = str(error)
        for option in options:
            choices = option.labelled_choices if option.form == "choice" else ()
            for name, label in ((option.name, option.title), *choices):
                labelled = labelled.replace(quote(name), quote(label), 1)
        if labelled == str(error):
            raise
        raise OptionError(str(error), labelled) from None


@cache
def describe(options_type: type[Struct]) -> Mapping[str, Option]:
    return {option.name: option for option in _options(options_type)}


def read_options(options_type: type[StructT], given: Mapping[str, object]) -> StructT:
    known = describe(options_type)
    for name in given:
        if name not in known:
            raise SetupError(f"There is no option {quote(name)}. {suggestion(name, known)}")
    return options_type(**{name: known[name].read(value) for name, value in given.items()})


def changed_options(options: Struct, players: Sequence[str] = ()) -> Iterator[tuple[Option, str]]:
    """Those that are not at their defaults, in words. One set by seat needs the `players`."""
    for option in describe(type(options)).values():
        if (value := getattr(options, option.name)) == option.default:
            continue
        if not option.for_one_seat:
            yield option, option.in_words(value)
        elif players:
            usual = option.usual_for_a_seat
            usual = getattr(options, usual) if isinstance(usual, str) else usual
            pairs = zip(players, value, strict=False)
            if own := [f"{number} for {name}" for name, number in pairs if number != usual]:
                yield option, listing(own)


def recorded_options(options: Struct) -> dict[str, Any]:
    """The options as a record has them."""
    declared = describe(type(options))
    return {
        name: value
        for name, value in msgspec.to_builtins(options).items()
        if declared[name].is_recorded_at_default or getattr(options, name) != declared[name].default
    }


def _plainly(part: object) -> str:
    return str(part).removesuffix(".0") if isinstance(part, float) else str(part)


def _options(options_type: type[Struct]) -> Iterator[Option]:
    annotations = get_type_hints(options_type, include_extras=True)
    struct = inspect.type_info(options_type)
    assert isinstance(struct, inspect.StructType)
    for field in struct.fields:
        about = getattr(field.type, "extra_json_schema", None) or {}
        if not isinstance(field.type, inspect.Metadata) or {"title", "description"} - about.keys():
            raise TypeError(f'The option "{field.name}" needs a Meta with a title and description.')
        annotation = annotations[field.name]
        limits = _limits(field.type.type, annotation) | (field.type.extra or {})
        if "form" not in limits:
            raise TypeError(f'The option "{field.name}" must be an int, bool, Literal or str.')
        yield Option(
            name=field.name,
            title=about["title"],
            description=about["description"],
            default=field.default,
            annotation=annotation,
            **limits,
        )


def _limits(kind: inspect.Type, annotation: Any) -> dict[str, Any]:
    match kind:
        case inspect.UnionType(types=(only, inspect.NoneType())):
            return _limits(only, annotation)
        case inspect.IntType(ge=least, le=most):
            allowed = f"a whole number from {least} to {most}"
            return {"form": "number", "allowed": allowed, "least": least, "most": most}
        case inspect.VarTupleType(item_type=inspect.IntType(ge=least, le=most)):
            return {"least": least, "most": most}
        case inspect.BoolType():
            return {"form": "switch", "allowed": "true or false"}
        case inspect.LiteralType():
            # msgspec sorts a Literal's values, and forms want them as they were declared.
            choices = get_args(get_args(annotation)[0])
            allowed = listing(map(quote, choices), "or")
            return {"form": "choice", "allowed": allowed, "choices": choices}
        case inspect.StrType(max_length=most):
            return {
                "form": "text",
                "allowed": f"plain text of up to {most} characters",
                "most": most,
            }
    return {}
