"""A table played in a terminal, by its host. It knows prompts and presenters, and no game."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import UNSET

from warptable.cli.terminal_output import Output, seat_style
from warptable.commentary.finale import finale
from warptable.commentary.log import entries, status_of
from warptable.engine.capabilities.roster import Roster
from warptable.engine.capabilities.secrets import HOST
from warptable.engine.errors import WarptableError
from warptable.engine.names import matching
from warptable.engine.options import changed_options
from warptable.engine.prompts import Prompt
from warptable.engine.wording import printable, shell_word
from warptable.kit.presenter import AnyPresenter
from warptable.kit.registry import presenter_for
from warptable.kit.terminal_text import AnyTerminalText
from warptable.tables import bots, play, roster, seats, undo
from warptable.tables.errors import NoSuchTableError
from warptable.tables.model import Table
from warptable.tables.store import Store
from warptable.tables.views import TableView, whole_game

HELP = "Type undo, redo, board, list, help or quit at any time. Every answer is saved as you go."
STEPS_RECAPPED = 4


class Terminal:
    def __init__(self, store: Store, table: Table, data: Path | None) -> None:
        self._store, self._table, self._data = store, table, data
        self._out = Output()
        self._told_step = max(table.step - STEPS_RECAPPED, 0)
        self._told_repair = ""
        self._last_asked: object = -1

    @property
    def _presenter(self) -> AnyPresenter:
        return presenter_for(self._table.rules)

    @property
    def _text(self) -> AnyTerminalText:
        return self._table.plugin.terminal_text(self._presenter)

    def play(self) -> None:
        say = self._out.say
        say(f"{self._table.plugin.title}, table {self._table.code}", "bold")
        for option, value in changed_options(self._table.settled_options, self._table.names):
            say(f"{option.title}: {' '.join(value.split())}")
        for doubt in self._presenter.doubts():
            say(doubt, "yellow")
        self._help("dim")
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
                    for line in str(error).splitlines():
                        say(line, "red")
        except (EOFError, KeyboardInterrupt):
            self._store.keep_in_place()
            say()
            if not self._table.finished:
                data = f" --data {shell_word(self._data)}" if self._data else ""
                say(f"Saved. To go on: warptable resume {self._table.code}{data}")

    def _catch_up(self) -> Prompt | None:
        """Tell what has happened since the last look, here or at any other screen."""
        with self._store.reading() as db:
            self._table = table = db.table(self._table.code)
            steps = db.steps(table.code, self._told_step + 1, table.step, states=False)
        self._told_step = table.step
        self._out.log(entries(self._presenter, steps, []))
        if table.repair != self._told_repair:
            self._told_repair = table.repair
            self._out.say(table.repair, "bold yellow")
        return table.position.prompt

    def _take(self, prompt: Prompt) -> None:
        table, state = self._table, self._table.position.state
        if bot := bots.bot_to_play(table):
            self._last_asked = -1  # The board will have changed by the time a person is asked.
            self._play_bot(bot)
            return

        rolls = prompt.kind == "chance" and table.dice == "table"
        typed = self._ask(prompt, "Enter" if rolls else self._text.typing_help(state, prompt))
        if typed.lower() in ("quit", "exit"):
            raise EOFError
        if command := self._command(typed, prompt):
            command()
        elif typed or rolls:
            answer = self._text.read_typed(state, prompt, typed) if typed else UNSET
            self._do(play.answer, table.seq, answer, follow_up=True)

    def _play_bot(self, bot: str) -> None:
        """If its answer is not taken, a person says when to try again."""
        thought = bots.BotRequest.at(self._table, bot).think()
        try:
            self._store.write(lambda db: bots.answer_as_bot(db, self._table, thought))
        except NoSuchTableError:
            raise
        except WarptableError as error:
            self._out.say(str(error), "red")
            if _read_line("Enter for the bot to try again, or quit").lower() in ("quit", "exit"):
                raise EOFError from None

    def _command(self, typed: str, prompt: Prompt) -> Callable[[], object] | None:
        """What the terminal itself does about these words, if they are not an answer."""
        commands: dict[str, Callable[[], object]] = {
            "undo": lambda: self._rewind(undo.undo),
            "redo": lambda: self._rewind(undo.redo),
            "board": lambda: self._out.board(self._table, self._presenter),
            "list": lambda: self._list_options(prompt),
            "hint": lambda: self._hint(prompt),
            "auto": lambda: self._toggle_autoplay(prompt),
            "help": self._help,
            "?": self._help,
            **dict.fromkeys(("call time", "call-time"), lambda: self._do(roster.call_time)),
        }
        if prompt.kind == "chance":
            commands["roll"] = lambda: self._do(play.answer, self._table.seq, follow_up=True)
        if typed in prompt.options:
            return None
        return commands.get(typed.lower()) or self._command_about_someone(typed)

    def _command_about_someone(self, typed: str) -> Callable[[], object] | None:
        table = self._table
        verb, _, name = (part.strip() for part in typed.partition(" "))
        name = name.removeprefix("player=")  # As a game's own commands are typed.
        known = next(iter(matching(name, table.names)), name)
        commands: dict[str, Callable[[], object]] = {
            "join": lambda: self._join(name),
            "leave": lambda: self._do(roster.leave, known),
            "back": lambda: self._do(roster.come_back, known),
            "bot": lambda: self._tell_notice(self._do(seats.let_a_bot_mind, known)),
        }
        return commands.get(verb.lower()) if name else None

    def _join(self, name: str) -> None:
        asking = [each.name for each in self._table.arrivals if each.status == "asking"]
        if asker := next(iter(matching(name, asking)), None):
            self._do(roster.answer_the_door, asker, let_in=True)
        else:
            self._do(roster.add, name)

    def _ask(self, prompt: Prompt, how: str) -> str:
        table, presenter, say = self._table, self._presenter, self._out.say
        state = table.position.state
        asked = table.seq if prompt.seat is None else (prompt.seat, self._text.moment(state))
        if asked != self._last_asked:
            self._out.board(table, presenter)
        self._last_asked = asked
        for name in (each.name for each in table.arrivals if each.status == "asking"):
            say(f"{name} wants to join by phone. To let them in, type: join {name}", "yellow")
        say(presenter.headline(state, prompt), f"bold {seat_style(table, prompt.seat)}")
        if hint := presenter.hint(state, prompt):
            say(hint, "dim")
        for line in self._text.menu(state, prompt):
            say(line)
        return _read_line(how)

    def _help(self, style: str = "") -> None:
        for line in _help_lines(self._table):
            self._out.say(line, style)

    def _hint(self, prompt: Prompt) -> None:
        table = self._table
        advice = bots.BotRequest.at(table, bots.adviser(table, [table.host_token])).think()
        self._out.say(
            f"Hint: {self._presenter.label(table.position.state, prompt, advice)}", "yellow"
        )

    def _toggle_autoplay(self, prompt: Prompt) -> None:
        game_bots = self._table.plugin.bots
        if prompt.seat is None or not game_bots or not game_bots.autoplay_label:
            raise WarptableError("There is nothing in this game that can be played for you.")
        seat = self._table.seats[prompt.seat]
        self._do(seats.set_autoplay, seat.name, not seat.autoplay)
        self._out.say(f"{game_bots.autoplay_label}: {'off' if seat.autoplay else 'on'}.")

    def _list_options(self, prompt: Prompt) -> None:
        state, presenter = self._table.position.state, self._presenter
        self._out.columns(presenter.label(state, prompt, option) for option in prompt.options)

    def _rewind(self, way: Callable[..., Table]) -> None:
        self._tell_notice(self._do(way, self._table.seq))

    def _tell_notice(self, table: Table) -> None:
        with self._store.reading() as db:
            notice = db.notices(table.code, table.step, table.step)[-1]
        self._out.say(f"  {notice.text}", "italic")

    def _do(self, work: Callable[..., Table], *arguments: Any, **more: Any) -> Table:
        """Change the table as its host, in one transaction."""
        code, tokens = self._table.code, [self._table.host_token]
        return self._store.write(lambda db: work(db, code, tokens, *arguments, **more))

    def _end(self) -> None:
        self._out.board(self._table, self._presenter)
        self._out.say()
        result = status_of(TableView(self._table, HOST))
        self._out.say(f"{result}!", "bold")
        with self._store.reading() as db:
            history = list(whole_game(db, self._table, HOST))
        for line in finale(self._presenter, history).story:
            if line.text != f"{result}.":
                self._out.say(line.text)
        if _read_line("Enter to leave, or undo").lower() != "undo":
            raise EOFError
        self._rewind(undo.undo)


def _help_lines(table: Table) -> Iterator[str]:
    yield HELP
    if table.dice == "real":
        yield "Type roll to have the table roll or draw for you."
    if people := Roster.of(table.rules):
        ending = " To end early, type call time." * people.can_call_time
        yield f"As people come and go, type join NAME, leave NAME or back NAME.{ending}"
    if game_bots := table.plugin.bots:
        yield "Type bot NAME to have a bot play for someone until they are back."
        if game_bots.autoplay_label:
            yield f'Type hint for advice, or auto for "{game_bots.autoplay_label}".'


def _read_line(how: str) -> str:
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` the arrow keys)
    return input(f"[{printable(how)}] > ").strip()
