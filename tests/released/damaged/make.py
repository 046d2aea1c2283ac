"""Made this folder's campaigns, which it could not then open. It runs only on commit 384df4a."""

import json
from pathlib import Path

from warptable.engine.records import Record
from warptable.tables import hosting, play
from warptable.tables.store import Store

HERE = Path(__file__).parent
HOST = "released-" + "0" * 23
STATS = {"heart": 3, "power": 3, "coolness": 3, "smarts": 3, "defense": 3, "speed": 999}
BEGINNING = [{"do": "summon", "name": "Blur", "stats": STATS}, {"do": "new-day"}]
LAST_COMMANDS = {
    "korean": {"do": "add-effect", "who": "Blur", "name": "독" * 35},
    "speed": {"do": "set", "who": "Blur", "number": "move", "to": 5},
}

codes = {}
with Store(HERE) as store, store.writing() as db:
    for name, command in LAST_COMMANDS.items():
        record = Record(game="rpg", players=["Ann"], answers=BEGINNING)
        table = hosting.open_table(db, record, "real")
        db.give_token(HOST, table.code, table.host_token)
        codes[name] = play.answer(db, table.code, [table.host_token], table.seq, command).code
(HERE / "tables.json").write_text(json.dumps(codes) + "\n")
