"""Opening an adventure, and going from scene to scene."""

from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError, ProblemsError, SetupError
from warptable.engine.ids import find_id
from warptable.engine.lenient import Id
from warptable.engine.wording import quote, suggestion
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.commands.base import Command, Session
from warptable.games.rpg.rules.commands.encounters import put_on_stage
from warptable.games.rpg.rules.commands.fights import SetHouseRules
from warptable.games.rpg.rules.commands.making import keep_with
from warptable.games.rpg.rules.commands.talk import with_handout, without_handout
from warptable.games.rpg.rules.content.library import KINDS, Library, id_of
from warptable.games.rpg.rules.content.loading import library_of
from warptable.games.rpg.rules.content.packs import CORE, EXTRAS, Pack
from warptable.games.rpg.rules.content.references import SINGULAR
from warptable.games.rpg.rules.content.resolving import resolved_pack
from warptable.games.rpg.rules.maps.grid import Door
from warptable.games.rpg.rules.play import spawning
from warptable.games.rpg.rules.play.events.cast import HeroArrived
from warptable.games.rpg.rules.play.events.story import StoryLoaded
from warptable.games.rpg.rules.play.stage import Figure
from warptable.games.rpg.rules.progress import Progress
from warptable.games.rpg.rules.state import Bookmark, Encounter, HouseRules, Journal
from warptable.games.rpg.rules.story import plot
from warptable.games.rpg.rules.story.format import Handout, Story, StoryScene, When
from warptable.games.rpg.rules.story.reading import built_in_story, checked, read_story_option
from warptable.games.rpg.rules.story.scaling import for_a_party
from warptable.games.rpg.rules.story_scenes import encounter_of, scene_of

SPARE_PLACES = 12
"""For latecomers and their followers."""


def scene_called(session: Session, wanted: str) -> StoryScene:
    story = session.campaign.story
    scenes = {each.id: each for each in story.scenes} if story else {}
    if not (found := find_id(wanted, scenes)):
        hint = suggestion(wanted, scenes) if scenes else "The campaign has no adventure."
        raise IllegalAnswerError(f"There is no scene {quote(wanted)}. {hint}")
    return scenes[found]


class LoadStory(Command, frozen=True, kw_only=True):
    """Opens an adventure in place of any other. A new version of the same keeps the place."""

    do = "load-story"
    reaches_the_table = True
    story: Id | Story
    """A built-in one's id, or a whole one."""

    def carry_out(self, session: Session) -> None:
        before = session.campaign
        if before.draft:
            raise IllegalAnswerError("Come back from building the encounter first.")
        try:
            named = read_story_option(self.story)
            given = built_in_story(named) if isinstance(named, str) else named
            _add_packs(session, given.packs)
            story = checked(session.library, given)
        except (SetupError, IllegalAnswerError) as error:
            raise IllegalAnswerError(f"The adventure cannot be opened. {error}") from error
        session.update(journal=_with_handouts(before.journal, story.handouts))
        is_run = before.progress.is_run_by_table
        is_the_same = before.story and before.story.name == story.name
        session.update(
            story=replace(story, packs=(), handouts=()),
            bookmark=before.bookmark if is_the_same else Bookmark(),
            progress=before.progress if is_the_same else Progress(is_run_by_table=is_run),
        )
        if is_run:  # Those of the adventure that it replaces go with it.
            session.update(house_rules=HouseRules())
        rules = {name: True for name in ("sure_six", "chip_damage") if getattr(story, name)}
        SetHouseRules(**rules).carry_out(session)
        session.events.append(StoryLoaded(story.name))
        if is_run:
            must_be_runnable(session)
            # It is staged once the heroes are chosen.
            session.update(scene=scene_of(story.scenes[0]), bookmark=Bookmark())
        elif not session.campaign.heroes:
            _seat_heroes(session, story)


def must_be_runnable(session: Session) -> None:
    story = session.campaign.whole_story
    if not story:
        raise IllegalAnswerError("The table needs an adventure to run.")
    if problems := list(plot.breaks(session.library, story)):
        raise IllegalAnswerError(f"The table cannot run it. {ProblemsError(problems)}")


def _with_handouts(journal: Journal, handouts: tuple[Handout, ...]) -> Journal:
    """New words under an old title have not been shown to anyone."""
    for handout in (each for each in handouts if each not in journal.handouts):
        journal = with_handout(without_handout(journal, handout.title), handout, handout.title)
    return journal


def _add_packs(session: Session, packs: tuple[Pack, ...]) -> None:
    """Each is added to any of the same name, so the campaign loses none of its own entries."""
    loaded = library_of(packs, session.options.extras).packs
    in_order = [p for key in loaded for p in packs if id_of(p) == key]
    for given in (*in_order, *(each for each in packs if each not in in_order)):
        pack = resolved_pack(session.library, given)
        _must_not_clash(session.library, pack)
        held = session.library.packs.get(id_of(pack), pack)
        keep_with(session, held, {} if held is pack else {k: getattr(pack, k) for k in KINDS})


def _must_not_clash(library: Library, pack: Pack) -> None:
    entries = [(kind, entry) for kind in KINDS for entry in getattr(pack, kind)]
    for kind, entry in entries:
        ours = None if entry.extends else library.all(kind).get(id_of(entry))
        if ours and library.origin(ours) not in (id_of(pack), CORE, EXTRAS):
            raise IllegalAnswerError(
                f"It has its own {SINGULAR[kind]} {quote(entry.name)}, which clashes with your "
                f"{quote(ours.name)}. Open it at a new table, or delete yours."
            )


def _seat_heroes(session: Session, story: Story) -> None:
    """They go to the seats in order. The GM plays any more that the adventure is written for."""
    for number, character in enumerate(story.heroes[: max(len(session.players), story.party)]):
        seat_hero(session, character, number if number < len(session.players) else None)


def seat_hero(session: Session, character: Character, seat: int | None) -> None:
    hero = spawning.enter(session, character, "party", seat=seat, is_hero=True)
    session.events.append(HeroArrived(session.who(hero.name), character.level))
    spawning.bring_followers(session, hero)


class CloseStory(Command, frozen=True, kw_only=True):
    """Closes the adventure. Its packs and handouts stay with the campaign."""

    do = "close-story"

    def carry_out(self, session: Session) -> None:
        session.update(story=None, bookmark=Bookmark(), progress=Progress())


class GoToScene(Command, frozen=True, kw_only=True):
    """Puts one of the adventure's scenes on the stage, and moves the GM's place to it."""

    do = "go-to-scene"
    id: Id
    """The scene."""

    def carry_out(self, session: Session) -> None:
        go_to(session, scene_called(session, self.id))
        session.advance(result=None)


def go_to(session: Session, scene: StoryScene) -> None:
    scene, is_run = as_the_party_meets_it(session, scene), session.progress.is_run_by_table
    asides = (each.text for each in scene.asides if those_for(session, each.when) is not None)
    scene = replace(scene, text="\n".join(filter(None, [scene.text, *asides])))
    encounter = encounter_of(session.library, scene)
    put_on_stage(session, _for_the_table(session, encounter) if is_run else encounter)
    if is_run:
        figures = tuple(replace(each, is_veiled=False) for each in session.stage.figures)
        session.stage = replace(
            session.stage, figures=figures, is_map_aside=bool(session.stage.grid)
        )
    session.update(bookmark=session.campaign.bookmark.at(scene.id))
    session.advance(flourished=())


def as_the_party_meets_it(session: Session, scene: StoryScene) -> StoryScene:
    story = session.campaign.story
    assert story
    heroes = len(session.campaign.heroes) or len(session.present) or story.party
    usual = story.party if session.progress.is_run_by_table else None
    return for_a_party(session.library, scene, heroes, usual)


def _for_the_table(session: Session, encounter: Encounter) -> Encounter:
    """Rule 34: nobody walks about between fights, so there is no fog, and doors stand open."""
    party = sum(each.side == "party" for each in session.stage.figures)
    cast, grid = (
        encounter.cast[: max(spawning.MOST_FIGURES - party - SPARE_PLACES, 0)],
        encounter.grid,
    )
    if not grid or grid.room < party + len(cast):
        return replace(encounter, cast=cast, grid=None, fog=None)
    doors = tuple(Door(line=each.line, is_open=True) for each in grid.doors)
    return replace(encounter, cast=cast, grid=replace(grid, doors=doors), fog=None)


def those_for(session: Session, when: When) -> list[Figure] | None:
    """The heroes that a condition is true of, or None if it does not hold."""
    flags = set(session.progress.flags)
    if not flags.issuperset(when.flags) or not flags.isdisjoint(when.unless):
        return None
    fitting = [hero for hero in session.campaign.heroes if _fits(hero.character, when)]
    return fitting if fitting or when == When(flags=when.flags, unless=when.unless) else None


def _fits(character: Character, when: When) -> bool:
    return (
        when.race in (None, character.race)
        and when.hometown in (None, character.hometown)
        and when.career in (None, *character.careers)
        and (not when.item or character.count(when.item) > 0)
        and character.coins >= when.coins
    )
