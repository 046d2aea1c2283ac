"""Mario World's commands, from their types and their docstrings."""

import ast
import json
from collections.abc import Iterator
from inspect import getsource
from itertools import pairwise

from msgspec import NODEFAULT, inspect

from tools.reference.writing import document, sentence, table
from warptable.engine.wording import listing
from warptable.games.rpg.rules.characters.changes import Change
from warptable.games.rpg.rules.commands.base import Command
from warptable.games.rpg.rules.commands.dispatch import COMMANDS

INTRODUCTION = """
    # Mario World's commands

    These are the commands behind a campaign's buttons. You need them only to write a program,
    or to run a campaign in a terminal. A command is a JSON object, and `do` holds its name:

    ```json
    {"do": "check", "who": ["Kip"], "stat": "speed", "difficulty": 6}
    ```

    In a terminal, the same one is typed as `check who=Kip stat=speed difficulty=6`.

    A command is the GM's, unless `by` names a player. A player can act only for their own figures.
    A **figure** is a hero or a creature at the table. An **id** names something in a pack or an
    adventure, such as `fire-flower`. Squares are counted from 0, at the top left of the map.

    This page describes the present release. [The API's page](api.md#rpg) says which commands and
    fields later releases will keep. Anything else here may change.
"""
SECTIONS = {
    "Figures": ("cast", "looks"),
    "Rolls": ("rolls",),
    "Fights": ("fights",),
    "Sheets and goods": ("changes", "goods"),
    "Scenes and notes": ("scenes",),
    "Chat and handouts": ("talk",),
    "Maps": ("maps", "exploring", "drawing"),
    "Encounters": ("encounters",),
    "Homebrew and Bright Ideas": ("making", "packs", "ideas"),
    "Running an adventure": ("adventures", "plot"),
    "Writing an adventure": ("writing",),
}
"""The modules whose commands each one has."""
USUAL_MEANINGS = {"who": "The figure, by name.", "x": "The square's column.", "y": "Its row."}
WHOSE_SHEET = ("`who`", "Text", "None", "The figure, by name. From the GM, none means every hero.")
FORMATS = {
    "Character": "characters.md#the-file",
    "Pack": "homebrew.md#as-a-file",
    **dict.fromkeys(
        ("Ability", "Career", "Creature", "Item", "Race", "Status"), "homebrew.md#entries"
    ),
    **dict.fromkeys(("Story", "Choice", "Aside", "Member"), "adventures.md#the-file"),
}
"""The pages that describe the larger objects."""


def page() -> str:
    places = [module for modules in SECTIONS.values() for module in modules]
    titles = {module: title for title, modules in SECTIONS.items() for module in modules}
    blocks: list[str] = []
    for kind in sorted(COMMANDS.values(), key=lambda each: places.index(_module_of(each))):
        heading = f"## {titles[_module_of(kind)]}"
        blocks += [heading] * (heading not in blocks)
        blocks += _section(kind)
    return document(INTRODUCTION, blocks)


def _module_of(kind: type) -> str:
    return kind.__module__.rpartition(".")[2]


def _section(kind: type[Command | Change]) -> Iterator[str]:
    meanings, struct = USUAL_MEANINGS | _field_docstrings(kind), inspect.type_info(kind)
    if missing := [name for name in kind.__struct_fields__ if name not in meanings]:
        raise SystemExit(f"Put a docstring under {kind.__name__}'s {listing(missing)}.")
    if not kind.__doc__:
        raise SystemExit(f"Give {kind.__name__} a docstring that says what it does.")
    assert isinstance(struct, inspect.StructType)
    rows = [
        (f"`{each.encode_name}`", sentence(_type(each.type)), _default(each), meanings[each.name])
        for each in struct.fields
    ]
    yield f"### `{kind.do}`"
    yield f"{kind.__doc__} {'For the GM only.' if kind.is_the_gms else 'Players may give it.'}"
    columns = ("Field", "Type", "Default", "Meaning")
    yield table(columns, [WHOSE_SHEET] * issubclass(kind, Change) + rows)


def _field_docstrings(kind: type) -> dict[str, str]:
    """Python keeps no docstring of a field, so they are read from the source."""
    (declared,) = ast.parse(getsource(kind)).body
    assert isinstance(declared, ast.ClassDef)
    return {
        ast.unparse(field.target): " ".join(ast.literal_eval(after.value).split())
        for field, after in pairwise(declared.body)
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr)
    }


def _default(field: inspect.Field) -> str:
    if field.required:
        return "Required"
    is_empty = field.default in (None, "", (), NODEFAULT)
    return "None" if is_empty else f"`{json.dumps(field.default)}`"


def _type(kind: inspect.Type, plural: str = "") -> str:
    match kind:
        case inspect.Metadata(type=inner, extra=extra):
            return f"id{plural}" if extra and extra.get("slug") else _type(inner, plural)
        case inspect.UnionType(types=types):
            return " or ".join(_type(each, plural) for each in types if each != inspect.NoneType())
        case inspect.VarTupleType(item_type=item, min_length=least, max_length=most):
            size = f"{most:,}" if least == most else f"up to {most:,}"
            return f"list{plural} of {size} {_type(item, 's')}"
        case inspect.DictType(key_type=key, value_type=value):
            return f"object with {_type(key, 's')} as keys, and {_type(value, 's')} as values"
        case inspect.StructType(cls=struct):
            link = FORMATS.get(struct.__name__)
            return f"JSON [object{plural}]({link})" if link else f"JSON object{plural}"
    return _simple_type(kind, plural)


def _simple_type(kind: inspect.Type, plural: str) -> str:
    match kind:
        case inspect.BoolType():
            return "`true` or `false`"
        case inspect.IntType(ge=least, le=most):
            return f"whole number{plural} from {least:,} to {most:,}"
        case inspect.StrType(max_length=most):
            return f"text{plural} of up to {most:,} characters"
        case inspect.LiteralType(values=values):
            words = listing((f"`{value}`" for value in values), "or")
            return f"words ({words})" if plural else words
    raise SystemExit(f"The reference has no words for {kind}.")
