"""Printing to a terminal, and writing what a command makes."""

from pathlib import Path

import rich_click as click

from warptable.engine.errors import WarptableError
from warptable.engine.wording import printable

A_PATH = click.Path(path_type=Path, readable=False)
"""Unchecked, so that a bad one is refused in our words, when it is opened."""


def say(text: str = "") -> None:
    click.echo(printable(text))


def complain(text: str) -> None:
    click.echo("\n".join(map(printable, text.split("\n"))), err=True)


def write_new(path: Path, saved: bytes) -> None:
    """It never writes over a file."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as output:
            output.write(saved)
    except OSError as error:
        raise WarptableError(f"{path} was not written: {str(error.strerror).lower()}.") from error
