"""What every route starts by reading."""

from typing import Any, TypeAlias

from litestar import Request
from litestar.exceptions import ClientException

from warptable.web.venue import Venue
from warptable.web.visitor import Connection

AnyRequest: TypeAlias = Request[Any, Any, Any]


class Form(dict[str, str]):
    """A form's text fields. One that is missing is the sender's mistake, not ours."""

    def __missing__(self, field: str) -> str:
        raise ClientException(f'The form has no "{field}".')


def venue_of(connection: Connection) -> Venue:
    venue: Venue = connection.app.state.venue
    return venue


async def form_of(request: AnyRequest) -> Form:
    """Where a field comes twice the later wins, which is how a tick box overrides its default."""
    fields = (await request.form()).multi_items()
    return Form((name, value) for name, value in fields if isinstance(value, str))
