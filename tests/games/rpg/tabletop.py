"""A campaign to play in a test. Ann and Bob and Cy have seats."""

from warptable.engine.capabilities.secrets import ANYBODY, HOST
from warptable.engine.position import Position
from warptable.games.rpg.rules.content.effects import STATS
from warptable.kit.registry import presenter_for, set_up


def stated(name, abilities=(), items=(), **stats):
    """A GM's character, with 3 in any stat that is not given."""
    stats = dict.fromkeys(STATS, 3) | stats
    return {"name": name, "stats": stats, "abilities": list(abilities), "items": list(items)}


class Tabletop:
    def __init__(self, revision=None, **options):
        self.position = Position.opening(set_up("rpg", ["Ann", "Bob", "Cy"], options), revision)
        self.events = []

    def answer(self, *answers):
        for answer in answers:
            played = self.position.play(answer)
            self.position = played.position
            self.events += played.events
        return self

    def do(self, do, **fields):
        return self.answer({"do": do, **fields})

    def hero(self, character, player="Ann"):
        return self.do("bring", character=character, player=player)

    def enemy(self, character, **more):
        return self.do("summon", character=character, **more)

    def fight(self, *order):
        """Turns go in this order, and anyone not named comes after."""
        self.do("fight")
        rest = [each.name for each in self.state.stage.present if each.name not in order]
        for place, name in enumerate([*order, *rest]):
            self.do("set", who=name, number="turn-order", to=200 - place)
        return self

    def use(self, action, target="", die=None, kind="ability"):
        self.answer([kind, action, target])
        return self.answer(die) if die else self

    def end(self, turns=1):
        return self.answer(*[["end"]] * turns)

    def __getitem__(self, name):
        return self.state.stage.named[name]

    def sheet(self, name):
        return self.position.game.session(self.state).sheet(self[name])

    def effects(self, name):
        return [condition.status.id for condition in self[name].conditions]

    def log(self, viewer=HOST):
        presenter = presenter_for(self.position.game, viewer)
        seen = filter(None, (self.position.game.event_for(each, viewer) for each in self.events))
        return "\n".join(line.text for event in seen for line in presenter.tell(event))

    @property
    def public_log(self):
        return self.log(ANYBODY)

    @property
    def state(self):
        return self.position.state

    @property
    def prompt(self):
        return self.position.prompt

    @property
    def turn(self):
        return self.state.stage.battle.turn
