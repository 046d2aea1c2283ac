"""The usual size against ten times that."""

import tempfile
from itertools import cycle, islice
from pathlib import Path

import httpx

from benchmarks.start import median_seconds
from tests.serving import Server
from warptable.engine.records import Record
from warptable.tables import hosting
from warptable.tables.store import Store

BROWSER = "b" * 32
AN_EVENING = [
    {"do": "stage-encounter", "name": "1. The turnip field"},
    *[{"do": "check", "who": "Kip", "stat": "power", "difficulty": 7}, 4] * 48,
    {"do": "gain", "count": 0},
    {"do": "new-day"},
]


def campaign(entries):
    """Every hundredth entry is a note, since those are kept for good."""
    evenings = cycle([*AN_EVENING, {"do": "note", "text": "We met a Toad who knew too much. " * 6}])
    return [
        Record(
            game="rpg",
            players=["Ann"],
            options={"adventure": True},
            answers=list(islice(evenings, entries)),
        )
    ]


def fight(size):
    answers = [{"do": "summon", "creature": "goomba", "count": size - 5}, {"do": "fight"}]
    names = [
        "Kip",
        "Gritty",
        "Hush",
        "Mr Clank",
        "Bob-omb",
        "Goomba",
        *(f"Goomba {n}" for n in range(2, size - 4)),
    ]
    answers += [
        {"do": "set", "who": name, "number": "turn-order", "to": 200 - n}
        for n, name in enumerate(names)
    ]
    return [Record(game="rpg", players=["Ann"], options={"adventure": True}, answers=answers)]


def tables(number):
    return [
        Record(
            game="world",
            players=["Ann", "Bob"],
            options={"lives": 99},
            answers=[5, 2, *[1, "died"] * 25],
        )
    ] * number


CASES = [
    ("campaign entries", campaign, 2000, cycle(AN_EVENING[1:3])),
    ("saved tables", tables, 100, cycle([1, "died"])),
    ("in a fight", fight, 10, cycle([["end"]])),
]


def measure(records, answers):
    with tempfile.TemporaryDirectory() as data:
        with Store(Path(data)) as store, store.writing() as db:
            for record in records:
                table = hosting.open_table(db, record, "real")
                db.give_token(BROWSER, table.code, table.host_token)
        size = store.path.stat().st_size
        headers = {"Authorization": f"Bearer {table.host_token}", "Cookie": f"warptable={BROWSER}"}
        with (
            Server(data) as server,
            httpx.Client(base_url=server.url, headers=headers, trust_env=False) as client,
        ):
            seq = table.seq

            def answer():
                nonlocal seq
                reply = client.post(
                    f"/api/tables/{table.code}/answers", json={"seq": seq, "answer": next(answers)}
                )
                seq = reply.raise_for_status().json()["seq"]

            works = (
                answer,
                lambda: client.get(f"/t/{table.code}").raise_for_status(),
                lambda: client.get("/").raise_for_status(),
            )
            return [1000 * median_seconds(work, 20) for work in works], size


def main():
    for what, make, usual, answers in CASES:
        for size in (usual, 10 * usual):
            (answer, opening, home), stored = measure(make(size), answers)
            print(
                f"{size:,} {what}: answer {answer:.1f} ms, opening {opening:.1f} ms, "
                f"home page {home:.1f} ms, database {stored / 1e6:.1f} MB",
                flush=True,
            )


if __name__ == "__main__":
    main()
