"""What would come of moving a token to a square. It asks the rules, and decides nothing."""

from typing import NamedTuple

from warptable.engine.capabilities.secrets import Viewer
from warptable.engine.errors import IllegalAnswerError
from warptable.engine.prompts import Answer
from warptable.engine.wording import listing
from warptable.games.rpg.rules.commands.base import Session
from warptable.games.rpg.rules.commands.exploring import way_for_a_walk
from warptable.games.rpg.rules.commands.maps import grid_of
from warptable.games.rpg.rules.content.effects import FEET_A_SQUARE
from warptable.games.rpg.rules.maps.squares import Square, square_name
from warptable.games.rpg.rules.play import actions, fight, moving
from warptable.games.rpg.rules.play.stage import Figure


class Plan(NamedTuple):
    words: str
    answer: Answer = None
    """What to send to do it. None if it cannot be done."""
    path: tuple[Square, ...] = ()
    in_reach: tuple[str, ...] = ()


def plan(session: Session, viewer: Viewer, who: str, square: Square) -> Plan:
    """The GM can put anyone where the rules would not let them go."""
    figure = session.find(who, hidden_too=viewer.is_host)
    if not viewer.is_host and (viewer.seat is None or figure.seat != viewer.seat):
        raise IllegalAnswerError(f"{figure.name} is not yours to play.")
    grid, name = grid_of(session, square), square_name(square)
    if there := next((each for each in session.stage.present if each.at == square), None):
        return Plan(f"{there.name} is on {name}.")
    if square in grid.sight.solid:
        return Plan(f"{name} is in a wall.")
    by_the_rules = (_in_a_fight if session.stage.battle else _on_a_walk)(session, figure, square)
    if viewer.is_host and not (
        by_the_rules.answer and (session.stage.battle or figure.is_the_players)
    ):
        placing = {"do": "place", "who": figure.name, "x": square[0], "y": square[1]}
        why = f" {by_the_rules.words}" if session.stage.battle else ""
        return Plan(f"Put {figure.name} on {name}.{why}", placing, (square,))
    return by_the_rules


def _on_a_walk(session: Session, figure: Figure, square: Square) -> Plan:
    try:
        path = way_for_a_walk(session, figure, [square])
    except IllegalAnswerError as error:
        return Plan(str(error))
    walking = {"do": "walk", "who": figure.name, "x": square[0], "y": square[1]}
    return Plan(f"{square_name(square)}: {len(path) * FEET_A_SQUARE} feet.", walking, tuple(path))


def _in_a_fight(session: Session, figure: Figure, square: Square) -> Plan:
    if fight.question(session.stage) != ("turn", figure):
        return Plan(f"It is not {figure.name}’s turn to move.")
    if why := moving.why_not_move(session, figure):
        return Plan(why)
    if not (path := moving.way_to(session, figure, [square])):
        return Plan(f"{figure.name} knows no way there.")
    feet, most = len(path) * FEET_A_SQUARE, session.sheet(figure)["move"]
    if len(path) > moving.most_steps(session, figure):
        return Plan(f"That is {feet} feet, and {figure.name} moves {most}.", None, tuple(path))
    session.change(figure.name, at=square)
    reached = _in_reach(session, session[figure.name])
    reach = f"In reach: {listing(reached)}." if reached else "Nobody in reach."
    words = f"{square_name(square)}: {feet} of {most} feet. {reach}"
    return Plan(words, ("move", *square), tuple(path), reached)


def _in_reach(session: Session, user: Figure) -> tuple[str, ...]:
    attacks = (
        action
        for action in actions.actions_of(session, user)
        if action.usage.is_attack and not actions.why_not_afford(user, action)
    )
    names = (target.name for each in attacks for target in actions.targets(session, user, each))
    return tuple(dict.fromkeys(names))
