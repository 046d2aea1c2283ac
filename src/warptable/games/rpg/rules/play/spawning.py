"""Coming onto the stage, and leaving it."""

from collections import Counter
from itertools import count
from typing import Any

from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.lookalikes import look_alike, looks_blank
from warptable.games.rpg.rules.characters.character import Character, from_creature
from warptable.games.rpg.rules.content.effects import Side
from warptable.games.rpg.rules.maps.squares import Square
from warptable.games.rpg.rules.maps.walking import free_square_near
from warptable.games.rpg.rules.play import turns
from warptable.games.rpg.rules.play.events.base import Who
from warptable.games.rpg.rules.play.events.cast import Departed, FollowerArrived
from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import Figure

MOST_FIGURES = 150


def enter(ref: Referee, character: Character, side: Side, **more: Any) -> Figure:
    """In a fight it rolls initiative and takes its place, and the turn stays where it is."""
    if len(ref.stage.figures) >= MOST_FIGURES:
        raise IllegalAnswerError(f"A scene holds {MOST_FIGURES} at most. Remove someone first.")
    if ref.revision.checks_looks and looks_blank(character.name):
        raise IllegalAnswerError("A figure's name cannot be blank.")
    creature = ref.library.creatures.get(character.creature or "")
    more = {"is_boss": bool(creature and creature.boss), **more}
    figure = Figure(name="", character=character, side=side, hp=0, fp=0, **more)
    if creature and creature.drawing and not figure.look.drawing:
        figure = replace(figure, look=replace(figure.look, drawing=creature.drawing))
    sheet = ref.sheet(figure)
    figure = _placed(ref, replace(figure, hp=sheet["hp"], fp=sheet["fp"]))
    ref.stage = replace(ref.stage, figures=(*ref.stage.figures, figure))
    if (battle := ref.stage.battle) and figure.name in battle.done:  # A namesake has left.
        ref.change_battle(done=tuple(name for name in battle.done if name != figure.name))
    return figure


def bring_followers(ref: Referee, hero: Figure) -> None:
    """Rule 22: a minion is played by whoever plays its owner."""
    here = [each.character.creature for each in ref.stage.figures if each.owner == hero.name]
    for creature in _followers_due(ref, hero):
        if creature not in here:
            _bring_follower(ref, hero, creature)


def change_followers(ref: Referee, before: Figure, hero: Figure) -> None:
    """Rule 22: one perk is one follower, who is replaced with its choice and leaves with it."""
    were_due, due = Counter(_followers_due(ref, before)), Counter(_followers_due(ref, hero))
    for creature in (were_due - due).elements():
        own = (each for each in ref.stage.figures if each.owner == hero.name)
        if gone := next((each for each in own if each.character.creature == creature), None):
            ref.events.append(Departed(Who.of(gone)))
            leave(ref, gone.name)
    for creature in (due - were_due).elements():
        _bring_follower(ref, hero, creature)


def _followers_due(ref: Referee, hero: Figure) -> list[str]:
    return [effect.follower for _, effect, _ in ref.sheet(hero).working if effect.follower]


def _bring_follower(ref: Referee, hero: Figure, creature: str) -> None:
    character = from_creature(ref.library.creatures[creature])
    follower = enter(ref, character, hero.side, seat=hero.seat, owner=hero.name, at=hero.at)
    ref.events.append(FollowerArrived(Who.of(follower), Who.of(hero)))


def leave(ref: Referee, name: str) -> None:
    if (battle := ref.stage.battle) and battle.turn == name:
        turns.pass_turn(ref)
        if ref.battle.turn == name:
            ref.change_battle(turn=None)
    ref.stage = replace(ref.stage, figures=tuple(f for f in ref.stage.figures if f.name != name))
    ref.end_everyones(lambda c: c.anchor == name and c.status.until in ("turn-start", "turn-end"))


def set_hidden(ref: Referee, figure: Figure, is_hidden: bool) -> Figure:
    """It is named afresh, so that the numbers on those in view say nothing of the hidden."""
    leave(ref, figure.name)
    figure = replace(figure, is_lurking=False, is_out_of_sight=False, initiative=())
    figure = _placed(ref, replace(figure, is_hidden=is_hidden))
    conditions = (
        c if c.anchor in ref.stage.named else replace(c, anchor=figure.name)
        for c in figure.conditions
    )
    figure = replace(figure, conditions=tuple(conditions))
    ref.stage = replace(ref.stage, figures=(*ref.stage.figures, figure))
    return figure


def _placed(ref: Referee, figure: Figure) -> Figure:
    """With a square and a name. One who would be seen but for the fog lurks there."""
    placed = replace(figure, at=free_square(ref, figure))
    if not figure.is_hidden and ref.stage.is_in_the_fog(placed):
        placed = replace(placed, is_hidden=True, is_lurking=True)
        placed = replace(placed, at=free_square(ref, placed))
    return replace(placed, name=_free_name(ref, placed))


def free_square(ref: Referee, figure: Figure) -> Square | None:
    """The nearest to where it is, or else to its side's edge. The hidden are in nobody's way."""
    if not (grid := ref.stage.grid):
        return None
    columns = {"party": 1, "neutral": grid.width // 2, "enemy": grid.width - 2}
    edge = columns[figure.side], grid.height // 2
    wanted = figure.at or (grid.entrance if figure.side == "party" else None) or edge
    others = ref.stage.figures if figure.is_hidden else ref.stage.present
    taken = {each.at for each in others if each.name != figure.name}
    square = free_square_near(grid, wanted, taken, on_foot=ref.revision.has_solid_walls)
    if square is None:
        raise IllegalAnswerError("There is no room on the map. Make it larger.")
    return square


def _free_name(ref: Referee, figure: Figure) -> str:
    letters = ref.revision.figure_letters
    stem = figure.character.name + (" (hidden)" if figure.is_hidden else "")
    taken = {letters(name) or name for name in ref.stage.named}
    is_taken = (letters(stem) or stem) in taken or (
        ref.revision.checks_looks
        and any(look_alike(stem, name) for name in ref.stage.named if not (stem + name).isascii())
    )
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1 + is_taken))
    return next(name for name in names if (letters(name) or name) not in taken)


def is_an_extra(figure: Figure) -> bool:
    return not figure.is_hero and not figure.owner
