"""How the race is offered."""

from collections.abc import Iterator, Mapping
from typing import Any

from warptable.engine.options import Option
from warptable.games.world.rules.maps import Map
from warptable.games.world.rules.mistakes import mistakes
from warptable.games.world.rules.overworld import overworld_of
from warptable.games.world.rules.route import has_a_short_cut
from warptable.games.world.screens.editor.saved_maps import SavedMaps
from warptable.kit.pages import UserFiles
from warptable.kit.set_up import SetUp


class WorldSetUp(SetUp):
    def asks_first(self, option: Option, among: int) -> bool:
        return option.name in ("map", "lives", "star_world")

    def offer(self, option: Option, chosen: Mapping[str, Any]) -> Option | None:
        if option.name == "star_world" and not has_a_short_cut(overworld_of(chosen["map"])):
            return None
        return option

    def saved_files(self, option: Option, files: UserFiles) -> Iterator[tuple[str, Map]]:
        return ((key, each) for key, each in SavedMaps(files) if not mistakes(overworld_of(each)))
