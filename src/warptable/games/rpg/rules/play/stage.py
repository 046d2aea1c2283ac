"""Who is present, and how they stand."""

from functools import cached_property
from typing import Literal

from msgspec import Struct, field

from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.characters.sheet import Sheet
from warptable.games.rpg.rules.content.effects import Side
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.looks import Colour
from warptable.games.rpg.rules.content.packs import Status
from warptable.games.rpg.rules.maps.areas import NOWHERE, Area
from warptable.games.rpg.rules.maps.grid import Grid
from warptable.games.rpg.rules.maps.squares import Square


class Saved(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class Condition(Saved, frozen=True, kw_only=True):
    """A status on someone. It keeps its own copy, since the GM can make one up."""

    status: Status
    amount: int = 0
    anchor: str = ""
    """Whose turn it ends on."""
    is_fresh: bool = False
    """It was given during the anchor's turn, so that turn's end does not count."""


class Look(Saved, frozen=True, kw_only=True):
    """What has been chosen in place of a figure's usual drawing."""

    colour: Colour | None = None
    drawing: str = ""
    portrait: str = ""
    token: str = ""


class Figure(Saved, frozen=True, kw_only=True, dict=True):
    name: str
    """No other figure has it."""
    character: Character
    side: Side
    hp: int
    fp: int
    seat: int | None = None
    """Who plays it. With none, the GM does."""
    is_hero: bool = False
    is_boss: bool = False
    owner: str = ""
    """The hero that it follows."""
    is_hidden: bool = False
    """Players do not know of it. It takes no turns, so that no gap in the order gives it away."""
    is_lurking: bool = False
    """It is hidden only by the fog, and appears when the party sees its square."""
    is_out_of_sight: bool = False
    """It has gone into the fog in a fight. It takes its turns, but players do not know where."""
    is_veiled: bool = False
    """Players do not know its numbers."""
    is_stand_in: bool = False
    """Its numbers are not the real ones, which this viewer may not know."""
    is_bot: bool = False
    conditions: tuple[Condition, ...] = ()
    used_today: tuple[str, ...] = ()
    at: Square | None = None
    initiative: tuple[int, ...] = ()
    """Rule 12: the total, then Speed, then any dice-offs."""
    look: Look = Look()

    @cached_property
    def sheets(self) -> dict[tuple[Library, tuple[str, ...]], Sheet]:
        """Those that have been looked up for it, by library and climate."""
        return {}

    @property
    def is_the_players(self) -> bool:
        return self.is_hero or bool(self.owner) or self.seat is not None

    def is_against(self, other: "Figure") -> bool:
        """Rule 29: a neutral figure is against nobody."""
        return self.side != other.side and "neutral" not in (self.side, other.side)

    @property
    def is_kept_hidden(self) -> bool:
        """By the GM, and not only by the fog."""
        return self.is_hidden and not self.is_lurking

    @property
    def drawing(self) -> str:
        return self.look.drawing or self.character.creature or self.character.race or ""


class Vote(Saved, frozen=True, kw_only=True):
    waiting: tuple[int, ...]
    ayes: int = 0
    noes: int = 0


class Boost(Saved, frozen=True, kw_only=True, cache_hash=True):
    """What has been put on a roll beforehand. Nothing is paid until the die is thrown."""

    fp: int = 0
    tags: tuple[str, ...] = ()
    description: str = ""
    timed: int = 0
    vote: Vote | None = None
    is_timed: bool = False
    """With no GM: its Timed Hit has been settled."""


NO_BOOST = Boost()


class Attack(Saved, frozen=True, kw_only=True):
    who: str
    kind: Literal["ability", "item"]
    action: str = field(name="deed")
    target: str
    """Empty if it is aimed at all who are in range."""
    amount: int = 0
    boost: Boost = NO_BOOST


class Battle(Saved, frozen=True, kw_only=True):
    turn: str | None = None
    round: int = 0
    has_acted: bool = False
    has_moved: bool = False
    attack: Attack | None = None
    done: tuple[str, ...] = ()
    """Those whose turn has come this round."""
    newcomers: tuple[str, ...] = ()
    """Those who joined during this turn. If their place has gone by, they wait for next round."""


class Fog(Saved, frozen=True, kw_only=True):
    """Rule 28."""

    seen: Area = NOWHERE
    in_sight: Area = NOWHERE
    revealed: Area = NOWHERE
    """The GM keeps these in sight."""
    covered: Area = NOWHERE
    """The GM keeps these out of sight."""
    is_waiting: bool = False
    """The GM has not said where the party comes in, so it sees nothing yet."""


class Stage(Saved, frozen=True, kw_only=True, dict=True):
    figures: tuple[Figure, ...] = ()
    climate: tuple[str, ...] = ()
    grid: Grid | None = None
    battle: Battle | None = None
    fog: Fog | None = None
    is_map_aside: bool = False
    """Until the next fight, players are shown the scene."""

    @cached_property
    def named(self) -> dict[str, Figure]:
        return {figure.name: figure for figure in self.figures}

    @cached_property
    def present(self) -> list[Figure]:
        return [figure for figure in self.figures if not figure.is_hidden]

    @cached_property
    def order(self) -> list[Figure]:
        return sorted(self.present, key=lambda figure: figure.initiative, reverse=True)

    @cached_property
    def sides_standing(self) -> set[Side]:
        return {figure.side for figure in self.present if figure.hp} - {"neutral"}

    def is_in_the_fog(self, figure: Figure) -> bool:
        if not self.fog or not figure.at or figure.is_the_players:
            return False
        return figure.at not in self.fog.in_sight

    def known_to(self, figure: Figure) -> list[Figure]:
        """Those whose places it knows."""
        return [f for f in self.present if not (f.is_out_of_sight and figure.is_the_players)]
