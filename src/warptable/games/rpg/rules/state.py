"""Where a campaign stands."""

from msgspec import to_builtins
from msgspec.structs import replace

from warptable.engine.capabilities.roster import Attendance
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.content.bonuses import Bonus
from warptable.games.rpg.rules.content.effects import Side
from warptable.games.rpg.rules.content.library import KINDS
from warptable.games.rpg.rules.content.looks import Scenery
from warptable.games.rpg.rules.content.packs import Ability, Pack
from warptable.games.rpg.rules.maps.grid import Grid
from warptable.games.rpg.rules.maps.squares import Square
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.rules.play.checks import Check
from warptable.games.rpg.rules.play.events.talk import Message
from warptable.games.rpg.rules.play.fight import question
from warptable.games.rpg.rules.play.stage import Attack, Figure, Fog, Look, Saved, Stage
from warptable.games.rpg.rules.progress import Progress
from warptable.games.rpg.rules.story.format import Handout, Story


class Scene(Saved, frozen=True, kw_only=True):
    title: str = ""
    description: str = ""
    has_shop: bool = False
    scenery: Scenery | None = None
    """With none, it follows the climate."""
    picture: str = ""


class Note(Saved, frozen=True, kw_only=True):
    text: str
    seat: int | None = None
    """Who wrote it. With none, the GM did."""
    is_shared: bool = False


class Trade(Saved, frozen=True, kw_only=True):
    """An offer that waits for its answer. Goods with no item are coins."""

    who: str
    to: str
    item: str | None
    count: int
    for_item: str | None
    for_count: int


class Extra(Saved, frozen=True, kw_only=True):
    """One of a saved encounter's figures."""

    character: Character
    side: Side = "enemy"
    at: Square | None = None
    is_hidden: bool = False
    is_boss: bool = False
    look: Look = Look()


class Encounter(Saved, frozen=True, kw_only=True):
    name: str
    scene: Scene = Scene()
    climate: tuple[str, ...] = ()
    grid: Grid | None = None
    cast: tuple[Extra, ...] = ()
    advice: str = ""
    """For the GM alone."""
    fog: Fog | None = None


class Draft(Saved, frozen=True, kw_only=True):
    """An encounter that the GM is building out of sight."""

    stage: Stage = Stage()
    scene: Scene = Scene()
    story_scene: str = ""
    """The adventure's scene that it is for, if any."""


class HouseRules(Saved, frozen=True, kw_only=True):
    """Options that have been changed since the campaign began."""

    sure_six: bool | None = None
    chip_damage: bool | None = None

    def over(self, options: Options) -> Options:
        changes = to_builtins(self)
        return replace(options, **changes) if changes else options


class Idea(Saved, frozen=True, kw_only=True):
    """A Bright Idea that waits for the GM."""

    who: str
    ability: Ability
    bonus: Bonus | None = None

    def __hash__(self) -> int:
        return hash(self.who)


class Journal(Saved, frozen=True, kw_only=True):
    handouts: tuple[Handout, ...] = ()
    shared: tuple[str, ...] = ()
    """The titles of those that players have been shown."""
    on_show: str = ""
    """The one that is on the screens now."""


class Bookmark(Saved, frozen=True, kw_only=True):
    """The GM's place in the adventure. Only going to one of its scenes moves it."""

    scene: str = ""
    visited: tuple[str, ...] = ()

    def at(self, scene: str) -> "Bookmark":
        return Bookmark(scene=scene, visited=tuple(dict.fromkeys((*self.visited, scene))))


class Campaign(Saved, frozen=True, kw_only=True):
    stage: Stage = Stage()
    scene: Scene = Scene()
    day: int = 1
    checks: tuple[Check, ...] = ()
    trades: tuple[Trade, ...] = ()
    notes: tuple[Note, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    packs: tuple[Pack, ...] = ()
    draft: Draft | None = None
    attendance: Attendance = Attendance()
    revision: int = 1
    house_rules: HouseRules = HouseRules()
    ideas: tuple[Idea, ...] = ()
    journal: Journal = Journal()
    chat: tuple[Message, ...] = ()
    """The latest. The log has them all."""
    story: Story | None = None
    """Its packs and handouts are with the campaign's."""
    bookmark: Bookmark = Bookmark()
    progress: Progress = Progress()
    offstage: tuple[Figure, ...] = ()
    """Only in the GM's view from backstage: the party, who are still on the real stage."""

    @property
    def backstage(self) -> "Campaign":
        """With the draft in place of what the players see."""
        if not self.draft:
            return self
        return replace(self, stage=self.draft.stage, scene=self.draft.scene, checks=(), trades=())

    @property
    def rolls(self) -> list[Check | Attack]:
        """All that wait, in the order that they will be made."""
        attack = self.stage.battle.attack if self.stage.battle else None
        called = [check for check in self.checks if not check.is_offered]
        offered = [check for check in self.checks if check.is_offered]
        return [*called, *([attack] if attack else []), *offered]

    @property
    def bookmark_by_title(self) -> Bookmark:
        """Moved to the adventure's scene that is called what the table's is, if there is one."""
        scenes = self.story.scenes if self.story else ()
        found = next((each for each in scenes if each.name == self.scene.title), None)
        return self.bookmark.at(found.id) if found else self.bookmark

    @property
    def heroes(self) -> list[Figure]:
        return [figure for figure in self.stage.figures if figure.is_hero]

    @property
    def whole_story(self) -> Story | None:
        """As its file has it, which is without the Bright Ideas that only this party uses."""
        every = (getattr(pack, kind) for pack in self.packs for kind in KINDS)
        granted = {effect.grant for entries in every for e in entries for effect in e.effects}
        packs = tuple(
            replace(
                p, abilities=tuple(a for a in p.abilities if a.id in granted or not a.bright_idea)
            )
            for p in self.packs
        )
        return self.story and replace(self.story, packs=packs, handouts=self.journal.handouts)

    @property
    def asked(self) -> Figure | None:
        """The figure that the prompt is about."""
        if self.check:
            return self.stage.named[self.check.who]
        asked = question(self.stage)
        return asked[1] if asked else None

    @property
    def check(self) -> Check | None:
        """The one to be rolled next."""
        return next((check for check in self.checks if not check.is_offered), None)
