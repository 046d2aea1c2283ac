"""Choosing a ready hero, and a level."""

from typing import cast

from msgspec.structs import replace

from warptable.games.rpg.rules.characters import changes
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.characters.legality import POINTS_A_LEVEL, XP_A_LEVEL, spare_xp
from warptable.games.rpg.rules.commands.adventures import seat_hero
from warptable.games.rpg.rules.commands.base import Session
from warptable.games.rpg.rules.commands.maps import lay_map
from warptable.games.rpg.rules.commands.sheets import change_sheet
from warptable.games.rpg.rules.content.effects import STATS, Stat
from warptable.games.rpg.rules.play.stage import Figure
from warptable.games.rpg.rules.progress import Growth
from warptable.games.rpg.rules.story.reading import STARTER, built_in_story
from warptable.games.rpg.rules.table_gm.prompts import NO_CLASS, player_of, without_a_hero

A_HERO_AND_FOLLOWERS = 3


def ready_heroes(session: Session) -> dict[str, Character]:
    """For a player who has none: any that nobody plays, or else the adventure's, or ours."""
    story, campaign = session.campaign.story, session.campaign
    if not story or not without_a_hero(session.present, campaign):
        return {}
    if unplayed := [hero for hero in campaign.heroes if hero.seat is None]:
        return {h.name: replace(h.character, name=h.name, notes="") for h in unplayed}
    here = {hero.character.name for hero in campaign.heroes}
    own, ours = story.heroes, built_in_story(STARTER).heroes
    spare = [h for h in own if h.name not in here] or [h for h in ours if h.name not in here]
    return {hero.name: hero for hero in spare or ours}


def take_hero(session: Session, seat: int, name: str) -> None:
    if any(hero.seat is None for hero in session.campaign.heroes):
        for each in (f for f in session.stage.figures if name in (f.name, f.owner)):
            session.change(each.name, seat=seat)
        return
    grid = session.stage.grid
    if grid and grid.room < len(session.stage.figures) + A_HERO_AND_FOLLOWERS:
        lay_map(session, None)
    seat_hero(session, ready_heroes(session)[name], seat)


def growth_due(session: Session) -> Growth | None:
    """Rule 33: a level is taken as soon as it can be paid for."""
    begun, campaign = session.progress.growth, session.campaign
    for hero in campaign.heroes:
        can_pay = spare_xp(session.library, hero.character) >= XP_A_LEVEL
        if can_pay and player_of(campaign, hero) is not None and _is_legal(session, hero, ()):
            return _growth(session, hero, begun.raises if begun and begun.who == hero.name else ())
    return None


def grow(session: Session, growth: Growth, chosen: str) -> None:
    if chosen in STATS and len(growth.raises) < POINTS_A_LEVEL:
        return session.advance(growth=Growth(who=growth.who, raises=(*growth.raises, chosen)))
    session.advance(growth=None)
    return change_sheet(session, growth.who, _level(growth.raises, chosen))


def _growth(session: Session, hero: Figure, raises: tuple[str, ...]) -> Growth:
    if not _is_legal(session, hero, raises):
        raises = ()
    has_points = len(raises) < POINTS_A_LEVEL
    options: list[str] = [s for s in STATS if has_points and _is_legal(session, hero, (*raises, s))]
    if not options:
        character = hero.character
        classes = (
            career.id
            for career in session.library.classes.values()
            if career.requires.race in (None, character.race) and career.id not in STATS
        )
        options = [*(each for each in classes if _is_legal(session, hero, raises, each)), NO_CLASS]
    return Growth(who=hero.name, raises=raises, options=tuple(options))


def _is_legal(
    session: Session, hero: Figure, raises: tuple[str, ...], career: str = NO_CLASS
) -> bool:
    return not changes.why_not(session.library, hero.character, _level(raises, career))


def _level(raises: tuple[str, ...], career: str) -> changes.LevelUp:
    points = cast(tuple[Stat, ...], raises)
    return changes.LevelUp(raises=points, career=None if career == NO_CLASS else career)
