"""Made this folder's tables. It runs only on the code of commit 384df4a."""

import json
from pathlib import Path
from random import Random

from warptable.engine.records import Record
from warptable.games.smash.slippi.reading import Reading
from warptable.tables import hosting, play, readings, seats, undo
from warptable.tables.line_up import Player
from warptable.tables.store import Store

HERE = Path(__file__).parent
HOST, BOB = "released-" + "0" * 23, "released-" + "1" * 23
THREE = ["Ann", "Bob", "Cy"]
TESS = {"name": "Tess", "race": "goomba", "hometown": "sewers", "points": {"heart": 3}}


def answer(db, table, *answers, browser=HOST):
    for given in answers:
        table = play.answer(db, table.code, db.tokens(browser, table.code), table.seq, given)
    return table


def opened(db, game, players, answers=(), **options):
    record = Record(game=game, players=players, answers=[*answers], options=options)
    table = hosting.open_table(db, record, "real")
    db.give_token(HOST, table.code, table.host_token)
    return table


def take_back(db, table):
    return undo.undo(db, table.code, [table.host_token], table.seq)


def late_campaign(db):
    table = opened(db, "rpg", ["Ann"], adventure=True)
    table = answer(db, table, {"do": "note", "text": "The baker did it"})
    table = answer(db, table, {"do": "stage-encounter", "name": first_encounter(table)})
    table = seats.join(db, table.code, BOB, "Bob")
    table = answer(db, table, {"do": "bring", "character": TESS}, browser=BOB)
    table = answer(db, table, {"do": "check", "who": "Tess", "stat": "heart", "difficulty": 5})
    table = answer(db, table, 4, browser=BOB)
    return take_back(db, answer(db, table, {"do": "new-day"}))


def first_encounter(table):
    return table.position.state.encounters[0].name


def climb(db):
    table, random = opened(db, "kong", THREE, [1, 2, 6], hand=0), Random(1)
    while table.step < 25 or table.position.prompt.topic != "white":
        table = answer(db, table, random.choice(table.position.prompt.options))
    return take_back(db, answer(db, table, 3))


def melee(db):
    table = opened(db, "smash", ["Ann", "Bob"], edition="melee", stages="in-order")
    readings.set_ports(db, table.code, [table.host_token], [4, 2])
    fighters = {4: "Dr. Mario", 2: "Dr. Mario"}
    time_out = Reading(id="0" * 32, order=(2, 4), characters=fighters, is_a_time_out=True)
    return readings.receive(db, table.code, time_out)[0]


def lobby(db):
    table = hosting.open_lobby(db, "world", [Player("Dad"), Player("Kid")], {}, "table")
    db.give_token(HOST, table.code, table.host_token)
    return table


with Store(HERE) as store, store.writing() as db:
    on_random = [["Bob", "Cy", "Ann"], "Fox"]
    tables = {
        "late campaign": late_campaign(db),
        "race": opened(db, "world", THREE, [1, 6, 2, 1, "cleared"]),
        "won race": opened(db, "world", ["Ann", "Bob"], [5, 2, 1, "died"], lives=1),
        "climb": climb(db),
        "melee": melee(db),
        "draws": opened(db, "smash", THREE, on_random, edition="64", length=1, stages="in-order"),
        "lobby": lobby(db),
    }
    stood = {
        name: {"code": table.code, "summary": None if table.in_lobby else table.position.summary()}
        for name, table in tables.items()
    }
(HERE / "tables.json").write_text(json.dumps(stood) + "\n")
