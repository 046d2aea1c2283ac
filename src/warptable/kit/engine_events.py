"""The log's lines for the engine's own commands: coming, going, time and new rules."""

from warptable.engine.capabilities.revisions import RulesUpdated
from warptable.engine.capabilities.roster import Joined, Left, Returned, TimeCalled
from warptable.engine.dispatch import EngineEvent
from warptable.kit.presenter import AnyPresenter, Line


def tell_engine_event(presenter: AnyPresenter, event: EngineEvent) -> Line:
    names, (joining, leaving, timing) = presenter.game.players, presenter.roster_rules
    match event:
        case Joined(seat):
            return Line(f"{names[seat]} joins the game.", seat, joining)
        case Left(seat):
            return Line(f"{names[seat]} leaves, and can come back later.", seat, leaving)
        case Returned(seat):
            return Line(f"{names[seat]} is back.", seat, leaving)
        case TimeCalled():
            return Line("The host calls time!", rule=timing)
        case RulesUpdated(revision):
            return Line(f"From here on, the corrected rules of revision {revision} apply.")
