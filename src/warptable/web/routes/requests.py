"""What every route starts by reading."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from litestar import Request
from litestar.exceptions import ClientException, NotFoundException

from warptable.engine.errors import SetupError
from warptable.engine.game import AnyGame
from warptable.engine.registry import find_game
from warptable.web.venue import Venue
from warptable.web.visitor import Connection

AnyRequest: TypeAlias = Request[Any, Any, Any]


class Form(dict[str, str]):
    """A form's text fields. One that is missing is the sender's mistake, not ours."""

    def __init__(self, fields: Sequence[tuple[str, str]]) -> None:
        super().__init__(fields)
        self.repeats: dict[str, list[str]] = {}
        """Every value of each field. A tick box follows its hidden default, so the last counts."""
        for name, value in fields:
            self.repeats.setdefault(name, []).append(value)

    def __missing__(self, field: str) -> str:
        raise ClientException(f'The form has no "{field}".')


def venue_of(connection: Connection) -> Venue:
    venue: Venue = connection.app.state.venue
    return venue


async def form_of(request: AnyRequest) -> Form:
    try:
        fields = (await request.form()).multi_items()
    except (ValueError, LookupError):
        raise ClientException("The form cannot be read.") from None
    return Form([(name, value) for name, value in fields if isinstance(value, str)])


def game_at(game_id: str) -> type[AnyGame]:
    """The game that a path names."""
    try:
        return find_game(game_id)
    except SetupError:
        raise NotFoundException from None
