"""Two campaigns that differ only in secrets give a player the same bytes, counters aside."""

import json
import re
from random import Random

import pytest

from tests.games.rpg.tabletop import stated
from tests.web.visiting import Person, next_update

COUNTERS = r"""(?x)
    (name=\\?"(seq|step)\\?"\ value|data-key|id=\\?"scrub.*?max=\S+\ value)=\\?"[\w\ ]*\d[^"]*"
    | "(seq|step|steps|at)":\ ?\d+ | \d\d:\d\d"""


class Twin:
    """What is done in view is the same in each. What is secret comes from its own luck."""

    def __init__(self, server, seed):
        self.luck = Random(seed)
        self.gm = Person(server).host("Kip", "Gritty", game="rpg", adventure="true")
        self.kip, self.gritty = Person(server, self.gm.page), Person(server, self.gm.page)
        self.kip.do("claim", name="Kip")
        self.gritty.do("claim", name="Gritty")

    def command(self, do, **fields):
        self.gm.answer({"do": do, **fields})

    def undo(self):
        assert self.gm.do("undo", seq=self.gm.summary["seq"]).status_code == 200

    def do_secret_things(self):
        luck = self.luck
        for _ in range(luck.randrange(12)):
            word = f"secret {luck.random()}"
            match luck.randrange(6):
                case 0:
                    self.command("note", text=word)
                case 1:
                    self.gritty.answer({"do": "note", "text": word})
                case 2:
                    self.command("summon", creature="goomba", hidden=True)
                case 3:
                    self.command("check", who="Kip", stat="smarts", difficulty=7, secret=True)
                    self.gm.answer(luck.randint(1, 6))
                    self.undo()
                    self.gm.answer(luck.randint(1, 6))
                case 4:
                    self.gritty.answer({"do": "note", "text": word})
                    self.gritty.do("undo", seq=self.gm.summary["seq"])
                    self.gm.do("redo", seq=self.gm.summary["seq"])
                case 5:
                    self.command("save-encounter", name=word[:30])
                    self.undo()

    def play(self):
        """It yields after each thing that is done in view."""
        luck = self.luck
        ogre = stated("Ogre", heart=luck.randint(20, 99), speed=luck.randint(20, 99), power=1)
        yield self.command("summon", character=ogre)
        yield self.kip.answer({"do": "note", "text": "Mine"})
        yield self.command("check", who="Ogre", stat="smarts", difficulty=99)
        yield self.gm.answer(luck.randint(1, 6))
        yield self.command(
            "check", who="Kip", stat="heart", difficulty=luck.randint(50, 99), hide_difficulty=True
        )
        yield self.kip.answer(2)
        self.command("fight")
        for place, hero in enumerate(self.kip.summary["figures"][:-1]):
            self.command("set", who=hero["name"], number="turn-order", to=place)
        yield self.gm.answer(luck.randint(1, 6))
        self.gm.answer(["ability", "attack", "Kip"], luck.randint(1, 6))
        yield self.undo()
        yield self.gm.answer(luck.randint(1, 6))
        yield self.gm.answer(["end"])

    def sent_to_kip(self):
        kip, code = self.kip, self.kip.code
        paths = ["/", f"/new/rpg?like={code}", f"/api/tables/{code}", f"/api/tables/{code}/record"]
        paths += [
            kip.page + each
            for each in ("", "/tv", "/overlay", "/log", "/key", "/chances", "/record")
        ]
        afar = {"X-Forwarded-For": "203.0.113.9"}  # The host's computer would list the twin.
        sent = [kip.request("GET", path, headers=afar).text for path in paths]
        with kip.watch() as socket:
            sent.append(json.dumps(next_update(socket)))
        return re.split(r"\n|\\n", re.sub(COUNTERS, "", "\n".join(sent).replace(code, "CODE")))


@pytest.mark.parametrize("seed", range(3))
def test_a_player_is_sent_the_same_bytes(server, seed):
    twins = Twin(server, seed), Twin(server, seed + 100)
    for _ in zip(*(twin.play() for twin in twins), strict=True):
        for twin in twins:
            twin.do_secret_things()
        assert twins[0].sent_to_kip() == twins[1].sent_to_kip()
    assert "Ogre uses Attack" in twins[0].kip.sees()
    assert twins[0].gm.sees("/record") != twins[1].gm.sees("/record")


@pytest.mark.parametrize("dice", ["table", "real"])
def test_a_refusal_does_not_say_which_secret_is_in_the_way(server, dice):
    check = {"do": "check", "who": "Kip", "stat": "heart", "difficulty": 4}
    refusals = set()
    for secret in (check | {"secret": True}, {"do": "note", "text": "Hush"}):
        gm = Person(server).host("Kip", game="rpg", adventure="true", dice=dice)
        kip = Person(server, gm.page)
        kip.do("claim", name="Kip")
        kip.answer({"do": "note", "text": "Mine"})
        gm.answer(secret)
        refusals.add(kip.do("undo", seq=gm.summary["seq"]).text)
    assert len(refusals) == 1
    assert "Only the host can undo" in refusals.pop()
