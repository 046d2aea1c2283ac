"""Reads files as people really save them, and writes ones that they can edit."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from warptable.engine.errors import WarptableError
from warptable.engine.wording import printable, quote

MEBIBYTE = 1024 * 1024
LARGEST_FILE = 8 * MEBIBYTE
MOST_DOTS_IN_A_KEY = 32
ENCODINGS = (
    *("utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
    "cp1252",
)

_NOT_TEXT = "It is not a text file in UTF-8, UTF-16, UTF-32 or Windows-1252."

# An unclosed text runs to the end of its line, or each quote within it would start a new search.
_QUOTED = r'"(?:\\.|[^"\\\n])*+"?'
_DOT_AND_PART = rf"\.[ \t]*+(?:[\w-]++|{_QUOTED}|'[^'\n]*+')[ \t]*+"


class FileError(WarptableError):
    """The file cannot be read at all, whatever it was meant to hold."""


def read_bytes(path: Path, most: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise FileError(f"It cannot be opened: {(error.strerror or str(error)).lower()}.") from None


def read_text(saved: bytes, most: int = LARGEST_FILE) -> str:
    """A file's text, in whichever of `ENCODINGS` it was saved, with plain line ends."""
    import chardet  # Late, since it is slow to load and many commands read no file.

    if len(saved) > most:
        raise FileError(f"It is larger than {most // MEBIBYTE} MiB.")
    found = chardet.detect(saved, include_encodings=ENCODINGS, max_bytes=most)
    if found["encoding"] is None:
        raise FileError(_NOT_TEXT)
    try:
        text = saved.decode(found["encoding"])
    except UnicodeDecodeError:
        raise FileError(_NOT_TEXT) from None
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_json(saved: bytes) -> Any:
    return parse_json(read_text(saved))


def parse_json(text: str) -> Any:
    """JSON that is text already, such as a form's field."""
    if not text.strip():
        raise FileError("It is empty.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FileError(f"It is not valid JSON at {place}: {_slip(error)}.") from None
    except RecursionError:
        raise FileError("Its lists or objects are nested too deeply.") from None
    except FileError:
        raise
    except ValueError:
        raise FileError("It has a number with too many digits.") from None


def read_data(saved: bytes, most: int = LARGEST_FILE) -> Any:
    """TOML or JSON. What is in the file tells which, since editors add ".txt" to a name."""
    text = read_text(saved, most)
    if not text.strip() or re.match(r"\s*(//|\{|\[\s*[]{\d])", text):
        return parse_json(text)
    text = _with_plain_spaces(text)
    # tomllib's memory grows with the square of a key's length.
    if re.search(f"(?:{_DOT_AND_PART}){{{MOST_DOTS_IN_A_KEY + 1}}}", text):
        raise FileError(f"It is nested too deeply: a key has {MOST_DOTS_IN_A_KEY} dots at most.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise FileError(f"It is not valid TOML: {_toml_slip(text, str(error))}") from None
    except (RecursionError, ValueError):
        raise FileError("It is nested too deeply, or has too long a number.") from None


def _with_plain_spaces(text: str) -> str:
    """Copying from a web page leaves no-break spaces. Those within a quoted text are kept."""
    return re.sub(f"({_QUOTED})|\u00a0", lambda found: found[1] or " ", text)


def _toml_slip(text: str, error: str) -> str:
    found = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(found[1]) - 1].strip() if found else ""
    advice = ""
    if line.startswith("```"):
        advice = " Leave out the lines of backticks."
    elif re.search("[“”‘’]", line):
        advice = ' Use straight quotes (") round text, not curly ones.'
    elif error.startswith("Invalid value"):
        advice = ' Text needs quotes round it, as in name = "Tess".'
    elif error.startswith("Cannot overwrite"):
        advice = " That field is given twice."
    return f"{error[0].lower()}{error[1:]}{f', in {quote(line)}' if line else ''}.{advice}"


def _slip(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not after:
        return "it ends too soon"
    if before.endswith(",") and after[0] in "]}":
        return f"there is a comma before {after[0]}"
    return f"it did not expect {quote(after[:20])}"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise FileError(f"It gives {quote(name)} twice.")
        fields[name] = value
    return fields


@contextmanager
def naming(name: object) -> Iterator[None]:
    """Put a file's name on any refusal."""
    try:
        yield
    except WarptableError as error:
        raise WarptableError(f"{printable(str(name))}: {error}") from error


def record_text(record: dict[str, Any]) -> str:
    """A record with a field to a line, so that it can be read and edited."""
    fields = (
        f'  "{name}": {json.dumps(value, ensure_ascii=False)}' for name, value in record.items()
    )
    return "{\n" + ",\n".join(fields) + "\n}\n"
