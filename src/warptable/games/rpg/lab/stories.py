"""A whole adventure, run by the table for ready heroes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import ClassVar

from msgspec.structs import replace

from warptable.engine.game import Event
from warptable.engine.options import describe
from warptable.engine.position import Position
from warptable.engine.prompts import Answer, Prompt
from warptable.games.rpg.lab.skills import Skills
from warptable.games.rpg.rules.game import Rpg
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.rules.play.events import plot as did
from warptable.games.rpg.rules.play.events.fights import Attacked, Used
from warptable.games.rpg.rules.play.events.rolls import Checked
from warptable.games.rpg.rules.play.events.sheets import LevelReached
from warptable.games.rpg.rules.play.events.story import SceneSet
from warptable.games.rpg.rules.play.tactics import tactician
from warptable.games.rpg.rules.state import Campaign
from warptable.games.rpg.rules.story.plot import with_a_plot
from warptable.games.rpg.rules.story.reading import BUILT_IN
from warptable.games.rpg.rules.table_gm.prompts import TIMINGS
from warptable.kit.lab_model import Model, Question

SECONDS = {
    "scenes": 45,
    "choices": 40,
    "checks": 20,
    "levels": 60,
    "fights": 20,
    "acts": 30,
    "foes_acts": 5,
}


def adventure_questions(assuming: Mapping[str, str]) -> Iterator[Question]:
    yield Question("How often is the adventure won?", "wins", assuming=assuming)
    yield Question("How long does the adventure take?", "time", assuming=assuming)
    yield Question("Is it harder with fewer players?", "wins", "players", (1, 2, 4), assuming)
    yield Question("Which adventure is harder?", "wins", "story", tuple(BUILT_IN), assuming)


class _AsOneSide(Rpg):
    def winners(self, campaign: Campaign) -> tuple[int, ...]:
        return (0,) if super().winners(campaign) else (1,)


class StoryModel(Model[Rpg, Skills]):
    game_type, skills_type = Rpg, Skills
    measures: ClassVar = {
        "fights": "Fights",
        "choices": "Choices made",
        "checks": "Checks rolled",
        "levels": "Levels gained",
        "acts": "Actions by the party in fights",
        "foes_acts": "Actions by their enemies",
    }
    quick_games, games_to_compare = 5, 100
    subject = "wins"
    passes_over = ("party", "enemy", "encounter", "pack", "gm", "extras")
    game_names = ("an adventure", "adventures")
    length_unit = "scenes"
    assumptions = (
        "The party picks its heroes, choices, levels and Timed Hits at random, fights as the "
        "table does, spends no FP on rolls and never shops. In seconds, a scene takes {scenes}, "
        "a choice {choices}, a check {checks}, a level {levels}, starting and ending a fight "
        "{fights}, a hero's action {acts} and an enemy's {foes_acts}."
    ).format(**SECONDS)

    def __init__(self, options: Options, skills: Skills) -> None:
        players = tuple(f"Player {seat + 1}" for seat in range(skills.players))
        self.game = _AsOneSide(players, replace(options, gm="table", adventure=False))
        self.skills, self.sides = skills, ("The party", "The adventure")
        self.start, self.first_seat_starts = Position.opening(self.game).state, False
        self._scenes = with_a_plot(self.start.story).scenes

    @property
    def all_outcomes(self) -> Mapping[str, str]:
        endings = {
            f"ending_{s.id}": f"Ending: {s.name} ({s.ending})" for s in self._scenes if s.ending
        }
        fights = (scene for scene in self._scenes if any(each.fight for each in scene.choices))
        return endings | {f"beaten_{scene.id}": f"Beaten at: {scene.name}" for scene in fights}

    def questions(self) -> Iterator[Question]:
        return adventure_questions({})

    def warnings(self) -> Iterator[str]:
        for name, option in describe(Options).items():
            if getattr(self.game.options, name) is getattr(self.start.story, name, None) is True:
                yield f"This adventure turns {option.title} on by itself, so that changes nothing."

    def answer(self, campaign: Campaign, prompt: Prompt, random: Random) -> Answer:
        if prompt.topic == "turn":
            return tactician(self.game.fight(campaign), campaign.stage, prompt, random)
        if prompt.topic == "vote":  # They have talked it over, and agree with the first.
            ballots = campaign.progress.ballots
            return ballots[0].choice if ballots else random.choice(campaign.progress.offers).text
        return random.choice(list(TIMINGS) if prompt.topic == "timing" else prompt.options)

    def measure(self, events: Sequence[Event]) -> Mapping[str, int]:
        counted = {did.ChoiceMade: "choices", Checked: "checks", LevelReached: "levels"}
        counted |= {did.FightSettled: "fights", SceneSet: "scenes"}
        measured = Counter(counted[type(each)] for each in events if type(each) in counted)
        for event in events:
            if isinstance(event, Attacked | Used):
                measured["foes_acts" if event.who.seat is None else "acts"] += 1
            elif isinstance(event, did.FightSettled) and not event.is_won:
                measured[f"beaten_{event.scene}"] = 1
            elif isinstance(event, did.StoryEnded):
                measured[f"ending_{event.scene}"] = 1
        return measured

    def seconds(self, turns: int, measured: Mapping[str, int]) -> int:
        return sum(each * measured.get(name, 0) for name, each in SECONDS.items())

    def length(self, turns: int, end: Campaign) -> int:
        return len(end.bookmark.visited)
