"""A table, and people at it, with a transaction for each thing that they do."""

import json

from msgspec import UNSET

from warptable.engine.records import Record
from warptable.tables import hosting, play, seats, undo
from warptable.tables.line_up import Player
from warptable.tables.transfers.exporting import export

HOST = "host"


class Sitting:
    """People are named by their browsers. Each of `phones` has the seat of the same name."""

    def __init__(
        self,
        store,
        game="world",
        dice="real",
        phones=(),
        answers=(),
        lobby=None,
        options=(),
        **record,
    ):
        self.store = store
        with store.writing() as db:
            if lobby is not None:
                table = hosting.open_lobby(db, game, [*map(Player, lobby)], dict(options), dice)
            else:
                fields = {"players": ["Ann", "Bob"], "answers": [*answers], **record}
                record = Record(game=game, options=dict(options), **fields)
                table = hosting.open_table(db, record, dice)
            db.give_token(HOST, table.code, table.host_token)
        self.code = table.code
        for name in phones:
            self.do(HOST, seats.hand_over, name, "free")
            self.visit(name, seats.claim, name)

    @property
    def table(self):
        with self.store.reading() as db:
            return db.table(self.code)

    @property
    def answers(self):
        with self.store.reading() as db:
            return json.loads(export(db, self.code, "record").saved)["answers"]

    @property
    def notices(self):
        with self.store.reading() as db:
            return [notice.text for notice in db.notices(self.code, 0, db.table(self.code).step)]

    def do(self, who, work, *arguments):
        with self.store.writing() as db:
            return work(db, self.code, db.tokens(who, self.code), *arguments)

    def visit(self, who, work, *arguments):
        with self.store.writing() as db:
            return work(db, self.code, who, *arguments)

    def answer(self, who, *answers):
        for answer in answers or [UNSET]:
            self.do(who, play.answer, self.table.seq, answer)

    def undo(self, who):
        self.do(who, undo.undo, self.table.seq)

    def redo(self, who):
        self.do(who, undo.redo, self.table.seq)
