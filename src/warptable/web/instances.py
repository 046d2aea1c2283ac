"""How a second start finds the server that is already running on its data folder.

Each server keeps a note there, with its port and a secret. A note can outlive its server, and the
port can pass to another program, so the server must prove that it knows the secret.
"""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import msgspec
from msgspec import Struct, field

from warptable.tables.tokens import new_token
from warptable.web.addresses import LOOPBACK

PROOF_PATH = "/computer/proof"
SECONDS_TO_WAIT = 10  # A server that is still starting answers only once it is ready.
LARGEST_PROOF = 1024


class Proof(Struct):
    signature: str
    lan: bool


class Instance(Struct, frozen=True):
    """One run of the server, as its note describes it."""

    port: int
    public_url: str | None = None
    trusted_proxies: tuple[str, ...] = ()
    passphrase: str | None = None
    """A fingerprint, which tells only whether two passphrases are the same."""
    secret: str = field(default_factory=new_token)

    def sign(self, challenge: str, folder: Path) -> str:
        """Signs the folder too, so that a copy of a folder is not taken for the one in use."""
        about = folder.stat()
        message = msgspec.json.encode([challenge, about.st_dev, about.st_ino])
        return hmac.new(self.secret.encode(), message, "sha256").hexdigest()


@contextmanager
def noted(instance: Instance, folder: Path) -> Iterator[None]:
    """Keep the note for as long as the server runs. It can serve without one."""
    path = folder / f"running-{instance.port}.json"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_bytes(msgspec.json.encode(instance))
    try:
        yield
    finally:
        with suppress(OSError):  # The port is free by now, so the note may be a successor's.
            if instance.secret.encode() in path.read_bytes():
                path.unlink()


def find_running(folder: Path, port: int | None) -> tuple[Instance, Proof] | None:
    """A server that is running on this folder: the one at this port, or with none, any."""
    notes = []
    with suppress(OSError):
        notes = sorted(folder.glob(f"running-{'*' if port is None else port}.json"))
    for path in notes:
        with suppress(OSError, OverflowError, HTTPException, msgspec.DecodeError, UnicodeError):
            instance = msgspec.json.decode(path.read_bytes(), type=Instance)
            challenge = new_token()
            try:
                proof = _ask(instance.port, challenge)
            except ConnectionRefusedError:
                path.unlink()  # Its server was killed.
                continue
            if proof.signature == instance.sign(challenge, folder):
                return instance, proof
    return None


def _ask(port: int, challenge: str) -> Proof:
    connection = HTTPConnection(LOOPBACK, port, timeout=SECONDS_TO_WAIT)
    try:
        connection.request("GET", f"{PROOF_PATH}?challenge={challenge}")
        return msgspec.json.decode(connection.getresponse().read(LARGEST_PROOF), type=Proof)
    finally:
        connection.close()
