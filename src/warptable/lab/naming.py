"""Studies in a page's words: what each one is set to, and what sets it apart from the first."""

from collections.abc import Mapping, Sequence
from typing import Any

from warptable.engine.options import Option
from warptable.engine.wording import listing, quote
from warptable.kit.registry import find_plugin
from warptable.lab.studies import Study, settings


def names_of(studies: Sequence[Study]) -> list[str]:
    """A short name for each, such as "Lives: 3"."""
    base, declared = studies[0], settings(find_plugin(studies[0].game))
    first = {varied: base.values[varied]} if (varied := _only_one_varied(studies)) else {}
    changes = [first, *(study.changes_from(base) for study in studies[1:])]
    return [
        "; ".join(setting_in_words(declared[name], value) for name, value in each.items())
        or ("As set up" if study is base else study.label)
        for study, each in zip(studies, changes, strict=True)
    ]


def reading_order(studies: Sequence[Study]) -> list[int]:
    """Their numbers. In a range, the first takes its place among the rest."""
    varied = _only_one_varied(studies)
    values = [study.values.get(varied) for study in studies]
    if len(studies) > 2 and all(type(value) is int for value in values):
        return [number for _, number in sorted(zip(values, range(len(values)), strict=True))]
    return list(range(len(studies)))


def _only_one_varied(studies: Sequence[Study]) -> str:
    varied = {name for study in studies for name in study.changes_from(studies[0])}
    return varied.pop() if len(varied) == 1 else ""


def set_up_in_words(study: Study) -> list[str]:
    """The settings that are not at their defaults. Free text is left out."""
    return [
        setting_in_words(option, study.values[name])
        for name, option in settings(find_plugin(study.game)).items()
        if study.values[name] != option.default and option.form != "text"
    ]


def change_in_words(study: Study, base: Study) -> str:
    """The subject of a sentence, such as "No mercy" or "Setting Lives to 3"."""
    changes, declared = study.changes_from(base), settings(find_plugin(study.game))
    own: Mapping[tuple[str, Any], str] = study.model.change_names
    if len(changes) != 1:
        each = (setting_in_words(declared[name], value) for name, value in changes.items())
        return f"Playing with {listing(each) or study.label}"
    ((name, value),) = changes.items()
    if isinstance(value, str | int) and (name, value) in own:
        return own[name, value]
    option = declared[name]
    if option.form == "switch":
        return f"Turning {option.title} {value_in_words(option, value)}"
    return f"Setting {option.title} to {value_in_words(option, value)}"


def setting_in_words(option: Option, value: Any) -> str:
    return f"{option.title}: {value_in_words(option, value)}"


def value_in_words(option: Option, value: Any) -> str:
    if value in (None, ()):
        return option.unset or "the usual"
    if option.form == "files":
        return ", ".join(each if isinstance(each, str) else "a file" for each in value)
    return quote(value) if option.form == "text" else option.in_words(value)
