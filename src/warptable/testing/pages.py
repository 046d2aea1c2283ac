"""What any game's pages must do. They are served in this process, and no port is opened."""

import asyncio
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from warptable.engine.capabilities.commands import is_command
from warptable.engine.records import Record
from warptable.kit.registry import set_up
from warptable.tables import hosting, seats
from warptable.tables.model import Table
from warptable.tables.store import Store
from warptable.tables.tokens import new_token
from warptable.testing.playing import MARKUP, NAMES, MakeAnswer, random_game, require
from warptable.web.addresses import Network
from warptable.web.app import create_app
from warptable.web.visitor import COOKIE

HOST, PHONE, STRANGER = new_token(), new_token(), new_token()
SCREENS = ((HOST, ""), (PHONE, ""), (STRANGER, ""), (STRANGER, "/tv"), (STRANGER, "/overlay"))


def check_pages(
    game: str,
    players: int,
    options: Mapping[str, object] = {},
    *,
    make_answer: MakeAnswer | None = None,
) -> None:
    """Draw its own pages, and every screen of a table at each sort of prompt and at the end."""
    with TemporaryDirectory() as folder, Store(Path(folder)) as store:
        paths = [
            (STRANGER, path) for path in ("/", f"/new/{game}", f"/rules/{game}", f"/lab/{game}")
        ]
        for record in _moments(game, players, options, make_answer):
            code = _open(store, record).code
            paths += ((browser, f"/t/{code}{screen}") for browser, screen in SCREENS)
        asyncio.run(_visit(create_app(store, Network(0)), paths))


def _moments(
    game: str, players: int, options: Mapping[str, object], make_answer: MakeAnswer | None
) -> Iterator[Record]:
    """One game, cut off at the last of each topic, after its last command, and at its end."""
    history = random_game(set_up(game, NAMES[:players], options), 1, make_answer)
    answers = [played.answer for played in history]
    cuts = {played.prompt.topic: number for number, played in enumerate(history)}
    commands = [number for number, answer in enumerate(answers, start=1) if is_command(answer)]
    for cut in sorted({*cuts.values(), *commands[-1:], len(answers)}):
        yield Record(
            game=game, players=[*NAMES[:players]], options={**options}, answers=answers[:cut]
        )


def _open(store: Store, record: Record) -> Table:
    """A table with its host, and a phone in its first seat."""
    with store.writing() as db:
        table = hosting.open_table(db, record, "real")
        db.give_token(HOST, table.code, table.host_token)
        for name in table.names[:1]:
            seats.hand_over(db, table.code, [table.host_token], name, "free")
            seats.claim(db, table.code, PHONE, name)
    return table


async def _visit(app: Any, paths: list[tuple[str, str]]) -> None:
    transport = httpx.ASGITransport(app)
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
        for browser, path in paths:
            page = await client.get(path, headers={"Cookie": f"{COOKIE}={browser}"})
            require(page.status_code == 200, f"{path} gave {page.status_code}. The log says why.")
            require("<h1" in page.text, f"{path} has no headline.")
            require(MARKUP not in page.text, f"{path} does not keep a player's name as text.")
