"""The editor's forms for a scene's choices and asides."""

from typing import Any

_LISTS_OF_FLAGS = ("flags", "unless", "set", "clear")


def read_choice(fields: dict[str, Any]) -> dict[str, Any]:
    """Fields that its kind does not use are sent too, and are left out here."""
    kind = fields.get("kind")
    choice = _words_and_condition(fields) | {"then": _part(fields, "then")}
    if kind in ("check", "fight"):
        choice |= {kind: fields.get("check") if kind == "check" else True}
        choice |= {"otherwise": _part(fields, "otherwise")}
    return _place(fields) | {"choice": choice}


def read_aside(fields: dict[str, Any]) -> dict[str, Any]:
    return _place(fields) | {"aside": _words_and_condition(fields)}


def _place(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: fields[name] for name in ("do", "id", "number") if name in fields}


def _words_and_condition(fields: dict[str, Any]) -> dict[str, Any]:
    return {"text": fields.get("text", ""), "when": _part(fields, "when")}


def _part(fields: dict[str, Any], name: str) -> object:
    part = fields.get(name, {})
    if not isinstance(part, dict):
        return part
    return {
        key: [each for each in str(typed).split(",") if each.strip()]
        if key in _LISTS_OF_FLAGS
        else typed
        for key, typed in part.items()
    }
