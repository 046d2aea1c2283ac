"""What the map's templates ask for."""

from functools import cached_property
from typing import get_args

from warptable.engine.prompts import Answer, Prompt
from warptable.games.rpg.rules.maps.grid import Door, Floor, Label, PropKind
from warptable.games.rpg.rules.maps.squares import column_name
from warptable.games.rpg.rules.state import Campaign
from warptable.games.rpg.screens import art, pictures
from warptable.games.rpg.screens.battle_map import shapes


class MapView:
    floors, props = get_args(Floor), get_args(PropKind)
    side, tile_side = shapes.SQUARE, pictures.TILE * shapes.SQUARE
    centre, scaled = staticmethod(shapes.centre), staticmethod(shapes.scaled)
    filled, traced = staticmethod(shapes.filled), staticmethod(shapes.traced)

    def __init__(self, campaign: Campaign, *, is_gm: bool) -> None:
        stage = campaign.stage
        assert stage.grid
        self.stage, self.grid, self.fog, self._is_gm = stage, stage.grid, stage.fog, is_gm
        self.width, self.height = self.grid.width * self.side, self.grid.height * self.side
        self.terrain = art.TERRAINS[art.scenery_of(campaign.scene, stage.climate)]

    @property
    def columns(self) -> list[tuple[int, str]]:
        return [(x, column_name(x)) for x in range(self.grid.width)]

    @property
    def rows(self) -> list[tuple[int, int]]:
        return [(y, y + 1) for y in range(self.grid.height)]

    @property
    def tiles(self) -> list[pictures.Tile] | None:
        """None if the viewer has the whole picture."""
        if not self.fog or not self.grid.picture or self._is_gm:
            return None
        return pictures.tiles(self.grid.picture, self.fog.seen)

    @property
    def explored(self) -> tuple[int, int, int, int] | None:
        """The left, top, right and bottom of what the party has seen in the fog, in squares."""
        if not (self.fog and self.fog.seen):
            return None
        rows, firsts, lasts = zip(*self.fog.seen.strips, strict=True)
        return min(firsts), min(rows), max(lasts) + 1, max(rows) + 1

    @cached_property
    def unknown(self) -> set[Door | Label]:
        """Those that the party has not seen."""
        if not (self.fog and self._is_gm):
            return set()
        doors = (door for door in self.grid.doors if not door.borders(self.fog.seen))
        return {*doors, *(label for label in self.grid.labels if label.at not in self.fog.seen)}

    def attacks(self, prompt: Prompt) -> dict[str, Answer]:
        """For each enemy in reach, the first answer that is aimed at them."""
        if prompt.topic != "turn" or not self.stage.battle or not self.stage.battle.turn:
            return {}
        user, named = self.stage.named[self.stage.battle.turn], self.stage.named
        aimed = (each for each in reversed(prompt.options) if each[0] in ("ability", "item"))
        return {each[2]: each for each in aimed if each[2] and named[each[2]].is_against(user)}

    def moves(self, prompt: Prompt) -> tuple[tuple[int, int], ...]:
        actions = prompt.options if prompt.topic == "turn" else ()
        return tuple(each[1:] for each in actions if each[0] == "move")
