"""A toy game with choices, a forced prompt and a bot, for testing tables."""

from msgspec import Struct

from warptable.gamekit import Bots, Game, Plugin


class Heap(Struct, frozen=True):
    pebbles: int = 9
    turn: int = 0


class Pebbles(Game):
    """Take one or two in turn, but only one from a heap of five. Taking the last wins."""

    id = "pebbles"
    player_counts = range(2, 4)
    state_type = Heap

    def opening(self):
        return Heap()

    def prompt(self, heap):
        options = (1,) if heap.pebbles in (1, 5) else (1, 2)
        return self.ask("choice", "take", heap.turn, options) if heap.pebbles else None

    def step(self, heap, taken):
        return Heap(heap.pebbles - taken, (heap.turn + 1) % len(self.players)), []

    def winners(self, heap):
        return () if heap.pebbles else ((heap.turn - 1) % len(self.players),)

    def player_summary(self, heap, seat):
        return {}

    def table_summary(self, heap):
        return {"pebbles": heap.pebbles}


plugin = Plugin(Pebbles, bots=Bots({"greedy": lambda _, heap, prompt, random: max(prompt.options)}))
