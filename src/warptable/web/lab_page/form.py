"""What the lab's form offers and asks, given what has been entered on it so far."""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from msgspec.structs import replace

from warptable.engine.errors import SetupError, WarptableError
from warptable.engine.ids import slug
from warptable.engine.options import Option, describe
from warptable.engine.wording import quote, whole_number
from warptable.kit.forms import Form
from warptable.kit.lab_model import AnyModel, Question
from warptable.kit.plugin import Plugin
from warptable.lab.comparisons import Change
from warptable.lab.studies import settings, study_of
from warptable.web.lab_page.rows import MOST_ROWS, Row, field_names
from warptable.web.option_fields import Field, OptionsForm
from warptable.web.set_up_entries import options_sent

MOST_GAMES = 20_000
TOO_LONG_TO_VARY = ("text", "names", "rows")
FROM_SET_UP = re.compile(r"dice|club|(player|bot)-\d")


class BaseGame(OptionsForm):
    """The game that changes are compared with: set-up's options, and how its people play."""

    def __init__(self, game: Plugin, given: Mapping[str, Any], sent: Mapping[str, str]) -> None:
        super().__init__(game, sent)
        self.options = [
            self._field(offered, declared.default, given, declared.name)
            for declared in describe(game.rules.options_type).values()
            if (offered := self._offer(declared))
        ]
        options = game.rules.options_type(**self._chosen)
        self.model_type = game.model.for_options(options)
        self.skills = [
            self._field(each, each.default, given, each.name)
            for each in describe(game.model.skills_type).values()
            if each.name not in self.model_type.passes_over
        ]
        self.given = dict(self._chosen)

    @property
    def fields(self) -> list[Field]:
        return [*self.skills, *self.options]

    @property
    def variable(self) -> dict[str, Option]:
        """What a row can change."""
        return {
            option.name: replace(option, choices=tuple(filter(None, option.choices)))
            for option, _, _ in (*self.options, *self.skills)
            if option.form not in TOO_LONG_TO_VARY
            and option.name not in self.model_type.passes_over
        }

    def model(self) -> AnyModel:
        """If these settings do not go together, that is noted and it is the usual game's."""
        try:
            return study_of(self.game, self.given).model
        except SetupError as error:
            self.note(error)
            return study_of(self.game, {}).model

    def _offer(self, declared: Option) -> Option | None:
        """As set-up offers it. But nothing is fitted here, and any file can be loaded."""
        offered = self.game.set_up.offer(declared, self._chosen)
        return offered and replace(offered, unset=declared.unset, form=declared.form)


class LabForm:
    """It never refuses. The first thing that is wrong becomes its `problem`."""

    def __init__(self, game: Plugin, sent: Form, given: Mapping[str, Any] | None = None) -> None:
        """Its settings are those that were sent, unless they are `given`."""
        self.game, self.sent, self.problem = game, sent, ""
        given = dict(self._settings_sent()) if given is None else given
        self.assumed = self._still_assumed(given)
        """Settings that the last question put in. The next one takes them out again."""
        own = {name: value for name, value in given.items() if name not in self.assumed}
        theirs = BaseGame(game, own, sent)
        self.questions = {slug(each.text): each for each in self._questions_about(theirs)}
        if pressed := self.questions.get(sent.get("question", "")):
            self.base, self.assumed = self._assuming(pressed, theirs)
            self.rows = self._rows_for(pressed, self.base)
            self.problem = self.problem or theirs.problem
        else:
            self.base = BaseGame(game, given, sent) if self.assumed else theirs
            self.rows = self._rows_sent()
        self.base.model()
        self.problem = self.problem or self.base.problem
        self.asked = sent["question"] if pressed else self._still_asked()

    @property
    def question(self) -> Question | None:
        return self.questions.get(self.asked)

    @property
    def numbered_rows(self) -> list[tuple[str, str, Row | None]]:
        """Each with its fields' names. A form with no rows has a blank one."""
        rows: list[Row | None] = [*self.rows] or [None]
        if self.rows and "add-row" in self.sent and len(rows) < MOST_ROWS:
            rows.append(Row.suggested(self.rows[-1].option, self.rows[-1].value))
        return [(*field_names(number), row) for number, row in enumerate(rows)]

    @property
    def notes(self) -> dict[str, str]:
        """Its hidden fields."""
        kept = {name: typed for name, typed in self.sent.items() if FROM_SET_UP.fullmatch(name)}
        return kept | {"asked": self.asked, "assumed": urlencode(self.assumed)}

    def games(self) -> int:
        if not (typed := self.sent.get("games", "").strip()):
            return self.base.model_type.games_to_compare
        if (games := whole_number(typed.replace(",", ""))) not in range(1, MOST_GAMES + 1):
            raise SetupError(
                f"This page plays from 1 to {MOST_GAMES:,} games. For more, use warptable sim."
            )
        return int(games)

    def changes(self) -> list[Change]:
        if self.problem:
            raise SetupError(self.problem)
        return [change for row in self.rows for change in row.changes()]

    def note(self, error: WarptableError) -> None:
        self.problem = self.problem or error.for_a_page

    def _settings_sent(self) -> Iterator[tuple[str, object]]:
        for name, option in settings(self.game).items():
            try:
                yield from options_sent({name: option}, self.sent).items()
            except WarptableError as error:  # It is an upload, or what was pasted.
                self.note(error)
                yield from options_sent({name: option}, self.sent.without_files()).items()

    def _still_assumed(self, given: Mapping[str, Any]) -> dict[str, str]:
        """One that the reader has changed since is their own."""
        declared = settings(self.game)
        return {
            name: typed
            for name, typed in parse_qsl(self.sent.get("assumed", ""))
            if name in declared and given.get(name) == declared[name].parse([typed])
        }

    def _assuming(self, question: Question, theirs: BaseGame) -> tuple[BaseGame, dict[str, str]]:
        """The game with what the question needs, and what had to be put in."""
        declared = settings(self.game)
        new = {n: value for n, value in question.assuming.items() if theirs.given.get(n) != value}
        base = BaseGame(self.game, theirs.given | new, self.sent) if new else theirs
        return base, {name: declared[name].spell(value) for name, value in new.items()}

    def _questions_about(self, theirs: BaseGame) -> Iterator[Question]:
        """Those that have something to vary, and overrule nothing that the reader has chosen."""
        chosen = {each.option.name for each in theirs.fields if each.is_changed}
        for question in theirs.model().questions():
            base, assumed = self._assuming(question, theirs)
            if chosen.isdisjoint(assumed) and (
                not question.change or self._rows_for(question, base)
            ):
                yield question

    def _rows_for(self, question: Question, base: BaseGame) -> list[Row]:
        if not (option := base.variable.get(question.change)):
            return []
        if isinstance(question.values, range):
            return [Row.over(option, question.values)]
        others = (each for each in question.values if each != base.given[option.name])
        return [Row(option, each) for each in others]

    def _still_asked(self) -> str:
        """The question that was pressed, for as long as the form still asks it."""
        if not (question := self.questions.get(asked := self.sent.get("asked", ""))):
            return ""
        is_assumed = all(self.base.given.get(n) == v for n, v in question.assuming.items())
        return asked if is_assumed and self.rows == self._rows_for(question, self.base) else ""

    def _rows_sent(self) -> list[Row]:
        rows, sent, variable = [], self.sent, self.base.variable
        for menu, field in map(field_names, range(MOST_ROWS)):
            name = sent.get(menu, "")
            if not name or sent.get("drop-row") == menu:
                continue
            if name not in variable:
                self.problem = self.problem or f"This game has no {self._title(name)} to change."
            elif self._is_left_over(variable[name], menu, field):
                rows.append(Row.suggested(variable[name], self.base.given[name]))
            else:
                rows.append(self._row_sent(variable[name], field))
        return rows

    def _is_left_over(self, option: Option, menu: str, field: str) -> bool:
        """Was the row's value meant for another option, or is it no longer among the choices?"""
        if (was := self.sent.get(f"{menu}-was")) is None:
            return False
        is_gone = option.form == "choice" and self.sent.get(field) not in option.choices
        return was != option.name or is_gone

    def _row_sent(self, option: Option, field: str) -> Row:
        try:
            return Row.sent(option, self.sent, field)
        except WarptableError as error:
            self.note(error)
            return Row.suggested(option, self.base.given[option.name])

    def _title(self, name: str) -> str:
        declared = settings(self.game)
        return quote(declared[name].title if name in declared else name)
