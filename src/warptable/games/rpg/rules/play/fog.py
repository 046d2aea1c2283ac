"""What the party can see, and whom: rule 28."""

from collections.abc import Iterable

from msgspec.structs import replace

from warptable.games.rpg.rules.maps.areas import Area
from warptable.games.rpg.rules.maps.squares import Square
from warptable.games.rpg.rules.play import spawning
from warptable.games.rpg.rules.play.events.cast import Appeared, SightLost
from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import Figure, Stage


def view_from(stage: Stage, squares: Iterable[Square]) -> Area:
    """All that is seen from these squares, less what the GM has hidden."""
    assert stage.grid
    assert stage.fog
    bits = 0
    for square in squares:
        bits |= stage.grid.sight.seen_from(square)
    return Area.of_bits(bits & ~stage.fog.covered.bits)


def look_around(ref: Referee, passed: Iterable[Square] = ()) -> None:
    """Bring the fog up to date, and everyone in it. The party also remembers what it `passed`."""
    stage = ref.stage
    if fog := stage.fog:
        eyes = [] if fog.is_waiting else [f.at for f in stage.figures if f.is_the_players and f.at]
        in_sight = view_from(stage, eyes) | fog.revealed | Area.of(eyes)
        seen = fog.seen | in_sight | view_from(stage, passed)
        if (seen, in_sight) != (fog.seen, fog.in_sight):
            ref.stage = replace(stage, fog=replace(fog, seen=seen, in_sight=in_sight))
    for figure in stage.figures:
        _notice(ref, figure)


def _notice(ref: Referee, figure: Figure) -> None:
    is_in_the_fog = ref.stage.is_in_the_fog(figure)
    if figure.is_lurking and not is_in_the_fog:
        figure = spawning.set_hidden(ref, figure, is_hidden=False)
        ref.events.append(Appeared(ref.who(figure.name)))
    elif figure.is_hidden:
        return
    elif is_in_the_fog and not ref.stage.battle:
        spawning.set_hidden(ref, figure, is_hidden=False)
    elif is_in_the_fog != figure.is_out_of_sight:
        if is_in_the_fog:
            ref.events.append(SightLost(replace(ref.who(figure.name), at=None)))
        ref.change(figure.name, is_out_of_sight=is_in_the_fog)
