"""The log, with its sums. It words all that an event holds, so filter the event first."""

from collections.abc import Iterator

from msgspec.structs import replace

from warptable.engine.capabilities.secrets import ANYBODY
from warptable.engine.game import Event
from warptable.games.rpg.rules.play.events.base import Noted
from warptable.games.rpg.rules.play.events.cast import CastEvent
from warptable.games.rpg.rules.play.events.fights import Attacked, FightEvent
from warptable.games.rpg.rules.play.events.health import HealthEvent, Paid
from warptable.games.rpg.rules.play.events.plot import PlotEvent
from warptable.games.rpg.rules.play.events.rolls import Checked, RollEvent
from warptable.games.rpg.rules.play.events.sheets import SheetEvent
from warptable.games.rpg.rules.play.events.story import StoryEvent
from warptable.games.rpg.rules.play.events.talk import Said, TalkEvent
from warptable.games.rpg.rules.secrets import event_for
from warptable.games.rpg.screens.narration import (
    cast,
    fights,
    health,
    plot,
    rolls,
    sheets,
    story,
    talk,
)
from warptable.kit.presenter import Line


def tell(event: Event) -> Iterator[Line]:
    """Its lines, marked if they say more than players read. Rolls and their costs are not."""
    is_marked = (
        not isinstance(event, Checked | Attacked | Paid | Said)
        and event_for(event, ANYBODY) != event
    )
    for line in _lines(event):
        yield replace(line, text=f"{line.text} (GM only)") if is_marked else line


def _lines(event: Event) -> Iterator[Line]:
    if isinstance(event, Noted):
        yield Line(event.text, event.seat, event.rule)
    elif isinstance(event, CastEvent):
        yield cast.line(event)
    elif isinstance(event, FightEvent):
        yield from fights.lines(event)
    elif isinstance(event, HealthEvent):
        yield health.line(event)
    elif isinstance(event, RollEvent):
        yield rolls.line(event)
    elif isinstance(event, SheetEvent):
        yield sheets.line(event)
    elif isinstance(event, StoryEvent):
        yield story.line(event)
    elif isinstance(event, TalkEvent):
        yield talk.line(event)
    elif isinstance(event, PlotEvent):
        yield plot.line(event)
