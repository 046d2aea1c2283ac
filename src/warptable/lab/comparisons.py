"""What the lab's page has been asked to compare, and the command that does the same."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from warptable.engine.errors import OptionError, SetupError
from warptable.engine.options import Option, describe
from warptable.engine.wording import shell_word
from warptable.kit.registry import find_plugin
from warptable.lab.naming import names_of, reading_order, setting_in_words, value_in_words
from warptable.lab.studies import Study, must_be_few_enough, settings, study_of


class Change(NamedTuple):
    """One variant: a setting, and the value that it has there."""

    name: str
    value: Any


class Playable(NamedTuple):
    name: str
    options: dict[str, Any]
    players: int


class Comparison(NamedTuple):
    studies: tuple[Study, ...]
    """The first is the game that the rest are compared with."""
    playable: tuple[Playable, ...]
    """Those that differ in their rules or their number of players."""
    arguments: tuple[str, ...]
    """For `warptable sim`, apart from the number of games."""
    files: dict[str, bytes]
    """What the arguments name, such as a board of one's own."""

    def command(self, games: int) -> str:
        words = ("warptable", "sim", *self.arguments, "--games", str(games))
        # Within double quotes, a shell would read a backslash.
        return " ".join(shlex.quote(each) if "\\" in each else shell_word(each) for each in words)


def comparison(game_id: str, given: Mapping[str, object], changes: Sequence[Change]) -> Comparison:
    """A change that leaves the game as it is, as one of a range may, is passed over."""
    must_be_few_enough(changes)
    game = find_plugin(game_id)
    declared = settings(game)
    given = {name: value for name, value in given.items() if value != declared[name].default}
    base = study_of(game, given)
    files: dict[str, bytes] = {}
    studies, arguments = [base], [game_id]
    for name, option in declared.items():
        if base.values[name] != option.default:
            arguments += _flags(option, base.values[name], files)
    for name, value in changes:
        study = _variant(base, given, declared[name], value)
        if all(study.values != other.values for other in studies):
            label = f"{name}={_typed(declared[name], study.values[name], files)}"
            studies.append(replace(study, label=label))
            arguments += ["--vs", label]
    if changes and len(studies) == 1:
        option = declared[changes[0].name]
        raise SetupError(
            f'"{option.title}" is already {value_in_words(option, base.values[option.name])} in '
            "the game to compare with. Choose another value."
        )
    return Comparison(tuple(studies), tuple(_playable(studies)), tuple(arguments), files)


def _variant(base: Study, given: Mapping[str, object], option: Option, value: Any) -> Study:
    what = f"“{setting_in_words(option, value)}”"
    try:
        study = study_of(find_plugin(base.game), {**given, option.name: value})
    except SetupError as error:
        raise OptionError(str(error), f"{what} cannot be played. {error.for_a_page}") from None
    if study.has_other_players_than(base):
        ours, theirs = study.model.players, base.model.players
        raise SetupError(
            f"{what} is for {ours} players, but the game to compare with has {theirs}. "
            f'Give a value for each of the {theirs}, or set that game\'s "Players" to {ours}.'
        )
    return study


def _playable(studies: Sequence[Study]) -> Iterator[Playable]:
    if len({(study.options, study.model.players) for study in studies}) == 1:
        studies = studies[:1]  # Only how people play differs, which no table is told.
    seen, names = [], names_of(studies)
    for study, name in ((studies[n], names[n]) for n in reading_order(studies)):
        if (table := (study.options, study.model.players)) not in seen:
            seen.append(table)
            options = {each: study.values[each] for each in describe(type(study.options))}
            yield Playable(name, options, study.model.players)


def _flags(option: Option, value: Any, files: dict[str, bytes]) -> list[str]:
    flag = option.name.replace("_", "-")
    if option.form == "switch":
        return [f"--{flag}" if value else f"--no-{flag}"]
    each = value if option.form == "names" else [_typed(option, value, files)]
    return [word for typed in each for word in (f"--{flag}", typed)]


def _typed(option: Option, value: Any, files: dict[str, bytes]) -> str:
    """A value as `sim` takes it. One that has to be a file is added to `files`."""
    if isinstance(value, Struct):
        name = f"{option.name}-{len(files) + 1}.json"
        files[name] = msgspec.json.encode(value)
        return name
    if isinstance(value, bool):
        return str(value).lower()
    if option.form in ("list", "files", "rows"):
        return option.spell(value).replace(", ", ",").replace("\n", ";")
    return option.spell(value)
