"""What is to be studied: a game, its options, and how its people play."""

import re
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence, Sized
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from warptable.engine.errors import SetupError
from warptable.engine.options import Option, describe, labelling, read_options
from warptable.engine.wording import quote, suggestion
from warptable.kit.lab_model import AnyModel
from warptable.kit.plugin import Plugin
from warptable.kit.registry import find_plugin

MOST_VARIANTS = 30


class Study(Struct, frozen=True):
    game: str
    options: Struct
    skills: Struct
    label: str = "as given"

    @property
    def model(self) -> AnyModel:
        return _model(self.game, self.options, self.skills)

    @property
    def values(self) -> dict[str, Any]:
        """Of all its `settings`."""
        return asdict(self.skills) | asdict(self.options)

    def changes_from(self, base: "Study") -> dict[str, Any]:
        before = base.values
        return {name: value for name, value in self.values.items() if value != before[name]}

    def has_other_players_than(self, base: "Study") -> bool:
        """Has a list with a value for each player changed how many play, without saying so?"""
        is_the_same = len(self.model.sides) == len(base.model.sides)
        return not is_the_same and "players" not in self.changes_from(base)


def settings(game: Plugin) -> dict[str, Option]:
    return {**describe(game.model.skills_type), **describe(game.rules.options_type)}


def study_of(game: Plugin, given: Mapping[str, object]) -> Study:
    """A study from options and skills. Anything wrong is refused before a game is played."""
    skills_type = game.model.skills_type
    skills = {name: value for name, value in given.items() if name in describe(skills_type)}
    options = {name: value for name, value in given.items() if name not in skills}
    study = Study(
        game.id, read_options(game.rules.options_type, options), read_options(skills_type, skills)
    )
    _model(study.game, study.options, study.skills)
    return study


def variants(
    game: Plugin,
    given: Mapping[str, object],
    versus: Sequence[str],
    sweep: str = "",
    parse: Callable[[Option, Sequence[str]], object] = Option.parse,
) -> list[Study]:
    """Each of `versus` is `option=value`, or several with spaces between. The first is the base."""
    changes = [[_assignment(game, word) for word in _words(each)] for each in versus]
    if sweep:
        changes += [[each] for each in _swept(game, sweep)]
    must_be_few_enough(changes)
    studies = [] if sweep and not versus else [study_of(game, given)]
    for change in changes:
        study = study_of(
            game, {**given, **{option.name: parse(option, [typed]) for option, typed in change}}
        )
        studies.append(
            replace(study, label=" ".join(f"{option.name}={typed}" for option, typed in change))
        )
    return studies


def must_be_few_enough(changes: Sized) -> None:
    if len(changes) > MOST_VARIANTS:
        raise SetupError(f"That is {len(changes)} variants, and the most is {MOST_VARIANTS}.")


def _words(typed: str) -> list[str]:
    if typed.count("=") < 2:
        return [typed]
    try:
        return shlex.split(typed)
    except ValueError:
        raise SetupError(f"A quotation mark is not closed in {quote(typed)}.") from None


def _assignment(game: Plugin, word: str) -> tuple[Option, str]:
    name, equals, typed = word.partition("=")
    name, known = name.strip().lstrip("-").replace("-", "_").lower(), settings(game)
    if name not in known:
        raise SetupError(f"There is no option {quote(name)}. {suggestion(name, known)}")
    option = known[name]
    if not equals or not (typed.strip() or option.can_be_blank):
        raise SetupError(f"Give {name} a value, as in {name}=VALUE. It is {option.allowed}.")
    return option, typed.strip()


def _swept(game: Plugin, sweep: str) -> Iterator[tuple[Option, str]]:
    """`lives=1..9`, `clear=0.5..0.9:0.1`, or `mercy=pairs,streak,off`."""
    option, typed = _assignment(game, sweep)
    number = r"(\d{1,9}(?:\.\d{1,9})?)"
    if not (bounds := re.fullmatch(rf"{number}\.\.{number}(?::{number})?", typed)):
        if option.form == "number" and re.search(r"\d,0\d\d", typed):
            why = "Commas go between a sweep's values, so write a thousand as 1000."
            raise SetupError(f"{quote(typed)} could mean two things. {why}")
        yield from ((option, value.strip()) for value in typed.split(","))
        return
    first, last = float(bounds[1]), float(bounds[2])
    step = float(bounds[3] or (0.1 if "." in bounds[1] + bounds[2] else 1))
    if not step or not 0 <= (last - first) / step < MOST_VARIANTS:
        raise SetupError(
            f"A sweep goes upwards, in {MOST_VARIANTS} steps at most, as in lives=1..9:2."
        )
    yield from (
        (option, f"{first + n * step:.9g}") for n in range(int((last - first) / step + 1e-9) + 1)
    )


@lru_cache(maxsize=64)
def _model(game: str, options: Struct, skills: Struct) -> AnyModel:
    plugin = find_plugin(game)
    with labelling(settings(plugin).values()):
        return plugin.model.for_options(options)(options, skills)
