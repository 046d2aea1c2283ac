"""What a page's form has sent."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from warptable.engine.errors import WarptableError
from warptable.kit.files import FileError, naming, parse_json, read_data


class FormError(WarptableError):
    """No page of ours would have sent it."""


class AskFirstError(WarptableError):
    """Its words are a question. If the answer is yes, the form is sent again, confirmed."""


class Upload(NamedTuple):
    name: str
    saved: bytes


class Form(dict[str, str]):
    """Its text fields. A tick box follows its hidden default, so the last of each counts."""

    def __init__(self, fields: Sequence[tuple[str, str]]) -> None:
        super().__init__(fields)
        self.repeats: dict[str, list[str]] = {}
        for name, value in fields:
            self.repeats.setdefault(name, []).append(value)
        self.uploads: dict[str, Upload] = {}
        self.is_confirmed = False

    def __missing__(self, field: str) -> str:
        raise FormError(f'The form has no "{field}".')

    def ask_first(self, question: str) -> None:
        """Go no further until this has been answered with a yes. No words means no question."""
        if question and not self.is_confirmed:
            raise AskFirstError(question)

    def without_files(self) -> "Form":
        """The rest of it, for when an upload or some pasted text has been refused."""
        kept = ((name, typed) for name, typed in self.repeats.items() if "-pasted" not in name)
        return Form([(name, value) for name, typed in kept for value in typed])

    def upload(self, field: str) -> Upload:
        if field not in self.uploads:
            raise FileError(f"Choose a {field} to import.")
        return self.uploads[field]

    def json(self, field: str) -> Any:
        return parse_json(self[field])

    def data(
        self, without: Collection[str] = (), even_blank: Collection[str] = ()
    ) -> dict[str, Any]:
        """As a file would have it, less the blanks that are not asked for.

        `a.b` is a field of `a`, a repeated name is a list, and `a:json` and uploads are parsed.
        """
        data: dict[str, Any] = {}
        for name, typed in self.repeats.items():
            values = [value for value in typed if value.strip() or name in even_blank]
            outer, _, inner = name.partition(".")
            if not values or outer in without:
                continue
            if name.endswith(":json"):
                data[name.removesuffix(":json")] = self.json(name)
            elif not inner:
                data[name] = values[0] if len(values) == 1 else values
            elif isinstance(data.setdefault(outer, {}), dict):
                data[outer][inner] = values[-1]
        for name, upload in self.uploads.items():
            with naming(upload.name):
                data[name] = read_data(upload.saved)
        return data
