"""Words for changes to HP, FP and statuses."""

from warptable.games.rpg.rules.play.events import health as did
from warptable.games.rpg.screens.narration.sentences import about
from warptable.kit.presenter import Line


def line(event: did.HealthEvent) -> Line:
    rule = None
    match event:
        case did.Paid(fp=fp):
            words = f"spends {fp} FP"
        case did.Restored(fp=gain, is_for_a_timed_hit=is_timed):
            words, rule = f"regains {gain or 'some'} FP", 11 if is_timed else None
        case did.Healed(hp=gain, is_revived=is_revived):
            words = f"regains {gain or 'some'} HP{', and gets up' * is_revived}"
            rule = 17 if is_revived else None
        case did.Recoiled(hp=loss):
            words = "is hurt by it" if loss is None else f"loses {loss} HP by it"
        case did.Harmed(hp=loss):
            words = "is hurt" if loss is None else f"takes {loss} damage"
        case did.Suffered(status=status, damage=damage):
            words = f"takes {damage} damage from being {status}"
        case did.Absorbed():
            words, rule = "shrugs off the damage", 21
        case did.KnockedOut(who):
            return Line(f"{who.name} is knocked out!", who.seat, 4, is_news=True)
        case did.StatusSet(status=status, is_on=is_on):
            words = f"is {'now' if is_on else 'no longer'} {status}"
    return about(event.who, words, rule)
