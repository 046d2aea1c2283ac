"""What a viewer may know of where a campaign stands."""

from functools import lru_cache

from msgspec.structs import replace

from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.content.effects import STATS
from warptable.games.rpg.rules.content.loading import library_of
from warptable.games.rpg.rules.maps import editing
from warptable.games.rpg.rules.maps.areas import Area
from warptable.games.rpg.rules.maps.grid import Grid
from warptable.games.rpg.rules.play.checks import Check, Rival
from warptable.games.rpg.rules.play.stage import Battle, Boost, Figure, Fog, Stage
from warptable.games.rpg.rules.secrets.packs import known_packs
from warptable.games.rpg.rules.state import Campaign, Journal, Note


def without_secrets(campaign: Campaign, seat: int | None, *, extras: bool = True) -> Campaign:
    """What this seat may know. With none, what the TV may."""
    stage = _stage(campaign.stage, seat)
    seen = Campaign(
        stage=stage,
        scene=campaign.scene,
        day=campaign.day,
        checks=tuple(_check(stage, check) for check in campaign.checks if not check.is_secret),
        trades=campaign.trades,
        notes=tuple(note for note in campaign.notes if _may_read(note, seat)),
        house_rules=campaign.house_rules,
        progress=replace(campaign.progress, flags=(), taken=()),
        ideas=tuple(i for i in campaign.ideas if _is_theirs(campaign.stage.named[i.who], seat)),
        journal=_journal(campaign.journal),
        chat=tuple(message for message in campaign.chat if message.reaches(seat)),
        attendance=campaign.attendance,
        revision=campaign.revision,
    )
    if not campaign.packs:
        return seen
    return replace(seen, packs=known_packs(library_of(campaign.packs, extras), seen))


def for_a_playing_host(campaign: Campaign, *, extras: bool) -> Campaign:
    """What the TV may know, with their own notes, and those on sheets that they may be playing."""
    seen = without_secrets(campaign, None, extras=extras)
    figures = (
        replace(f, character=campaign.stage.named[f.name].character) if f.is_hero else f
        for f in seen.stage.figures
    )
    notes = (note for note in campaign.notes if note.is_shared or note.seat is None)
    return replace(seen, stage=replace(seen.stage, figures=tuple(figures)), notes=tuple(notes))


def _is_theirs(figure: Figure, seat: int | None) -> bool:
    return seat is not None and figure.seat == seat


def _journal(journal: Journal) -> Journal:
    return replace(
        journal, handouts=tuple(h for h in journal.handouts if h.title in journal.shared)
    )


def _may_read(note: Note, seat: int | None) -> bool:
    return note.is_shared or (seat is not None and note.seat == seat)


def _stage(stage: Stage, seat: int | None) -> Stage:
    in_view, places = {each.name for each in stage.present}, _places(stage)
    figures = (
        replace(_tied_only_to(in_view, _figure(each, seat)), initiative=places[each.initiative])
        for each in stage.present
    )
    battle = stage.battle and _battle(stage, stage.battle)
    fog = stage.fog and Fog(seen=stage.fog.seen, in_sight=stage.fog.in_sight)
    grid = stage.grid and _grid(stage.grid, fog and fog.seen)
    return replace(stage, figures=tuple(figures), battle=battle, grid=grid, fog=fog)


@lru_cache(maxsize=32)
def _grid(grid: Grid, seen: Area | None) -> Grid:
    """In fog, only what the party has seen. A door is not known to be locked until it is tried."""
    grid = grid if seen is None else editing.only(grid, seen)
    return replace(
        grid,
        doors=tuple(replace(door, is_locked=False) for door in grid.doors),
        labels=tuple(label for label in grid.labels if not label.is_secret),
        entrance=None,
    )


def _places(stage: Stage) -> dict[tuple[int, ...], tuple[int, ...]]:
    """A stand-in for each initiative, which would give away Speed and dice.

    It keeps the order and who has yet to roll: in an open tie, one still begins with the other.
    """
    rolled = sorted({each.initiative for each in stage.present if each.initiative})
    ranks = {initiative: rank for rank, initiative in enumerate(rolled)}
    return {
        each: tuple(ranks[each[:n]] for n in range(1, len(each) + 1) if each[:n] in ranks)
        for each in [(), *rolled]
    }


def _figure(figure: Figure, seat: int | None) -> Figure:
    if figure.is_out_of_sight:
        return replace(_veiled(figure), at=None, conditions=(), is_out_of_sight=True)
    if figure.is_veiled:
        return _veiled(figure)
    if figure.character.notes and (seat is None or figure.seat != seat):
        return replace(figure, character=replace(figure.character, notes=""))
    return figure


def _veiled(figure: Figure) -> Figure:
    """It is built from what is public, so that a new field is secret until it is listed here."""
    return Figure(
        name=figure.name,
        character=Character(name=figure.character.name, stats=dict.fromkeys(STATS, 1)),
        side=figure.side,
        hp=min(figure.hp, 1),
        fp=0,
        seat=figure.seat,
        is_hero=figure.is_hero,
        is_boss=figure.is_boss,
        owner=figure.owner,
        is_veiled=True,
        is_stand_in=True,
        conditions=tuple(replace(condition, amount=0) for condition in figure.conditions),
        at=figure.at,
        look=replace(figure.look, drawing=figure.drawing),
    )


def _tied_only_to(in_view: set[str], figure: Figure) -> Figure:
    """Without the name of any owner or anchor who is out of view."""
    conditions = (c if c.anchor in in_view else replace(c, anchor="") for c in figure.conditions)
    owner = figure.owner if figure.owner in in_view else ""
    return replace(figure, owner=owner, conditions=tuple(conditions))


def _battle(stage: Stage, battle: Battle) -> Battle:
    attack, battle = battle.attack, replace(battle, done=(), newcomers=())
    if not attack or not (
        stage.named[attack.who].is_veiled or stage.named[attack.who].is_out_of_sight
    ):
        return battle
    return replace(battle, attack=replace(attack, amount=0, boost=_veiled_boost(attack.boost)))


def _check(stage: Stage, check: Check) -> Check:
    if check.hides_difficulty:
        check = replace(check, difficulty=None)
    if check.rival and stage.named[check.rival.name].is_veiled:
        check = replace(check, rival=Rival(name=check.rival.name))
    if stage.named[check.who].is_veiled:
        check = replace(check, boost=_veiled_boost(check.boost))
    return check


def _veiled_boost(boost: Boost) -> Boost:
    """A Timed Hit is described, awarded and voted on in the open."""
    return Boost(description=boost.description, timed=boost.timed, vote=boost.vote)
