"""One fight for trying a pack's entries in. Turns go to Kip, his ally Pal, then Foe and Gus.

Kip and Pal have 20 HP, 27 FP and Dodge 7. Foe and Gus have 30 HP, Dodge 7 and Defense 3.
"""

from copy import copy

import pytest

from tests.games.rpg.tabletop import Tabletop, stated
from warptable.games.rpg.rules.content.loading import library_of
from warptable.games.rpg.rules.play.events.fights import Attacked

HEROIC = {"heart": 20, "smarts": 9, "coolness": 7, "power": 6, "defense": 2, "speed": 5}
HOSTILE = {"heart": 30, "smarts": 7, "power": 8, "defense": 3, "speed": 4}
LIBRARY = library_of()
COVERED = set()


def covers(*entries):
    COVERED.update(entries)
    return lambda test: test


def cases(names, rows):
    """Each row starts with the id of the entry that it is a case for."""
    COVERED.update(row[0] for row in rows)
    return pytest.mark.parametrize(names.split(), rows, ids=[row[0] for row in rows])


def kind_of(entry):
    return "item" if entry in LIBRARY.items else "ability"


def kip(*entries, equipped=True):
    hero = stated("Kip", **HEROIC)
    for entry in entries:
        if item := LIBRARY.items.get(entry):
            hero["items"].append({"id": entry, "equipped": equipped and bool(item.equip)})
        elif entry in LIBRARY.abilities:
            hero["abilities"].append(entry)
        elif entry in LIBRARY.flaws or entry in LIBRARY.perks:
            hero["flaws" if entry in LIBRARY.flaws else "perks"] = [entry]
        else:
            hero["hometown" if entry in LIBRARY.hometowns else "creature"] = entry
    return hero


def gather(hero, climate=(), foe_has=()):
    table = Tabletop().do("scene", climate=list(climate))
    table.hero(hero).hero(stated("Pal", **HEROIC), "Bob")
    return table.enemy(stated("Foe", foe_has, **HOSTILE)).enemy(stated("Gus", **HOSTILE))


def begin(table):
    return table.fight("Kip", "Pal", "Foe", "Gus")


def arena(*entries):
    return begin(gather(kip(*entries)))


def fork(table):
    other = copy(table)
    other.events = []
    return other


def put(table, who, **numbers):
    for number, to in numbers.items():
        table.do("set", who=who, number=number, to=to)
    return table


def use(table, entry, target="Foe", die=6):
    table.use(entry, target, kind=kind_of(entry))
    return table.answer(die) if table.prompt.topic == "attack" else table


def lay_out(table, **squares):
    table.do("map", width=26, height=8)
    for who, (x, y) in squares.items():
        table.do("place", who=who, x=x, y=y)
    return table


def wait_for(table, who):
    """Until they next have an action."""
    while table.turn != who or table.state.stage.battle.has_acted:
        table.end()
    return table


def blow(table, who, target, action="attack", claims=()):
    """What their next attack would be, on a 6: Hit Rating, Dodge and the HP lost."""
    table = wait_for(fork(table), who)
    hp = table[target].hp
    table.use(action, target).do("prepare", who=who, toggle=list(claims)).answer(6)
    (attack,) = (event for event in table.events if isinstance(event, Attacked))
    return attack.roll.total, attack.dodge, hp - table[target].hp


def stride(table, who):
    """How many feet they could move on their next turn."""
    table = wait_for(fork(table), who).do("map", width=12, height=4)
    moves = (option for option in table.prompt.options if option[0] == "move")
    return 2 * max((abs(x - table[who].at[0]) for _, x, _ in moves), default=0)


def trade_blows(table, who, rival, action="attack", claims=()):
    hit, _, deals = blow(table, who, rival, action, claims)
    _, dodge, takes = blow(table, rival, who, action, claims)
    return {"hit": hit, "deals": deals, "dodge": dodge, "takes": takes, "move": stride(table, who)}


def changes(before, after):
    return {name: after[name] - was for name, was in before.items() if after[name] != was}
