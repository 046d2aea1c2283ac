"""What a table looks like in a terminal."""

from collections.abc import Iterable

from rich.columns import Columns
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from warptable.commentary.log import Entry
from warptable.engine.wording import printable
from warptable.kit.presenter import AnyPresenter, Standing
from warptable.tables.model import Table

BAR_WIDTH = 20
STYLES = {"purple": "magenta", "orange": "dark_orange", "pink": "hot_pink", "teal": "cyan"}


class Output:
    def __init__(self) -> None:
        self._console = Console(markup=False, highlight=False, emoji=False)

    def say(self, text: str = "", style: str = "") -> None:
        self._console.print(Text(printable(text), style), soft_wrap=True)

    def log(self, entries: Iterable[Entry]) -> None:
        for line in (line for entry in entries for line in entry.lines):
            rule = f"  (rule {line.rule})" if line.rule else ""
            self._console.print(Text.assemble("  ", printable(line.text), (rule, "dim")))

    def columns(self, labels: Iterable[str]) -> None:
        self._console.print(Columns([Text(printable(label)) for label in labels], padding=(0, 3)))

    def board(self, table: Table, presenter: AnyPresenter) -> None:
        state, away = table.position.state, table.attendance.away
        self.say()
        grid = Grid.grid(padding=(0, 2))
        for standing in sorted(presenter.standings(state), key=lambda each: each.seat in away):
            style = seat_style(table, standing.seat)
            grid.add_row(
                Text(table.names[standing.seat], style),
                Text("out" if standing.out else standing.score),
                Text(_bar(standing), style),
                Text(printable(standing.place) + " (away)" * (standing.seat in away)),
            )
        self._console.print(grid)
        for line in table.plugin.terminal_text(presenter).board(state):
            self.say(line)
        if table.attendance.is_time_called and not table.finished:
            self.say(f"Last {presenter.round_name}!", "bold red")


def seat_style(table: Table, seat: int | None) -> str:
    colour = "default" if seat is None else table.seats[seat].colour
    return STYLES.get(colour, colour)


def _bar(standing: Standing) -> str:
    if standing.progress is None:
        return ""
    filled = round(standing.progress * BAR_WIDTH)
    return "=" * filled + ">" + "." * (BAR_WIDTH - filled)
