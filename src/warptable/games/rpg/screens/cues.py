"""What a screen acts out."""

from collections.abc import Iterator

from warptable.engine.game import Event
from warptable.games.rpg.rules.maps.squares import Square
from warptable.games.rpg.rules.play.events.fights import Attacked, Moved
from warptable.games.rpg.rules.play.events.health import Harmed, Healed, KnockedOut, Suffered
from warptable.games.rpg.rules.play.events.rolls import Checked
from warptable.games.rpg.rules.play.events.story import DoorTried
from warptable.games.rpg.screens.battle_map.shapes import centre
from warptable.kit.cues import Cue, Impact, Leg, Sound, Travel

LONGEST_STROLL = 8
"""In squares. A longer way is run from corner to corner."""


def cues(event: Event) -> Iterator[Cue]:
    match event:
        case Moved(who, square, via) if who.at:
            stops = _stops([who.at, *via, square])
            legs = (Leg(centre(stop), "climb" if via else "slide") for stop in stops)
            yield Travel(who.name, centre(who.at), tuple(legs))
        case Attacked(who=who, target=target, is_hit=is_hit):
            yield Sound("smash" if is_hit else "bad")
            yield Impact(target.name, _blow(event), "hit" if is_hit else "miss", who.name)
        case Suffered(who=who, damage=damage):
            yield Impact(who.name, f"−{damage}", "hit")
        case Harmed(who, hp):
            yield Impact(who.name, f"−{hp}" if hp else "Hit!", "hit")
        case KnockedOut(who):
            yield Impact(who.name, "KO!", "out")
        case Healed(who, hp):
            yield Impact(who.name, f"+{hp}" if hp else "Better", "good")
        case DoorTried(who):
            yield Impact(who.name, "Locked", "miss")
        case Checked(who=who, degree=degree, is_secret=False) if degree:
            is_good = degree in ("success", "triumph")
            yield Sound("good" if is_good else "bad")
            yield Impact(who.name, degree.capitalize(), "good" if is_good else "miss")


def _blow(attack: Attacked) -> str:
    if not attack.is_hit:
        return "Miss"
    return f"−{attack.dealt}" if attack.dealt else "Hit!"


def _stops(path: list[Square]) -> list[Square]:
    if len(path) <= LONGEST_STROLL + 1:
        return path[1:]
    turns = (
        here
        for before, here, after in zip(path, path[1:], path[2:], strict=False)
        if (before[0] + after[0], before[1] + after[1]) != (2 * here[0], 2 * here[1])
    )
    return [*turns, path[-1]]
