"""Positions on the standard board, drawn as diagrams.

Each line is a girder's number and its twelve spaces, or `3+` and the rungs above girder 3.
A, B and C are pawns, O is a barrel and * a fireball.
"""

from msgspec.structs import replace

from warptable.engine.position import Position
from warptable.games.kong.rules import cards
from warptable.games.kong.rules.state import Climber, Site
from warptable.kit.registry import set_up

NAMES = ["Ann", "Bob", "Cy"]


def holding(*names):
    return tuple(names.count(card) for card in cards.CARDS)


class Climb:
    """Ann is about to roll. The deck is empty unless given, so that red dots need no answer."""

    def __init__(self, diagram, hands=(), piles=(), deck=(), oil=0, turn=0, **options):
        game = set_up("kong", NAMES, options)
        where = {piece: [] for piece in "ABCO*"}
        for label, *cells in map(str.split, diagram.strip().splitlines()):
            assert len(cells) == 12
            for column, cell in enumerate(cells, start=1):
                for piece in cell.strip("."):
                    where[piece].append(f"{label.rstrip('+')}.{column}{'+' * ('+' in label)}")
        climbers = [
            Climber(
                (where[letter] or ["start"])[0],
                holding(*dict(hands).get(letter, ())),
                holding(*dict(piles).get(letter, ())),
            )
            for letter in "ABC"
        ]
        site = Site(phase="white", climbers=tuple(climbers), deck=holding(*deck), barrels=())
        barrels, fireballs = (sorted(where[piece], key=game.board.along.get) for piece in "O*")
        site = replace(
            site, barrels=tuple(barrels), fireballs=(*fireballs, *["oil"] * oil), turn=turn
        )
        self.position = Position(game, site)

    def play(self, *answers):
        for answer in answers:
            self.position = self.position.play(answer).position
        return self

    def stir(self, red):
        """Whoever's turn it is steps off the start, so that only the obstacles matter."""
        return self.play(1, red, ["1.1"])

    @property
    def asked(self):
        return self.position.prompt.player, self.position.prompt.topic

    @property
    def options(self):
        return self.position.prompt.options

    def __getitem__(self, field):
        summary = self.position.summary()
        return summary[field] if field in summary else [p[field] for p in summary["players"]]
