"""How often one address may do a thing."""

import time
from collections import Counter
from collections.abc import Callable

from litestar.exceptions import TooManyRequestsException

WRONG_CODES_A_MINUTE = 30
NEW_TABLES_A_MINUTE = 300
WRONG_PASSPHRASES_A_MINUTE = 10
ALL_WRONG_PASSPHRASES_A_MINUTE = 100  # For a guesser who has many addresses.


class RateLimit:
    """Litestar's limiter counts requests. This counts only what the caller says, such as misses."""

    def __init__(self, most: int, what: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._most = most
        self._what = what
        self._clock = clock
        self._minute_began = clock()
        self._spent: Counter[str] = Counter()

    def check(self, client: str) -> None:
        if self._clock() - self._minute_began >= 60:
            self._minute_began = self._clock()
            self._spent.clear()
        if self._spent[client] >= self._most:
            raise TooManyRequestsException(
                f"Too many {self._what}. Wait a minute, then try again.",
                headers={"Retry-After": "60"},
            )

    def spend(self, client: str) -> None:
        self.check(client)
        self._spent[client] += 1
