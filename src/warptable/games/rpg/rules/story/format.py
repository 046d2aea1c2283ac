"""An adventure as a file. docs/adventures.md describes it. Nothing in one is ever executed."""

from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from warptable.engine.lenient import ONE_LINE, Id
from warptable.games.rpg.rules.characters.character import Character, from_creature
from warptable.games.rpg.rules.content.effects import (
    Count,
    Data,
    Ids,
    Name,
    Positive,
    Side,
    Small,
    Stat,
    Text,
)
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.looks import Colour, PictureId, Scenery
from warptable.games.rpg.rules.content.packs import Pack
from warptable.games.rpg.rules.maps.limits import Coordinate
from warptable.games.rpg.rules.story.maps import StoryMap

FORMAT = 1
MOST_SCENES, MOST_HANDOUTS, MOST_IN_A_CAST, MOST_CHOICES, MOST_ASIDES = 200, 200, 100, 12, 20
ABSTAIN = "I leave it to the others"
"""Every vote offers it, so no choice may have it as its text."""

Title = Annotated[str, Meta(min_length=1, max_length=80), ONE_LINE]
LongText = Annotated[str, Meta(max_length=10_000)]


class Handout(Data, frozen=True, kw_only=True):
    title: Name
    text: LongText = ""
    """In Markdown."""


class When(Data, frozen=True, kw_only=True):
    """All that it names must hold. What it asks of a hero must be true of one and the same."""

    flags: Ids = ()
    unless: Ids = ()
    """Flags that must not be set."""
    item: Id | None = None
    coins: Count = 0
    race: Id | None = None
    career: Id | None = field(default=None, name="class")
    hometown: Id | None = None


class Outcome(Data, frozen=True, kw_only=True):
    to: Id | None = None
    """With no scene to go to, the party stays, and the choice is not offered again."""
    text: Text = ""
    set: Ids = ()
    clear: Ids = ()
    xp: Count = 0
    coins: Small = 0
    hp: Small = 0
    """For every hero. It knocks nobody out."""
    item: Id | None = None
    take: Id | None = None
    rest: bool = False
    handout: Name | None = None
    """Its title. It goes into the players' journals."""


class StoryCheck(Data, frozen=True, kw_only=True):
    stat: Stat
    difficulty: Count
    everyone: bool = False
    """All roll, and their average counts. Otherwise the likeliest hero rolls."""


class Choice(Data, frozen=True, kw_only=True):
    text: Annotated[str, Meta(min_length=1, max_length=120), ONE_LINE]
    when: When = When()
    check: StoryCheck | None = None
    fight: bool = False
    then: Outcome = Outcome()
    otherwise: Outcome | None = None
    """For a check that fails, or a fight that is not won."""

    @property
    def outcomes(self) -> list[Outcome]:
        return [self.then, self.otherwise or Outcome()] if self.check or self.fight else [self.then]

    @property
    def can_stay(self) -> bool:
        return any(not outcome.to for outcome in self.outcomes)


class Aside(Data, frozen=True, kw_only=True):
    """More of a scene's text, for some parties."""

    text: Text
    when: When = When()


class Member(Data, frozen=True, kw_only=True):
    """One of a scene's cast: a pack's `creature`, or a whole `character`."""

    creature: Id | None = None
    character: Character | None = None
    name: Name | None = None
    count: Annotated[int, Meta(ge=1, le=MOST_IN_A_CAST)] = 1
    side: Side = "enemy"
    x: Coordinate | None = None
    y: Coordinate | None = None
    hidden: bool = False
    boss: bool = False
    min_heroes: Annotated[int, Meta(ge=1, le=8)] = 1
    """A smaller party does not meet it."""
    hp: Annotated[tuple[Positive, ...], Meta(max_length=8)] = ()
    """Against one hero, two and so on. The last serves for any more."""
    bonus: Annotated[tuple[Count, ...], Meta(max_length=8)] = ()
    """On its rolls to hit and its damage. It is listed as `hp` is."""
    colour: Colour | None = None
    drawing: Id = ""
    portrait: PictureId = ""
    token: PictureId = ""

    def character_in(self, library: Library) -> Character:
        """A creature whose pack has lost it has only a name, and so 1 in every stat."""
        creature = library.creatures.get(self.creature or "")
        stand_in = Character(name=(self.creature or "?")[:40], stats={})
        character = self.character or (from_creature(creature) if creature else stand_in)
        return replace(character, name=self.name) if self.name else character


Cast = Annotated[tuple[Member, ...], Meta(max_length=MOST_IN_A_CAST)]


class StoryScene(Data, frozen=True, kw_only=True):
    name: Title
    id: Id = ""
    """The name's own, unless given."""
    text: Text = ""
    """To be read aloud."""
    notes: LongText = ""
    """For the GM alone."""
    scenery: Scenery | None = None
    climate: Ids = ()
    shop: bool = False
    picture: PictureId = ""
    cast: Cast = ()
    map: StoryMap | None = None
    asides: Annotated[tuple[Aside, ...], Meta(max_length=MOST_ASIDES)] = ()
    choices: Annotated[tuple[Choice, ...], Meta(max_length=MOST_CHOICES)] = ()
    ending: Literal["good", "bad"] | None = None


class Story(Data, frozen=True, kw_only=True):
    format: Annotated[int, Meta(ge=1, le=FORMAT)] = FORMAT
    name: Title
    text: Text = ""
    notes: LongText = ""
    party: Annotated[int, Meta(ge=1, le=8)] = 4
    """How many heroes its casts are written for."""
    sure_six: bool = False
    chip_damage: bool = False
    scenes: Annotated[tuple[StoryScene, ...], Meta(max_length=MOST_SCENES)] = ()
    handouts: Annotated[tuple[Handout, ...], Meta(max_length=MOST_HANDOUTS)] = ()
    heroes: Annotated[tuple[Character, ...], Meta(max_length=8)] = ()
    packs: Annotated[tuple[Pack, ...], Meta(max_length=20)] = ()

    def __hash__(self) -> int:
        return hash(self.name)

    def scene(self, wanted: str) -> StoryScene | None:
        return next((each for each in self.scenes if each.id == wanted), None)

    def scene_after(self, before: str) -> StoryScene | None:
        """The first, after one that it does not have."""
        ids = [each.id for each in self.scenes]
        later = self.scenes[ids.index(before) + 1 :] if before in ids else self.scenes
        return next(iter(later), None)
