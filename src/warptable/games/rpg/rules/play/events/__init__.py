"""What can happen in play, as facts. `secrets` decides who knows them, and screens word them."""

from warptable.games.rpg.rules.play.events.base import Noted
from warptable.games.rpg.rules.play.events.cast import CastEvent
from warptable.games.rpg.rules.play.events.fights import FightEvent
from warptable.games.rpg.rules.play.events.health import HealthEvent
from warptable.games.rpg.rules.play.events.plot import PlotEvent
from warptable.games.rpg.rules.play.events.rolls import RollEvent
from warptable.games.rpg.rules.play.events.sheets import SheetEvent
from warptable.games.rpg.rules.play.events.story import StoryEvent
from warptable.games.rpg.rules.play.events.talk import TalkEvent

PlayEvent = (
    CastEvent
    | FightEvent
    | HealthEvent
    | RollEvent
    | SheetEvent
    | StoryEvent
    | TalkEvent
    | PlotEvent
    | Noted
)
