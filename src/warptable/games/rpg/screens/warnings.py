"""The questions that pages ask before a command replaces or loses something."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from warptable.engine.capabilities.commands import Command
from warptable.engine.errors import AnswerError
from warptable.engine.wording import listing
from warptable.games.rpg.rules.commands.adventures import as_the_party_meets_it
from warptable.games.rpg.rules.content.library import KINDS, id_of
from warptable.games.rpg.rules.content.packs import Pack
from warptable.games.rpg.rules.game import Rpg
from warptable.games.rpg.rules.maps.grid import Grid
from warptable.games.rpg.rules.play.events.sheets import Dropped, Traded, Unlearned
from warptable.games.rpg.rules.play.stage import Figure
from warptable.games.rpg.rules.state import Campaign, Encounter
from warptable.games.rpg.rules.story.reading import id_if_built_in
from warptable.games.rpg.rules.story_scenes import encounter_of
from warptable.games.rpg.screens.narration.sheets import some

STAGING = ("stage-encounter", "go-to-scene")
RISKY = (
    *("add-pack", "load-story", "save-encounter", *STAGING),
    *("remove", "give", "drop", "take-back", "choose", "equip", "end-fight"),
)
MOST_NAMED = 6


def warning(game: Rpg, before: Campaign, command: Command) -> str:
    """It tries the command, and sees what would be gone. One that is refused loses nothing."""
    if command["do"] not in RISKY:
        return ""
    with suppress(AnswerError):
        after, events = game.carry_out(before, game.read_command(before, command))
        if command["do"] in STAGING:
            losses = [*_left_behind(game, before, after.backstage)]
        else:
            is_routine = command["do"] == "end-fight"
            losses = [*_leaving(before, after.backstage, is_routine), *_replaced(before, after)]
        for event in events:
            losses += _parted_with(event)
        return " ".join([*losses, "Go ahead?"]) if losses else ""
    return ""


def replacing_a_pack(old: Pack | None, new: Pack) -> str:
    return f"{loss} Go ahead?" if old and (loss := _pack_loss(old, new)) else ""


def _pack_loss(old: Pack, new: Pack) -> str:
    gone: list[str] = []
    changed: list[str] = []
    for kind in KINDS:
        now = {id_of(entry): entry for entry in getattr(new, kind)}
        for entry in getattr(old, kind):
            if now.get(id_of(entry)) != entry:
                (changed if id_of(entry) in now else gone).append(entry.name)
    parts = [
        f"{verb} {_few(names)}"
        for verb, names in (("changes", changed), ("deletes", gone))
        if names
    ]
    return f"There is a pack called {old.name} already. This {listing(parts)}." if parts else ""


def _replaced(before: Campaign, after: Campaign) -> Iterator[str]:
    if before.progress.is_run_by_table and before.story and id_if_built_in(before.story):
        return
    packs = {id_of(pack): pack for pack in after.packs}
    yield from filter(None, (_pack_loss(old, packs[id_of(old)]) for old in before.packs))
    for old in before.encounters:
        if old not in after.encounters:
            yield f"This replaces the saved encounter “{old.name}”."
    if before.story and before.story != after.story:
        yield f"This replaces the adventure “{before.story.name}”. Download it first to keep it."
    if lost := [h.title for h in before.journal.handouts if h not in after.journal.handouts]:
        yield f"It replaces the handout {_few(lost)}."


def _leaving(before: Campaign, after: Campaign, is_routine: bool) -> Iterator[str]:
    """Where leaving is routine, only those who take something with them count."""
    gone = [each for each in before.stage.figures if each.name not in after.stage.named]
    if gone := [each for each in gone if _has_goods(each) or not is_routine]:
        sheet = ", and the sheet is not kept" if any(each.is_hero for each in gone) else ""
        yield f"{_few(list(map(_with_goods, gone)))} will leave{sheet}."


def _left_behind(game: Rpg, before: Campaign, after: Campaign) -> Iterator[str]:
    """Whatever could be staged again is no loss."""
    saved: list[Encounter] = [*before.encounters]
    if scene := before.story and before.story.scene(before.bookmark.scene):
        session = game.session(before)
        saved.append(encounter_of(session.library, as_the_party_meets_it(session, scene)))
    kept = [extra.character for encounter in saved for extra in encounter.cast]
    kept += [figure.character for figure in after.stage.figures]
    if gone := [each for each in before.stage.figures if each.character not in kept]:
        yield f"{_few(list(map(_with_goods, gone)))} will leave."
    words, texts = before.scene.description, [each.scene.description for each in saved]
    if (
        words
        and words != after.scene.description
        and not any(map(words.startswith, filter(None, texts)))
    ):
        yield f"The words of “{before.scene.title or 'this scene'}” have not been saved."
    grid = before.stage.grid
    if grid and _as_drawn(grid) not in [_as_drawn(each.grid) for each in saved if each.grid]:
        yield "The map on the table has not been saved as it is, and will be replaced."


def _as_drawn(grid: Grid) -> Grid:
    doors = tuple(replace(door, is_open=False, is_locked=False) for door in grid.doors)
    walls, pits = tuple(sorted(grid.walls)), tuple(sorted(grid.pits))
    return replace(grid, doors=doors, walls=walls, pits=pits, entrance=None)


def _parted_with(event: object) -> list[str]:
    match event:
        case Traded(who=who, to=to, goods=goods, is_an_offer=False):
            return [f"{who.name} gives {some(goods)} to {to.name}, for nothing in return."]
        case Dropped(who, goods):
            return [f"{who.name} drops {some(goods)}, for good."]
        case Unlearned(who, bought):
            what = bought or "their last level"
            return [f"{who.name} gives up {what}, and gets back any XP that it cost."]
    return []


def _with_goods(figure: Figure) -> str:
    return f"{figure.name} (with all they carry)" if _has_goods(figure) else figure.name


def _has_goods(figure: Figure) -> bool:
    return bool(figure.character.items or figure.character.coins)


def _few(names: list[str]) -> str:
    more = [f"{len(names) - MOST_NAMED} more"] * (len(names) > MOST_NAMED)
    return listing([*names[:MOST_NAMED], *more])
