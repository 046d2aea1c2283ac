"""Moving on a map: rules 13 and 28."""

from collections.abc import Collection
from itertools import takewhile

from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.games.rpg.rules.content.effects import FEET_A_SQUARE, FLYING, MOVING
from warptable.games.rpg.rules.maps.areas import Area
from warptable.games.rpg.rules.maps.squares import Square, square_name
from warptable.games.rpg.rules.maps.walking import Ground
from warptable.games.rpg.rules.play import fog
from warptable.games.rpg.rules.play.events.base import Who
from warptable.games.rpg.rules.play.events.fights import Moved
from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import Figure


def why_not_move(ref: Referee, figure: Figure) -> str:
    if not ref.stage.grid or not figure.at:
        return "There is no map, so say where you go and the GM judges it."
    if ref.stage.battle and ref.battle.has_moved:
        return f"{figure.name} has had this turn's move."
    forbidder = ref.sheet(figure).forbidder((MOVING,))
    return f"{figure.name} is {forbidder.name}, and cannot move." if forbidder else ""


def ground_for(ref: Referee, figure: Figure) -> Ground:
    """Allies and the fallen can be passed, and standing enemies cannot.

    The players' figures go by what the party knows, so that their choices give nothing away.
    """
    grid, mist = ref.stage.grid, ref.stage.fog
    assert grid
    enemies = (e.at for e in ref.stage.known_to(figure) if _is_in_the_way(e, figure) and e.at)
    barred = {*(() if FLYING in ref.sheet(figure).tags else grid.pits), *enemies}
    known = mist.seen.squares if mist and figure.is_the_players else None
    return Ground(grid, barred, known, slips_between=not ref.revision.has_solid_walls)


def most_steps(ref: Referee, figure: Figure) -> int:
    return ref.sheet(figure)["move"] // FEET_A_SQUARE


def reach(ref: Referee, figure: Figure) -> list[Square]:
    if why_not_move(ref, figure) or not figure.at:
        return []
    taken = {each.at for each in ref.stage.known_to(figure)}
    steps = ground_for(ref, figure).steps_from([figure.at], most_steps(ref, figure))
    return [square for square in steps if square not in taken]


def way_to(ref: Referee, figure: Figure, ends: Collection[Square]) -> list[Square] | None:
    """The squares entered on the way to the nearest of these that is free, however far."""
    assert figure.at
    taken = {each.at for each in ref.stage.known_to(figure) if each.name != figure.name}
    ground = ground_for(ref, figure)
    free = {square for square in ends if square not in taken and ground.can_enter(square)}
    return ground.path(figure.at, free) if free else None


def move(ref: Referee, figure: Figure, square: Square) -> None:
    """A turn's move."""
    if square not in reach(ref, figure):
        place = (
            square_name(square) if ref.stage.grid and square in ref.stage.grid else "That square"
        )
        too_far = (
            f"{place} is taken, blocked, or beyond a move of {ref.sheet(figure)['move']} feet."
        )
        raise IllegalAnswerError(why_not_move(ref, figure) or too_far)
    follow(ref, figure, way_to(ref, figure, [square]) or [])
    ref.change_battle(has_moved=True)


def follow(ref: Referee, figure: Figure, path: list[Square]) -> None:
    """Go as far along a path as the fog's surprises allow."""
    others = [each for each in ref.stage.present if each.name != figure.name]
    enemies = {each.at for each in others if _is_in_the_way(each, figure)}
    path = list(takewhile(lambda square: square not in enemies, path))
    taken = {each.at for each in others}
    if ref.stage.fog and figure.is_the_players:
        path = _until_someone_is_found(ref, path, taken)
    while path and path[-1] in taken:
        path.pop()
    if path:
        put(ref, figure, path[-1], tuple(path[:-1]))


def put(ref: Referee, figure: Figure, square: Square, via: tuple[Square, ...] = ()) -> None:
    """Set a figure down, and tell of as much of its way there as the party saw."""
    ref.change(figure.name, at=square)
    if not figure.is_hidden:
        is_unseen = [ref.stage.is_in_the_fog(replace(figure, at=s)) for s in (*via, square)]
        who = replace(Who.of(figure), is_out_of_sight=is_unseen[-1])
        ref.events.append(Moved(who, square, () if any(is_unseen) else via))
    if ref.stage.fog:
        fog.look_around(ref, via if figure.is_the_players else ())


def _is_in_the_way(other: Figure, figure: Figure) -> bool:
    return other.is_against(figure) and bool(other.hp)


def _until_someone_is_found(
    ref: Referee, path: list[Square], taken: Collection[Square | None]
) -> list[Square]:
    if lurking := Area.of(each.at for each in ref.stage.figures if each.is_lurking and each.at):
        for number, square in enumerate(path):
            if square not in taken and fog.view_from(ref.stage, [square]) & lurking:
                return path[: number + 1]
    return path
