"""A party against an encounter, with bots on both sides and no map."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from warptable.engine.errors import SetupError
from warptable.engine.game import Event
from warptable.engine.ids import find_id, slug
from warptable.engine.prompts import Answer, Prompt
from warptable.games.rpg.lab.skills import Skills
from warptable.games.rpg.lab.stories import StoryModel, adventure_questions
from warptable.games.rpg.rules.characters.character import Character, from_creature
from warptable.games.rpg.rules.characters.files import read_character
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.loading import library_of, read_pack, with_pack
from warptable.games.rpg.rules.game import Rpg
from warptable.games.rpg.rules.opening import starters_encounters
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.rules.play import spawning
from warptable.games.rpg.rules.play.events.health import KnockedOut, Paid
from warptable.games.rpg.rules.play.fight import Fight
from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import Battle, Stage
from warptable.games.rpg.rules.play.stalemates import is_a_stalemate, mismatches
from warptable.games.rpg.rules.play.tactics import tactician
from warptable.games.rpg.rules.state import Campaign
from warptable.games.rpg.rules.story.reading import STARTER, built_in_story
from warptable.kit.lab_model import AnyModel, Model, Question

SECONDS_A_TURN = 25


class FightModel(Model[Fight, Skills]):
    game_type, skills_type = Fight, Skills
    measures: ClassVar = {
        "party_kos": "Party knock-outs",
        "enemy_kos": "Enemy knock-outs",
        "party_fp": "FP spent by the party",
        "enemy_fp": "FP spent by the enemy",
    }
    quick_games = 60
    games_to_compare = 800
    subject = "wins"
    passes_over = ("players", "pack", "gm", "story")
    can_stall = True
    game_names = ("a fight", "fights")
    length_unit = "rounds"
    assumptions = (
        "Bots run both sides, with no map, Timed Hits or FP on rolls. "
        f"A turn takes {SECONDS_A_TURN} seconds."
    )

    def __init__(self, options: Options, skills: Skills, cast: Referee | None = None) -> None:
        cast = cast or _cast(options, skills)
        is_met = len(cast.stage.sides_standing) > 1
        figures = tuple(
            replace(each, at=None, is_hidden=False, is_out_of_sight=False, seat=None)
            for each in cast.stage.figures
            if not (is_met and each.is_lurking) and each.side != "neutral"
        )
        battle = replace(cast.stage.battle, attack=None) if cast.stage.battle else Battle()
        self.skills, self.sides, self.first_seat_starts = skills, ("The party", "The enemy"), False
        self.start = replace(cast.stage, figures=figures, grid=None, fog=None, battle=battle)
        self.game = Fight((), options, cast.library, self.start)

    @classmethod
    def for_options(cls, options: Options) -> type[AnyModel]:
        return StoryModel if options.story or options.gm == "table" else cls

    @classmethod
    def at(cls, game: Any, campaign: Campaign) -> Self:
        """The hidden join in from the start, but not those who lurk beyond a fight's own room."""
        assert isinstance(game, Rpg)
        session = game.session(_with_the_party(campaign))
        return cls(session.options, Skills(), session)

    def questions(self) -> Iterator[Question]:
        # The first encounter is always won, so no rule could be seen to help there.
        hardest = {"encounter": 3} if self.skills.encounter == 1 and not self.skills.enemy else {}
        if not self.skills.enemy:
            yield Question("How hard are the starter’s fights?", "wins", "encounter", range(1, 4))
        yield Question("How long does a fight take?", "time")
        for rule, name in (("sure_six", "a sure six"), ("chip_damage", "chip damage")):
            yield Question(f"Does {name} help in a fight?", "wins", rule, (False, True), hardest)
        yield from adventure_questions({"gm": "table", "story": STARTER})

    def answer(self, stage: Stage, prompt: Prompt, random: Random) -> Answer:
        return tactician(self.game, stage, prompt, random)

    def measure(self, events: Sequence[Event]) -> Mapping[str, int]:
        measured = dict.fromkeys(self.measures, 0)
        for event in events:
            if isinstance(event, KnockedOut):
                measured[f"{event.who.side}_kos"] += 1
            elif isinstance(event, Paid):
                measured[f"{event.who.side}_fp"] += event.fp
        return measured

    def seconds(self, turns: int, measured: Mapping[str, int]) -> int:
        return SECONDS_A_TURN * turns

    def length(self, turns: int, end: Stage) -> int:
        return end.battle.round if end.battle else 0

    def is_stuck(self, stage: Stage) -> bool:
        return is_a_stalemate(self.game.referee(stage))

    def warnings(self) -> Iterator[str]:
        return mismatches(self.game.referee(self.start))


def _with_the_party(campaign: Campaign) -> Campaign:
    """A draft has no heroes on it, so it borrows them."""
    if not campaign.draft:
        return campaign
    party = (each for each in campaign.stage.figures if each.is_hero or each.owner)
    figures = {each.name: each for each in (*campaign.draft.stage.figures, *party)}
    return replace(campaign, stage=replace(campaign.draft.stage, figures=tuple(figures.values())))


def _cast(options: Options, skills: Skills) -> Referee:
    library = library_of((), options.extras)
    for pack in skills.pack:
        if isinstance(pack, str):
            raise SetupError(f"There is no file {pack}, so there is no pack to load.")
        library = with_pack(library, read_pack(library, pack))
    if not options.extras and not (skills.party and skills.enemy):
        raise SetupError("Without the Extras pack, give both a party and an enemy.")
    encounter = starters_encounters(library)[skills.encounter - 1]
    ref = Referee(library, options, Stage(climate=() if skills.enemy else encounter.climate))
    party, enemies = (
        [_character(library, each) for each in s] for s in (skills.party, skills.enemy)
    )
    starter = built_in_story(STARTER)
    for hero in party or starter.heroes[: starter.party]:
        spawning.bring_followers(ref, spawning.enter(ref, hero, "party"))
    for enemy in enemies or [extra.character for extra in encounter.cast]:
        spawning.enter(ref, enemy, "enemy")
    return ref


def _character(library: Library, given: object) -> Character:
    if not isinstance(given, str):
        return read_character(library, given)
    heroes = {slug(hero.name): hero for hero in built_in_story(STARTER).heroes}
    if slug(given) in heroes:
        return heroes[slug(given)]
    if not (creature := find_id(given, library.creatures)):
        raise SetupError(
            f"That is no file and no ready hero. {library.no_such('creatures', given)}"
        )
    return from_creature(library.creatures[creature])
