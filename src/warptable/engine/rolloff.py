"""Rolling to see who starts: the highest does, and those tied for highest roll again."""

from msgspec import Struct

from warptable.engine.game import Event

TOPIC = "order"


class RolledForOrder(Event, frozen=True):
    seat: int
    die: int


class TiedForOrder(Event, frozen=True):
    seats: tuple[int, ...]
    die: int


class Starts(Event, frozen=True):
    seat: int


RollOffEvent = RolledForOrder | TiedForOrder | Starts


class RollOff(Struct, frozen=True):
    contenders: tuple[int, ...]
    dice: tuple[int, ...] = ()

    @property
    def settled(self) -> bool:
        return len(self.contenders) == 1

    @property
    def seat(self) -> int:
        """Who rolls next or, once it is settled, who starts."""
        return self.contenders[len(self.dice)]

    def roll(self, die: int) -> tuple["RollOff", list[Event]]:
        dice = (*self.dice, die)
        events: list[Event] = [RolledForOrder(self.seat, die)]
        if len(dice) < len(self.contenders):
            return RollOff(self.contenders, dice), events

        best = max(dice)
        rest = RollOff(tuple(s for s, d in zip(self.contenders, dice, strict=True) if d == best))
        events.append(Starts(rest.seat) if rest.settled else TiedForOrder(rest.contenders, best))
        return rest, events
