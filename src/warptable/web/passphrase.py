"""The optional passphrase: checking it, and remembering the browsers that have given it."""

import hmac
import secrets
import unicodedata
from contextlib import suppress
from pathlib import Path

from warptable.engine.errors import WarptableError
from warptable.web.rate_limits import (
    ALL_WRONG_PASSPHRASES_A_MINUTE,
    WRONG_PASSPHRASES_A_MINUTE,
    RateLimit,
)

KEY_FILE = "passphrase.key"
KEY_BYTES = 32
EVERYONE = ""


class Passphrase:
    def __init__(self, words: str, folder: Path) -> None:
        if not words.strip():
            raise WarptableError("The passphrase is blank. Give some words, or leave it out.")
        self._key = _key_in(folder)
        self._digest = self._digest_of(words)
        self._wrong = RateLimit(WRONG_PASSPHRASES_A_MINUTE, "wrong passphrases")
        self._all_wrong = RateLimit(ALL_WRONG_PASSPHRASES_A_MINUTE, "wrong passphrases")

    @property
    def fingerprint(self) -> str:
        return self.ticket("fingerprint")

    def is_among(self, readings: list[str], client: str) -> bool:
        """Is any of these readings of one guess right? A guesser is refused right ones too."""
        self._wrong.check(client)
        self._all_wrong.check(EVERYONE)
        if any(hmac.compare_digest(self._digest_of(each), self._digest) for each in readings):
            return True
        self._wrong.spend(client)
        self._all_wrong.spend(EVERYONE)
        return False

    def ticket(self, browser: str) -> str:
        """What a browser keeps in place of the passphrase. It fits no other browser or words."""
        return hmac.new(self._digest, browser.encode(), "sha256").hexdigest()

    def admits(self, browser: str, ticket: str) -> bool:
        return ticket.isascii() and hmac.compare_digest(ticket, self.ticket(browser))

    def _digest_of(self, words: str) -> bytes:
        """Keyboards differ in how they spell an accent, and phones add a space after a word."""
        plain = unicodedata.normalize("NFKC", words).strip()
        return hmac.digest(self._key, plain.encode(errors="surrogatepass"), "sha256")


def _key_in(folder: Path) -> bytes:
    """The folder's own random key. Without one, anyone could try guesses in the form of tickets.

    If it cannot be saved, browsers are remembered only until the server stops.
    """
    path = folder / KEY_FILE
    with suppress(OSError):
        if len(saved := path.read_bytes()) == KEY_BYTES:
            return saved
    key = secrets.token_bytes(KEY_BYTES)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_bytes(key)
    return key
