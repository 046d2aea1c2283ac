"""How the race is offered."""

from warptable.engine.options import Option
from warptable.kit.set_up import SetUp


class WorldSetUp(SetUp):
    def asks_first(self, option: Option, among: int) -> bool:
        return option.name in ("lives", "star_world")
