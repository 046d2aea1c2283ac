"""A table played in a terminal. It knows prompts and presenters, and no game."""

import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import UNSET
from rich.columns import Columns
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from warptable.commentary.finale import finale
from warptable.commentary.log import entries, status_of
from warptable.engine.errors import WarptableError
from warptable.engine.options import changed_options
from warptable.engine.prompts import Prompt
from warptable.engine.wording import printable
from warptable.kit.presenter import presenter_for
from warptable.tables import bots, play, seats, undo
from warptable.tables.errors import NoSuchTableError
from warptable.tables.model import Table
from warptable.tables.store import Store
from warptable.tables.transaction import Transaction

HELP = "Type undo, redo, board, list, help or quit at any time. Every answer is saved as you go."
STEPS_RECAPPED = 4
STYLES = {"purple": "magenta", "orange": "dark_orange", "pink": "hot_pink", "teal": "cyan"}


class Terminal:
    def __init__(self, store: Store, table: Table, data: Path | None) -> None:
        self._store = store
        self._table = table
        self._data = data
        self._presenter = presenter_for(table.position.game)
        self._console = Console(markup=False, highlight=False, emoji=False)
        self._told_step = max(table.step - STEPS_RECAPPED, 0)
        self._last_asked: int | str = -1

    def play(self) -> None:
        self._say(f"{self._table.game_type.title}, table {self._table.code}", "bold")
        for option, value in changed_options(self._table.settled_options):
            self._say(f"{option.title}: {' '.join(value.split())}")
        for doubt in self._presenter.doubts():
            self._say(doubt, "yellow")
        self._say(HELP, "dim")
        if self._table.game_type.chores:
            self._say(f'Type hint for advice, or auto for "{self._presenter.chores_label}".', "dim")
        try:
            while True:
                prompt = self._catch_up()
                try:
                    if prompt:
                        self._take(prompt)
                    else:
                        self._end()
                except NoSuchTableError:
                    raise
                except WarptableError as error:
                    self._say(str(error), "red")
        except (EOFError, KeyboardInterrupt):
            self._say("")
            if not self._table.finished:
                data = f" --data {shlex.quote(str(self._data))}" if self._data else ""
                self._say(f"Saved. To go on: warptable resume {self._table.code}{data}")

    def _catch_up(self) -> Prompt | None:
        """Tell what has happened since the last look, here or at any other screen."""
        with self._store.reading() as db:
            self._table = db.table(self._table.code)
            steps = db.steps(self._table.code, self._told_step + 1, self._table.step)
        self._told_step = self._table.step
        for entry in entries(self._presenter, steps, []):
            for line in entry.lines:
                rule = f"  (rule {line.rule})" if line.rule else ""
                self._console.print(Text.assemble("  ", printable(line.text), (rule, "dim")))
        return self._table.position.prompt

    def _take(self, prompt: Prompt) -> None:
        table, state = self._table, self._table.position.state
        if bot := bots.bot_to_play(table):
            self._last_asked = -1  # The board will have changed by the time a person is asked.
            thought = bots.Question.at(table, bot).think()
            with self._store.writing() as db:
                bots.answer_as_bot(db, table.code, table.seq, thought)
            return

        rolls = prompt.kind == "chance" and table.dice == "table"
        typed = self._ask(prompt, "Enter" if rolls else self._presenter.typing_help(state, prompt))
        commands: dict[str, Callable[[], object]] = {
            "undo": lambda: self._rewind(undo.undo),
            "redo": lambda: self._rewind(undo.redo),
            "board": self._show_board,
            "list": lambda: self._list_options(prompt),
            "hint": lambda: self._hint(prompt),
            "auto": lambda: self._toggle_chores(prompt),
            "help": lambda: self._say(HELP),
            "?": lambda: self._say(HELP),
        }
        if typed.lower() in ("quit", "exit"):
            raise EOFError
        if typed.lower() in commands:
            commands[typed.lower()]()
        elif typed or rolls:
            answer = self._presenter.read_typed(state, prompt, typed) if typed else UNSET
            with self._store.writing() as db:
                play.answer(db, table.code, [table.host_token], table.seq, answer, follow_up=True)

    def _ask(self, prompt: Prompt, how: str) -> str:
        state = self._table.position.state
        asked = self._table.seq if prompt.seat is None else self._table.names[prompt.seat]
        if asked != self._last_asked:
            self._show_board()
        self._last_asked = asked
        self._say(self._presenter.headline(state, prompt), f"bold {self._style(prompt.seat)}")
        if hint := self._presenter.hint(state, prompt):
            self._say(hint, "dim")
        for line in self._presenter.menu(state, prompt):
            self._say(line)
        return _read_line(how)

    def _hint(self, prompt: Prompt) -> None:
        table = self._table
        advice = bots.Question.at(table, bots.adviser(table, [table.host_token])).think()
        self._say(f"Hint: {self._presenter.label(table.position.state, prompt, advice)}", "yellow")

    def _toggle_chores(self, prompt: Prompt) -> None:
        table = self._table
        if prompt.seat is None or not table.game_type.chores:
            raise WarptableError("There is nothing in this game that can be played for you.")
        seat = table.seats[prompt.seat]
        with self._store.writing() as db:
            seats.leave_chores(
                db, table.code, [table.host_token], seat.name, not seat.leaves_chores
            )
        self._say(f"{self._presenter.chores_label}: {'off' if seat.leaves_chores else 'on'}.")

    def _list_options(self, prompt: Prompt) -> None:
        state = self._table.position.state
        labels = (self._presenter.label(state, prompt, option) for option in prompt.options)
        self._console.print(Columns([Text(printable(label)) for label in labels], padding=(0, 3)))

    def _rewind(self, way: Callable[[Transaction, str, list[str], int], Table]) -> None:
        with self._store.writing() as db:
            table = way(db, self._table.code, [self._table.host_token], self._table.seq)
            notice = db.notices(table.code, table.step, table.step)[-1]
        self._say(f"  {notice.text}", "italic")

    def _show_board(self) -> None:
        state = self._table.position.state
        self._say("")
        grid = Grid.grid(padding=(0, 2))
        for standing in self._presenter.standings(state):
            filled = round(standing.progress * 20)
            grid.add_row(
                Text(self._table.names[standing.seat], self._style(standing.seat)),
                Text("out" if standing.out else standing.score),
                Text("=" * filled + ">" + "." * (20 - filled), self._style(standing.seat)),
                Text(printable(standing.place)),
            )
        self._console.print(grid)
        for line in self._presenter.text_board(state):
            self._say(line)

    def _end(self) -> None:
        self._show_board()
        self._say("")
        self._say(f"{status_of(self._table)}!", "bold")
        with self._store.reading() as db:
            steps = db.steps(self._table.code, 0, self._table.step)
        for line in finale(self._presenter, steps).story:
            self._say(line.text)
        if _read_line("Enter to leave, or undo").lower() != "undo":
            raise EOFError
        self._rewind(undo.undo)

    def _style(self, seat: int | None) -> str:
        colour = "default" if seat is None else self._table.seats[seat].colour
        return STYLES.get(colour, colour)

    def _say(self, text: str, style: str = "") -> None:
        self._console.print(Text(printable(text), style), soft_wrap=True)


def _read_line(how: str) -> str:
    if sys.stdin is None:
        raise EOFError
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` the arrow keys)
    return input(f"[{printable(how)}] > ").strip()
