"""The parts of a campaign's screens, and what each of them shows."""

from msgspec.structs import replace

from warptable.games.rpg.rules.play.stage import Battle, Fog
from warptable.games.rpg.rules.state import Campaign
from warptable.games.rpg.screens.battle_map.view import MapView

_MAP = ("ground", "squares", "fog", "doors", "tokens", "places")
_SHOWN = ("drawings", "scene", "handout", *_MAP, "cast", "decision")
_PLAYED = (*_SHOWN, "controls", "unasked", "chat", "sheets", "journal")
_ABOUT_THE_STAGE = ("desk-rolls", "desk-cast", "desk-scene", "desk-overrule", "map-tools")
REGIONS = {
    "host": (*_PLAYED, *_ABOUT_THE_STAGE, "desk-story", "desk-make"),
    "phone": _PLAYED,
    "tv": _SHOWN,
}


def inputs(campaign: Campaign, view: MapView | None) -> dict[str, object]:
    """Moves are the commonest steps, and leave most of a screen as it was."""
    grid, fog = (view.grid, view.fog) if view else (None, None)
    unmoved, battle = (_unmoved(campaign), view is None), campaign.stage.battle
    turn = battle and replace(battle, has_moved=False, done=())
    unseen = [each.is_out_of_sight for each in campaign.stage.figures]
    progress = campaign.progress
    is_run = progress.is_run_by_table
    is_busy = bool(battle or campaign.draft)
    return {
        **dict.fromkeys(("drawings", "sheets", *_ABOUT_THE_STAGE), unmoved),
        **dict.fromkeys(("scene", "cast"), (unmoved, turn, unseen)),
        "unasked": (unmoved, turn),
        "journal": (campaign.notes, campaign.journal, campaign.chat, is_run),
        "decision": (unmoved, campaign.asked is None),
        "handout": campaign.journal,
        "chat": (is_run, progress.ending),
        "desk-make": (campaign.packs, is_run),
        "desk-story": (unmoved, is_busy),
        "ground": view and (grid, view.terrain, view.tiles),
        "squares": grid and (grid.width, grid.height, grid.picture),
        "fog": grid and (grid.area, fog),
        "doors": view and (view.grid.doors, view.grid.labels, view.unknown),
    }


def _unmoved(campaign: Campaign) -> Campaign:
    """Without where anyone stands, or whose turn it is."""
    stage = campaign.stage
    grid = stage.grid and replace(stage.grid, walls=(), pits=(), lines=(), doors=(), floors=())
    stage = replace(
        stage,
        figures=tuple(replace(each, at=None, is_out_of_sight=False) for each in stage.figures),
        grid=grid,
        fog=stage.fog and Fog(is_waiting=stage.fog.is_waiting),
        battle=stage.battle and Battle(),
    )
    draft = campaign.draft and replace(campaign.draft, stage=stage)
    offstage = tuple(replace(each, at=None) for each in campaign.offstage)
    return replace(campaign, stage=stage, draft=draft, offstage=offstage, chat=())
