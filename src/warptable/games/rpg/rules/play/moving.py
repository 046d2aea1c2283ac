"""Moving on a map: rule 13."""

from warptable.engine.errors import IllegalAnswerError
from warptable.games.rpg.rules.content.effects import FEET_A_SQUARE, FLYING, MOVING
from warptable.games.rpg.rules.maps.grid import Square, square_name
from warptable.games.rpg.rules.play.events.base import Who
from warptable.games.rpg.rules.play.events.fights import Moved
from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import Figure


def why_not_move(ref: Referee, figure: Figure) -> str:
    if not ref.stage.grid or not figure.at:
        return "There is no map, so say where you go and the GM judges it."
    if ref.battle.has_moved:
        return f"{figure.name} has had this turn's move."
    forbidder = ref.sheet(figure).forbidder((MOVING,))
    return f"{figure.name} is {forbidder.name}, and cannot move." if forbidder else ""


def barred_to(ref: Referee, figure: Figure) -> set[Square]:
    """Allies and the fallen can be passed. Walls and standing enemies cannot."""
    grid = ref.stage.grid
    assert grid
    enemies = (
        each.at for each in ref.stage.present if each.side != figure.side and each.hp and each.at
    )
    return {*grid.walls, *(() if FLYING in ref.sheet(figure).tags else grid.pits), *enemies}


def reach(ref: Referee, figure: Figure) -> list[Square]:
    grid = ref.stage.grid
    if why_not_move(ref, figure) or not grid or not figure.at:
        return []
    most = ref.sheet(figure)["move"] // FEET_A_SQUARE
    taken = {each.at for each in ref.stage.present}
    return [s for s in grid.steps_from([figure.at], barred_to(ref, figure), most) if s not in taken]


def move(ref: Referee, figure: Figure, square: Square) -> None:
    if square not in reach(ref, figure):
        place = (
            square_name(square) if ref.stage.grid and square in ref.stage.grid else "That square"
        )
        too_far = (
            f"{place} is taken, blocked, or beyond a move of {ref.sheet(figure)['move']} feet."
        )
        raise IllegalAnswerError(why_not_move(ref, figure) or too_far)
    ref.events.append(Moved(Who.of(figure), square))
    ref.change(figure.name, at=square)
    ref.change_battle(has_moved=True)
