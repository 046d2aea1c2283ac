"""Maps to play on in a test."""

import io
import json
from base64 import b64encode

from PIL import Image

from tests.games.rpg.tabletop import Tabletop, stated

KIP, GOOMBA = stated("Kip", ["hammer-throw"], speed=4, heart=9), stated("Goomba")
HALL, CRYPT = (200, 40, 40), (40, 40, 200)
DOOR = [6000, 2500]


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def picture(crypt=CRYPT, kind="PNG"):
    image = Image.new("RGB", (12 * 16, 6 * 16), HALL)
    image.paste(crypt, (6 * 16, 0, 12 * 16, 6 * 16))
    saved = io.BytesIO()
    image.save(saved, kind)
    return saved.getvalue()


def two_rooms(**more):
    """A hall and a crypt, each 6 by 6, with a door between them in the third row."""
    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 12, "y": 6}},
        "line_of_sight": [points((6, 0), (6, 2)), points((6, 3), (6, 6))],
        "portals": [{"bounds": points((6, 2), (6, 3)), "closed": True}],
        "image": b64encode(picture()).decode(),
        **more,
    }


def as_a_file(vtt):
    return json.dumps(vtt).encode()


def in_two_rooms(*, fog=True, goomba=(9, 2), **more):
    """Kip is in the hall at (2, 2), and a Goomba in the crypt."""
    walls = [[6000, 0, 6000, 2000], [6000, 3000, 6000, 6000]]
    door = {"line": [6000, 2000, 6000, 3000]}
    table = Tabletop().hero(KIP)
    table.do("load-map", width=12, height=6, lines=walls, doors=[door], fog=fog)
    table.do("place-party", x=2, y=2)
    return table.enemy(GOOMBA, x=goomba[0], y=goomba[1], **more) if goomba else table


def laid_out(diagram, revision=None):
    """A fight, on Kip's turn. K is Kip, G a Goomba, # a wall and ~ a pit."""
    rows = diagram.split()
    table = Tabletop(revision).do("map", width=len(rows[0]), height=len(rows))
    marks = [(mark, x, y) for y, row in enumerate(rows) for x, mark in enumerate(row)]
    for mark, x, y in marks:
        if mark in "#~":
            table.do("place", obstacle="wall" if mark == "#" else "pit", x=x, y=y)
    for mark, x, y in marks:
        if mark == "K":
            table.hero(KIP)
        elif mark == "G":
            table.enemy(GOOMBA)
        if mark in "KG" and (figure := table.state.stage.figures[-1]).at != (x, y):
            table.do("place", who=figure.name, x=x, y=y)
    return table.fight("Kip")
