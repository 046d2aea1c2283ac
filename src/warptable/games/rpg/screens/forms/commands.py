"""The command that a form has sent."""

from typing import Any

from warptable.engine.ids import slug
from warptable.engine.wording import quote, whole_number
from warptable.games.rpg.screens.forms.entries import give_a_status, read_bonus, read_entry
from warptable.games.rpg.screens.forms.plot import read_aside, read_choice
from warptable.kit.files import parse_json
from warptable.kit.forms import Form, FormError

_IDEAS = ("propose-idea", "approve-idea")
_PARTS_OF_A_SCENE = {"write-choice": read_choice, "write-aside": read_aside}
_A_NEWCOMER = ("creature", "count", "role")
ROLES = {"enemy": "An enemy", "hidden": "A hidden enemy", "neutral": "Neutral", "party": "An ally"}
CAN_BE_EMPTIED = {
    "choose": ("notes",),
    "write-story": ("text", "notes"),
    "write-scene": ("text", "notes"),
    "handout": ("text",),
}


def read_command(form: Form) -> dict[str, Any]:
    do = form["do"]
    without = ("seq", "entry", "ability", "idea") if do in ("make", *_IDEAS) else ("seq",)
    command = form.data(without=without, even_blank=CAN_BE_EMPTIED.get(do, ()))
    if do == "make":
        return _making(form, command)
    if do == "write-story":
        return command | {name: form[name] for name in ("sure_six", "chip_damage") if name in form}
    if do in _IDEAS and "idea.base" in form:
        return command | {"idea": read_entry(form, "idea"), "bonus": read_bonus(form, "idea")}
    if do in _PARTS_OF_A_SCENE and "text" in form:
        return _PARTS_OF_A_SCENE[do](command)
    if do == "change-hp" and "typed" in form:
        return _typed_hp(form["who"], form["typed"].strip())
    return _scene(form, command) if do == "write-scene" and "shop" in form else command


def _making(form: Form, command: dict[str, Any]) -> dict[str, Any]:
    """An entry, with any new ability that it is to have, and any statuses that those give."""
    entry, kind = read_entry(form, "entry"), str(command.pop("kind", ""))
    owner, uses = str(entry.get("name", "")), [("entry", entry)]
    made = {kind: [entry]}
    if entry.get("weapon") and kind == "items":
        entry.setdefault("equip", "weapon")
    if name := form.get("ability.name", "").strip():
        ability = read_entry(form, "ability") | {"id": slug(f"{owner} {name}")}
        made["abilities"] = [*made.get("abilities", ()), ability]
        entry["effects"].append({"grant": ability["id"]})
        uses.append(("ability", ability))
    made["statuses"] = [s for prefix, each in uses if (s := give_a_status(form, prefix, each))]
    count, role = command.pop("count", 1), command.pop("role", "enemy")
    return command | made | ({"summon": count, **_role(role)} if "summon" in command else {})


def _role(role: str) -> dict[str, Any]:
    return {"hidden": True} if role == "hidden" else {"side": role}


def _typed_hp(who: str, typed: str) -> dict[str, Any]:
    """With a sign it is damage or healing, and without one it is what HP becomes."""
    plain = typed.replace("−", "-").replace("–", "-").replace(" ", "")
    if isinstance(number := whole_number(plain.lstrip("+-")), str):
        raise FormError(f"Type -3 for damage, +2 to heal or 5 to set HP, not {quote(typed)}.")
    if plain[0] in "+-":
        return {"do": "change-hp", "who": who, "amount": -number if plain[0] == "-" else number}
    return {"do": "set", "who": who, "number": "hp", "to": number}


def _scene(form: Form, command: dict[str, Any]) -> dict[str, Any]:
    """The editor's form has a tick for each of the cast who stays, and rows for newcomers."""
    cast = [parse_json(each) for each in form.repeats.get("member", ())]
    rows = zip(*(form.repeats.get(name, ()) for name in _A_NEWCOMER), strict=False)
    for creature, count, role in rows:
        cast += [{"creature": creature, "count": count or 1, **_role(role)}] * bool(creature)
    rest = {name: each for name, each in command.items() if name not in ("member", *_A_NEWCOMER)}
    shown = {"climate": form.repeats.get("climate", []), "shop": form["shop"], "cast": cast}
    picture = {"picture": ""} if rest.pop("no-picture", None) else {}
    return rest | shown | picture
