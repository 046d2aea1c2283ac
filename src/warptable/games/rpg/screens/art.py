"""Our drawings, and which of them a figure or a scene gets."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from markupsafe import Markup

from warptable.games.rpg.rules.content.looks import Scenery
from warptable.games.rpg.rules.maps.grid import Floor
from warptable.games.rpg.rules.state import Scene

FIGURES = Path(__file__).parent / "static" / "art" / "figures"
CLIMATES: tuple[Scenery, ...] = (
    "underwater", "haunted", "hot", "underground", "freezing", "cold", "dark",
)  # fmt: skip
"""Where a scene has several, the first of these sets its look."""


class Drawing(NamedTuple):
    id: str
    shapes: Markup
    colour: str
    """Its usual one. The part that takes it is drawn in `currentColor`."""
    face: str
    """The view box that a token shows."""


class Terrain(NamedTuple):
    """What a map is made of, where the GM has painted nothing else."""

    floor: Floor
    wall: str
    pit: str


TERRAINS: dict[Scenery, Terrain] = {
    "meadow": Terrain("grass", "hedge", "water"),
    "forest": Terrain("grass", "hedge", "water"),
    "town": Terrain("stone", "brick", "water"),
    "castle": Terrain("tiles", "brick", "chasm"),
    "cold": Terrain("snow", "rock", "water"),
    "freezing": Terrain("ice", "ice", "water"),
    "hot": Terrain("ash", "rock", "lava"),
    "underground": Terrain("rock", "rock", "water"),
    "dark": Terrain("rock", "brick", "chasm"),
    "underwater": Terrain("seabed", "rock", "chasm"),
    "haunted": Terrain("boards", "brick", "chasm"),
    "kitchen": Terrain("tiles", "brick", "chasm"),
    "throne-room": Terrain("tiles", "brick", "lava"),
    "office": Terrain("wood", "brick", "chasm"),
    "drawbridge": Terrain("stone", "brick", "water"),
    "bridge": Terrain("grass", "hedge", "water"),
    "farm": Terrain("grass", "hedge", "water"),
    "camp": Terrain("grass", "hedge", "water"),
    "prison": Terrain("stone", "brick", "chasm"),
    "space": Terrain("rock", "rock", "chasm"),
    "manor": Terrain("boards", "brick", "chasm"),
    "corridor": Terrain("boards", "brick", "chasm"),
    "boiler-room": Terrain("ash", "brick", "lava"),
    "organ-loft": Terrain("boards", "brick", "chasm"),
    "greenhouse": Terrain("tiles", "hedge", "water"),
    "parlour": Terrain("wood", "brick", "chasm"),
}


def scenery_of(scene: Scene, climate: Collection[str]) -> Scenery:
    return scene.scenery or next((each for each in CLIMATES if each in climate), "meadow")


def drawing(wanted: str, *, is_a_monster: bool = False) -> Drawing:
    """Whoever we have not drawn gets a stranger, or a beast."""
    return drawings().get(wanted) or drawings()["beast" if is_a_monster else "stranger"]


@cache
def drawings() -> dict[str, Drawing]:
    return {path.stem: _read(path) for path in sorted(FIGURES.glob("*.svg"))}


def _read(path: Path) -> Drawing:
    """As a group for a page to hold, since a picture in a file of its own cannot be recoloured."""
    root = ElementTree.parse(path).getroot()
    for element in root.iter():
        element.tag, element.text, element.tail = element.tag.rpartition("}")[2], None, None
    root.tag = "g"
    colour, (x, y, size) = root.attrib.pop("color"), root.attrib.pop("data-face").split()
    del root.attrib["viewBox"]
    shapes = Markup(ElementTree.tostring(root, "unicode"))
    return Drawing(path.stem, shapes, colour, f"{x} {y} {size} {size}")
