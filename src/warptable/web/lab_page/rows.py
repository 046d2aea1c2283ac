"""The lines of the lab's form that read "What if ... were ..."."""

from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from warptable.engine.errors import SetupError
from warptable.engine.options import Option
from warptable.engine.wording import whole_number
from warptable.kit.forms import Form
from warptable.lab.comparisons import Change
from warptable.lab.studies import MOST_VARIANTS
from warptable.web.set_up_entries import option_sent

MOST_ROWS = 6
ON_OR_OFF = {"true": "On", "false": "Off"}


class Row(NamedTuple):
    """One setting at another value. A number may run on from there, `until` another."""

    option: Option
    value: Any
    """As it was entered, and not yet checked."""
    until: str = ""
    step: str = ""

    @classmethod
    def suggested(cls, option: Option, now: Any) -> Self:
        """For a setting that has just been chosen: another of its choices, or what it is now."""
        now = option.default if now is None else now
        if option.form == "switch":
            return cls(option, not now)
        return cls(option, next((each for each in option.choices if each != now), now))

    @classmethod
    def over(cls, option: Option, numbers: range) -> Self:
        return cls(option, numbers[0], str(numbers[-1]), str(numbers.step))

    @classmethod
    def sent(cls, option: Option, form: Form, field: str) -> Self:
        is_given = form.get(field, "").strip() or f"{field}-file" in form.uploads
        value = option_sent(option, form, field) if is_given else None
        if option.form == "file" and is_given:
            value = option.read(value)
        return cls(option, value, form.get(f"{field}-until", ""), form.get(f"{field}-step", ""))

    def control(self, field: str) -> tuple[Option, Any]:
        """The option and value to draw set-up's control from. A switch spells out both ways."""
        option = replace(self.option, name=field, pasting="")
        if option.form == "switch":
            both = replace(option, form="choice", choices=tuple(ON_OR_OFF), labels=ON_OR_OFF)
            return both, str(self.value).lower()
        if option.form == "file":
            return option, self.value or ""
        # An empty box shows the default, which here would read as a value.
        return option if option.can_be_blank else replace(option, default=" "), self.value

    def changes(self) -> list[Change]:
        option = self.option
        if self.value is None and not option.can_be_blank:
            raise SetupError(f'Give "{option.title}" a value to try. It is {option.allowed}.')
        first = option.default if self.value is None else option.read(self.value)
        if option.form != "number" or not self.until.strip():
            return [Change(option.name, first)]
        last, step = option.read(option.parse([self.until])), whole_number(self.step.strip() or "1")
        if first is None or last < first or isinstance(step, str) or step < 1:
            raise SetupError(f'A range of "{option.title}" goes upwards, in steps of 1 or more.')
        if len(values := range(first, last + 1, step)) > MOST_VARIANTS:
            raise SetupError(
                f"That is {len(values):,} values, and the most is {MOST_VARIANTS}. "
                "Take larger steps."
            )
        return [Change(option.name, each) for each in values]


def field_names(number: int) -> tuple[str, str]:
    """Those of a row's menu and of its control."""
    suffix = str(number + 1) if number else ""
    return f"change{suffix}", f"to{suffix}"
