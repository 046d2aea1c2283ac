"""What the editor's form asks for: its fields are applied first, and then its button."""

from typing import Any

from msgspec.structs import replace

from warptable.engine.errors import SetupError
from warptable.engine.lenient import read_as
from warptable.engine.wording import quote, whole_number
from warptable.games.world.rules.maps import FURTHEST, LONGEST_NAME, Level, Region
from warptable.games.world.screens.editor.draft import Draft
from warptable.games.world.screens.editor.view import EditorView
from warptable.kit.forms import Form, FormError


def apply(form: Form, shown: EditorView) -> tuple[Draft, str]:
    """The changed map, and the level to show next."""
    draft = Draft(shown.overworld)
    typed = {
        name: " ".join(form[name].split())
        for name, was in shown.fields.items()
        if name in form and " ".join(form[name].split()) != was
    }
    _change_level(draft, shown, typed)
    _change_map(draft, shown, typed)
    return draft, _press(draft, shown, form) or shown.selected


def _change_level(draft: Draft, shown: EditorView, typed: dict[str, str]) -> None:
    level_id = shown.selected
    if "name" in typed:
        draft.rename(level_id, _name(typed["name"], "A level"))
    for which in typed.keys() & {"normal", "secret"}:
        draft.set(level_id, **{which: typed[which] and shown.level_at(typed[which])})
    for field in typed.keys() & {"region", "number"}:
        draft.set(level_id, **{field: typed[field]})
    if "exits_swapped" in typed:
        draft.set(level_id, exits_swapped=typed["exits_swapped"] == "true")
    if "kind" in typed and (kind := read_as(Level, {"name": "-", "kind": typed["kind"]}).kind):
        draft.change_kind(level_id, kind)
    if typed.keys() & {"x", "y"}:
        draft.move(level_id, _point(*((shown.fields | typed)[axis] for axis in "xy")))


def _change_map(draft: Draft, shown: EditorView, typed: dict[str, str]) -> None:
    if "title" in typed:
        draft.map = replace(draft.map, name=_name(typed["title"], "A map"))
    if "boss" in typed:
        draft.map = replace(draft.map, boss=typed["boss"])
    if "start" in typed:
        draft.start = typed["start"] and shown.level_at(typed["start"])
    for number, was in enumerate(shown.regions):
        fields: dict[str, Any] = {
            field: typed[f"region-{number}-{field}"]
            for field in ("name", "theme")
            if f"region-{number}-{field}" in typed
        }
        if fields:
            region = read_as(Region, {"name": was} | fields)
            draft.change_region(was, region.name, region.theme)


def _press(draft: Draft, shown: EditorView, form: Form) -> str | None:
    level_id = shown.selected
    match form.get("do", "").split():
        case ["select", number]:
            return shown.level_at(number)
        case ["move", number, x, y]:
            draft.move(shown.level_at(number), _point(x, y))
            return shown.level_at(number)
        case ["add"]:
            return draft.add_after(level_id)
        case ["side-path"]:
            return draft.add_side_path(level_id)
        case ["pipes", "normal" | "secret" as which]:
            draft.add_pipes(level_id, which)
        case ["earlier" | "later" as way]:
            if other := draft.neighbour(level_id, -1 if way == "earlier" else 1):
                draft.swap(level_id, other)
            return other
        case _:
            return _press_another(draft, level_id, form)
    return None


def _press_another(draft: Draft, level_id: str, form: Form) -> str | None:
    match form.get("do", ""):
        case "region":
            draft.begin_a_region(level_id)
        case "delete":
            form.ask_first(f"Delete {draft.levels[level_id].name} from the map?")
            place = list(draft.levels).index(level_id)
            draft.delete(level_id)
            return list(draft.levels)[max(place - 1, 0)]
        case "tidy":
            form.ask_first("Lay the board out afresh? Every tile that you have placed will move.")
            draft.tidy_up()
        case unknown if unknown:
            raise FormError(f"The editor cannot {quote(unknown)}.")
    return None


def _name(typed: str, whose: str) -> str:
    if not 0 < len(typed) <= LONGEST_NAME:
        raise SetupError(f"{whose} needs a name, of up to {LONGEST_NAME} characters.")
    return typed


def _point(*typed: str) -> tuple[int, int]:
    x, y = map(whole_number, typed)
    if isinstance(x, str) or isinstance(y, str) or max(abs(x), abs(y)) > FURTHEST:
        raise SetupError(f"A position is two whole numbers, from {-FURTHEST} to {FURTHEST}.")
    return x, y
