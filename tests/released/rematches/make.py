"""Made this folder's chain of rematches. It runs only on the code of commit 384df4a."""

import json
from pathlib import Path

from warptable.engine.records import Record
from warptable.tables import hosting, play
from warptable.tables.store import Store

HERE = Path(__file__).parent
HOST = "released-" + "0" * 23
RACE = Record(game="world", players=["Ann", "Bob"], options={"lives": 1}, answers=[])


def finish(db, table):
    for given in (5, 2, 1, "died"):
        table = play.answer(db, table.code, [table.host_token], table.seq, given)
    return table


with Store(HERE) as store, store.writing() as db:
    first = finish(db, hosting.open_table(db, RACE, "real"))
    db.give_token(HOST, first.code, first.host_token)
    second = finish(db, hosting.rematch(db, first.code, [first.host_token]))
    fork = hosting.rematch(db, first.code, [first.host_token])
    alone = hosting.open_table(db, RACE, "real")
codes = {"first": first.code, "second": second.code, "fork": fork.code, "alone": alone.code}
(HERE / "tables.json").write_text(json.dumps(codes) + "\n")
