"""What every route starts by reading."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from litestar import Request
from litestar.datastructures import UploadFile
from litestar.exceptions import ClientException, NotFoundException

from warptable.engine.errors import SetupError
from warptable.engine.game import AnyGame
from warptable.engine.registry import find_game
from warptable.kit.files import FileError
from warptable.web.venue import Venue
from warptable.web.visitor import Connection

AnyRequest: TypeAlias = Request[Any, Any, Any]


class Upload(NamedTuple):
    name: str
    saved: bytes


class Form(dict[str, str]):
    """A form's text fields. One that is missing is the sender's mistake, not ours."""

    def __init__(self, fields: Sequence[tuple[str, str]]) -> None:
        super().__init__(fields)
        self.repeats: dict[str, list[str]] = {}
        """Every value of each field. A tick box follows its hidden default, so the last counts."""
        for name, value in fields:
            self.repeats.setdefault(name, []).append(value)
        self.uploads: dict[str, list[Upload]] = {}

    def upload(self, field: str) -> Upload:
        if field not in self.uploads:
            raise FileError(f"Choose a {field} to import.")
        return self.uploads[field][0]

    def __missing__(self, field: str) -> str:
        raise ClientException(f'The form has no "{field}".')


def venue_of(connection: Connection) -> Venue:
    venue: Venue = connection.app.state.venue
    return venue


async def form_of(request: AnyRequest) -> Form:
    try:
        fields = list((await request.form()).multi_items())
    except (ValueError, LookupError):
        raise ClientException("The form cannot be read.") from None
    form = Form([(name, value) for name, value in fields if isinstance(value, str)])
    for name, file in fields:
        if isinstance(file, UploadFile) and file.filename:
            form.uploads.setdefault(name, []).append(Upload(file.filename, await file.read()))
    return form


def game_at(game_id: str) -> type[AnyGame]:
    """The game that a path names."""
    try:
        return find_game(game_id)
    except SetupError:
        raise NotFoundException from None
