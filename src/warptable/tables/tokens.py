"""Join codes, tokens, and who holds them."""

import secrets
from collections.abc import Collection

from msgspec import Struct

from warptable.engine.capabilities.secrets import HOST, Viewer
from warptable.engine.prompts import Prompt
from warptable.tables.errors import NotAllowedError
from warptable.tables.model import Table

# No two of these look alike, and with no vowels a code spells no word.
CODE_ALPHABET = "CDFHJKMNPRTWX3479"
CODE_LENGTH = 5


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(length))


def read_code(typed: str) -> str:
    return "".join(c for c in typed.upper() if c.isalnum())


def new_token() -> str:
    return secrets.token_urlsafe(24)


def holds(tokens: Collection[str], wanted: str | None) -> bool:
    return wanted is not None and any(
        token.isascii() and secrets.compare_digest(token, wanted) for token in tokens
    )


class Actor(Struct, frozen=True):
    """Who is at a screen. With neither the host's token nor a seat's, they only watch."""

    is_host: bool = False
    seat: int | None = None
    arrival: str | None = None
    """The name under which they have asked to join."""

    @classmethod
    def at(cls, table: Table, tokens: Collection[str]) -> "Actor":
        seats = (
            number
            for number, seat in enumerate(table.seats)
            if seat.holder == "phone" and holds(tokens, seat.token)
        )
        arrivals = (each.name for each in table.arrivals if holds(tokens, each.token))
        return cls(holds(tokens, table.host_token), next(seats, None), next(arrivals, None))

    @property
    def only_watches(self) -> bool:
        return not self.is_host and self.seat is None

    def may_answer(self, prompt: Prompt) -> bool:
        if self.is_host or prompt.is_for_the_host:
            return self.is_host
        return self.seat is not None and prompt.seat in (self.seat, None)

    @property
    def viewer(self) -> Viewer:
        return HOST if self.is_host else Viewer(seat=self.seat)

    def seats(self, table: Table) -> list[int]:
        """The seats that are played from this screen."""
        return [
            number
            for number, seat in enumerate(table.seats)
            if number == self.seat or (self.is_host and seat.holder == "host")
        ]

    def must_take_part(self) -> None:
        if self.only_watches:
            raise NotAllowedError("You have no seat at this table, so you can only watch.")

    def must_be_asked(self, prompt: Prompt) -> None:
        if not self.may_answer(prompt):
            raise NotAllowedError(f"That is for {prompt.player or 'the host'} to answer.")

    def must_speak_for(self, seat: int) -> None:
        if self.seat != seat:
            self.must_be_host()

    def must_be_host(self) -> None:
        if not self.is_host:
            raise NotAllowedError("Only the host can do that.")
