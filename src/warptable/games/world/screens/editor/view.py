"""What the editor shows of a map, and of the level that is selected on it."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import get_args
from zlib import crc32

from msgspec import json

from warptable.engine.wording import count, quote, whole_number
from warptable.games.world.rules.maps import Kind, Map, Theme
from warptable.games.world.rules.mistakes import Mistake, doubts, mistakes
from warptable.games.world.rules.overworld import PLAYED, overworld_of
from warptable.games.world.rules.route import plan_route
from warptable.games.world.screens.drawing.board import Board
from warptable.games.world.screens.drawing.lands import themes
from warptable.games.world.screens.drawing.placing import place, within_bounds
from warptable.games.world.screens.editor.draft import Draft
from warptable.kit.forms import FormError

KINDS: Mapping[Kind, str] = {
    "level": "Level",
    "castle": "Castle",
    "fortress": "Fortress",
    "ghost-house": "Ghost house",
    "door": "Door: clear it to win",
    "pipe": "Pipe: uses no step",
    "star": "Star warp: uses no step",
    "house": "House: a step, with no level",
    "switch-palace": "Switch palace: a dead end",
    "secret-area": "Other dead end",
}


class EditorView:
    """Forms name a level by its place in the list, which a change of name leaves alone."""

    kinds, played = KINDS, PLAYED
    theme_choices = tuple((theme, theme.capitalize()) for theme in sorted(get_args(Theme)))

    def __init__(self, written: Map, selected: int = 0) -> None:
        self.map, self.overworld = written, overworld_of(written)
        self.route, self.draft = plan_route(self.overworld), Draft(self.overworld)
        self.ids, self.regions = list(self.draft.levels), self.draft.regions
        self.selected = self.ids[min(max(selected, 0), len(self.ids) - 1)]
        self.level = self.draft.levels[self.selected]

    @property
    def version(self) -> str:
        """It tells a form from before a change, whose places in the list may be out of date."""
        return f"{crc32(json.encode(self.map)):08x}"

    @cached_property
    def board(self) -> Board:
        return Board(self.overworld, self.route)

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return mistakes(self.overworld)

    @property
    def doubts(self) -> list[Mistake]:
        return doubts(self.overworld)

    @property
    def summary(self) -> str:
        levels = sum(level.kind in (*PLAYED, "door") for level in self.draft.levels.values())
        forks = sum(map(self.route.is_fork, self.route.ways))
        parts = [count(levels, "level"), count(forks, "fork") if forks else "no forks"]
        if forks and not self.mistakes:
            parts.append(f"about {self.route.steps_to_go[self.overworld.start]:.0f} steps")
        return ", ".join(parts)

    @cached_property
    def fields(self) -> dict[str, str]:
        """What the form's fields hold until someone changes them."""
        level, looks = self.level, themes(self.overworld)
        x, y = within_bounds(place(self.overworld)[self.selected])
        fields = {
            "title": self.map.name,
            "boss": self.map.boss,
            "start": self.place_of(self.draft.start),
            "name": level.name,
            "kind": level.kind or "",
            "region": level.region or "",
            "normal": self.place_of(level.normal),
            "secret": self.place_of(level.secret),
            "number": level.number,
            "exits_swapped": str(level.exits_swapped).lower(),
            "x": str(x),
            "y": str(y),
        }
        for number, name in enumerate(self.regions):
            fields[f"region-{number}-name"] = name
            fields[f"region-{number}-theme"] = looks.get(name, "island")
        return fields

    @cached_property
    def choices(self) -> list[tuple[str, str]]:
        """Every level's place and name, for menus. Namesakes are told apart."""
        names = [level.name for level in self.draft.levels.values()]
        namesakes = Counter(names)
        return [
            (str(n), f"{name} ({names[: n + 1].count(name)})" if namesakes[name] > 1 else name)
            for n, name in enumerate(names)
        ]

    def place_of(self, level_id: str) -> str:
        return str(self.ids.index(level_id)) if level_id in self.ids else ""

    def level_at(self, typed: str) -> str:
        if (number := whole_number(typed)) not in range(len(self.ids)):
            raise FormError(f"The map has no level {quote(typed)}.")
        return self.ids[int(number)]
