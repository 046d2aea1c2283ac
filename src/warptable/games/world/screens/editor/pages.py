"""The list of a browser's maps, and the editor."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from warptable.engine.errors import SetupError
from warptable.engine.ids import slug
from warptable.engine.wording import whole_number
from warptable.games.world.file_kinds import MAP
from warptable.games.world.rules.maps import Map, read_map
from warptable.games.world.rules.overworld import BUILT_IN, built_in_map, overworld_of
from warptable.games.world.screens.editor import changes
from warptable.games.world.screens.editor.saved_maps import SavedMaps, map_text
from warptable.games.world.screens.editor.view import EditorView
from warptable.kit.files import naming
from warptable.kit.forms import Form
from warptable.kit.pages import Download, Go, NoSuchPageError, Page, Reply, Visit
from warptable.kit.registry import find_plugin, presenter_for, with_stand_ins
from warptable.kit.wrong_files import read_file

HOME = "/w/world"


def visit(asked: Visit) -> Reply:
    saved = SavedMaps(asked.files)
    reply = _show(asked, saved) if asked.form is None else _do(asked, asked.form, saved)
    if reply is None:
        raise NoSuchPageError("There is no such page.")
    return reply


def _show(asked: Visit, saved: SavedMaps) -> Reply | None:
    match asked.path:
        case ():
            views = {key: EditorView(each) for key, each in saved}
            return Page("world/editor/maps.html", {"views": views})
        case (key,):
            return Page("world/editor/page.html", _editor(saved, key, _selected(asked.query)))
        case (key, "download"):
            return Download(f"map-{slug(saved[key].name) or key}.toml", map_text(saved[key]))
        case (key, "print"):
            game = with_stand_ins(find_plugin("world"), {"map": saved[key]})
            return Page("world/print.html", {"presenter": presenter_for(game)})
    return None


def _do(asked: Visit, form: Form, saved: SavedMaps) -> Reply | None:
    match asked.path:
        case ("new",):
            return Go(f"{HOME}/{saved.add(_new_map(form), asked.random)}")
        case (key, "delete"):
            saved.remove(key)
            return Go(HOME)
        case (key,):
            context = _editor(saved, key, _edit(saved, key, form))
            return Page("world/editor/form.html", context, whole="world/editor/page.html")
    return None


def _new_map(form: Form) -> Map:
    """From a file, a pasted list, or whichever map the set-up form has chosen."""
    if upload := form.uploads.get("map-file"):
        with naming(upload.name):
            return _checked(read_file(upload.saved, MAP))
    pasted = form.get("map-pasted", "")
    if "map" not in form or pasted.split() not in ([], form.get("map-pasted-was", "").split()):
        data = read_file(pasted.encode(), MAP)
        title = form.get("title", "").strip()
        return _checked(data | {"name": title} if title and isinstance(data, dict) else data)
    if form["map"] == BUILT_IN:
        return replace(built_in_map(), name="My Super Mario World")
    return _checked(form.json("map"))


def _checked(data: object) -> Map:
    """A map that cannot be played yet is let in, since this is where it can be mended."""
    return overworld_of(read_map(data)).map


def _edit(saved: SavedMaps, key: str, form: Form) -> int:
    """Carry out the form, and give the place of the level to show next."""
    shown = EditorView(saved[key], _selected(form))
    if form["version"] != shown.version:
        raise SetupError("This map has been changed in another window. Reload the page to see it.")
    if form.get("do") == "undo":
        saved.undo(key)
        return _selected(form)
    draft, selected = changes.apply(form, shown)
    if (changed := draft.finished()) != shown.draft.finished():
        saved.change(key, changed)
    return list(draft.levels).index(selected)


def _selected(fields: Mapping[str, str]) -> int:
    return number if isinstance(number := whole_number(fields.get("level", "")), int) else 0


def _editor(saved: SavedMaps, key: str, selected: int) -> dict[str, Any]:
    return {"key": key, "view": EditorView(saved[key], selected), "can_undo": saved.can_undo(key)}
