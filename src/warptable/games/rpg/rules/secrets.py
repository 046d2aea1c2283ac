"""The one filter between a campaign and anyone but its GM."""

from msgspec.structs import replace

from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.content.effects import STATS
from warptable.games.rpg.rules.play.checks import Check
from warptable.games.rpg.rules.play.stage import NO_BOOST, Figure, Stage
from warptable.games.rpg.rules.state import Campaign, Note


def without_secrets(campaign: Campaign, seat: int | None) -> Campaign:
    """What this seat may know. With none, what the TV may."""
    return replace(
        campaign,
        stage=_stage(campaign.stage, seat),
        checks=tuple(
            _check(campaign.stage, check) for check in campaign.checks if not check.is_secret
        ),
        notes=tuple(note for note in campaign.notes if may_read(note, seat)),
        encounters=(),
        draft=None,
    )


def may_read(note: Note, seat: int | None) -> bool:
    return note.is_shared or (seat is not None and note.seat == seat)


def _stage(stage: Stage, seat: int | None) -> Stage:
    """Initiative totals would give away Speed, so only their ranks are kept."""
    ranks = sorted({figure.initiative[:2] for figure in stage.present})
    figures = (
        replace(
            _figure(each, seat),
            initiative=each.initiative and (ranks.index(each.initiative[:2]), *each.initiative[2:]),
        )
        for each in stage.present
    )
    battle = stage.battle
    if battle and battle.attack and stage.named[battle.attack.who].is_veiled:
        battle = replace(battle, attack=replace(battle.attack, amount=0, boost=NO_BOOST))
    return replace(stage, figures=tuple(figures), battle=battle)


def _figure(figure: Figure, seat: int | None) -> Figure:
    if figure.is_veiled:
        blank = Character(name=figure.character.name, stats=dict.fromkeys(STATS, 1))
        conditions = tuple(replace(condition, amount=0) for condition in figure.conditions)
        return replace(
            figure,
            character=blank,
            hp=min(figure.hp, 1),
            fp=0,
            used_today=(),
            conditions=conditions,
        )
    if figure.character.notes and (seat is None or figure.seat != seat):
        return replace(figure, character=replace(figure.character, notes=""))
    return figure


def _check(stage: Stage, check: Check) -> Check:
    if check.hides_difficulty:
        check = replace(check, difficulty=None)
    if check.rival and stage.named[check.rival.name].is_veiled:
        check = replace(check, rival=replace(check.rival, total=None, timed=0))
    return replace(check, boost=NO_BOOST) if stage.named[check.who].is_veiled else check
