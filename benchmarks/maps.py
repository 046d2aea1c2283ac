"""A move on a map in fog, from sending it until the GM, three phones and a TV all have it.

It plays on a made-up dungeon of 100 by 100, and on each Universal VTT file that it is given, as
FILE:X,Y with a square for the party to start on. `MAPS` can list those too.
"""

import json
import os
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from statistics import median

import httpx

from tests.games.rpg.maps.dungeon import as_a_file, points, two_rooms
from tests.serving import Server
from tests.web.visiting import Person, next_update

HEROES, MOVES, ROOM = ["Kip", "Gritty", "Hush"], 60, 10


def dungeon(side=100):
    """Square rooms, with an open door in every wall."""
    walls, doors = [], []
    for line in range(ROOM, side, ROOM):
        for start in range(0, side, ROOM):
            for turned in (lambda *p: p, lambda *p: p[::-1]):
                a, b, c, d = (turned(line, start + along) for along in (0, 4, 6, ROOM))
                walls += [points(a, b), points(c, d)]
                doors.append({"bounds": points(b, c), "closed": False})
    size = {"map_size": {"x": side, "y": side}}
    return as_a_file(two_rooms(resolution=size, line_of_sight=walls, portals=doors))


class Party:
    def __init__(self, server, stack, saved, start):
        self.gm = gm = Person(server).host(*HEROES, game="rpg", adventure="true", dice="table")
        phones = [Person(server, gm.page) for _ in HEROES]
        for phone, hero in zip(phones, HEROES, strict=True):
            phone.do("claim", name=hero)
        upload = {"data": {"fog": "true"}, "files": {"map": ("map", saved)}}
        gm.request("POST", f"{gm.page}/upload", **upload).raise_for_status()
        gm.answer({"do": "place-party", "x": start[0], "y": start[1]})
        for door in json.loads(saved)["portals"]:
            middle = [round(sum(end[axis] for end in door["bounds"]) * 500) for axis in "xy"]
            if door["closed"]:
                gm.do("answer", seq=0, answer=json.dumps({"do": "door", "at": middle}))
        screens = [gm, *phones, Person(server, gm.page)]
        self.sockets = [
            stack.enter_context(s.watch(max_size=None, max_queue=None)) for s in screens
        ]
        self.client = stack.enter_context(httpx.Client(trust_env=False))
        self.random = Random(1)

    def timed(self, answer):
        """The milliseconds that it took, or None if it was refused."""
        gm, seq = self.gm, self.gm.summary["seq"]
        for socket in self.sockets:  # Whatever came before is passed over.
            with suppress(TimeoutError):
                while socket.recv(timeout=0.01):
                    pass
        headers = {"Origin": gm.origin, "Cookie": f"warptable={gm.cookie}"}
        form, sent = {"seq": seq, "answer": json.dumps(answer)}, time.perf_counter()
        if self.client.post(f"{gm.origin}{gm.page}/do/answer", data=form, headers=headers).is_error:
            return None
        for socket in self.sockets:
            next_update(socket)
        return 1000 * (time.perf_counter() - sent)

    def walks(self):
        """Of up to eight squares, to wherever the party knows a way."""
        while True:
            hero = self.random.choice(
                [f for f in self.gm.summary["figures"] if f["name"] in HEROES]
            )
            x, y = (at + self.random.randint(-8, 8) for at in hero["at"])
            if time_taken := self.timed({"do": "walk", "who": hero["name"], "x": x, "y": y}):
                yield time_taken

    def moves_in_a_fight(self):
        x, y = self.gm.summary["figures"][0]["at"]
        self.gm.answer({"do": "summon", "creature": "goomba", "count": 6, "x": x, "y": y})
        self.gm.answer({"do": "fight"})
        while self.gm.summary["prompt"]["kind"] == "chance":
            self.gm.do("answer", seq=self.gm.summary["seq"], roll="")
        while True:
            summary = self.gm.summary
            (at,) = (each["at"] for each in summary["figures"] if each["name"] == summary["turn"])
            if at and (
                taken := self.timed(["move", *(n + self.random.randint(-3, 3) for n in at)])
            ):
                yield taken
            self.gm.answer({"do": "pass-turn"})


def main():
    maps = [("100 by 100", dungeon(), (55, 55))]
    for given in sys.argv[1:] or os.environ.get("MAPS", "").split():
        path, _, start = given.rpartition(":")
        maps.append((Path(path).name, Path(path).read_bytes(), [*map(int, start.split(","))]))
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        for name, saved, start in maps:
            with ExitStack() as stack:
                party = Party(server, stack, saved, start)
                for doing, moves in (("walk", party.walks), ("fight", party.moves_in_a_fight)):
                    times = sorted(each for each, _ in zip(moves(), range(MOVES), strict=False))
                    print(f"{name}, {doing}: median {median(times):.0f} ms, p95 {times[-4]:.0f} ms")


if __name__ == "__main__":
    main()
