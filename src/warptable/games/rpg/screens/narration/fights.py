"""Words for the course of a fight, and for what is done on a turn."""

from collections.abc import Iterator

from warptable.games.rpg.rules.maps.squares import square_name
from warptable.games.rpg.rules.play.events import fights as did
from warptable.games.rpg.screens.narration.sentences import about
from warptable.kit.presenter import Line


def lines(event: did.FightEvent) -> Iterator[Line]:
    match event:
        case did.Moved(who, square):
            yield about(who, f"moves to {square_name(square)}")
        case did.Used(who, action, target):
            yield about(who, f"uses {action} on {target.name}" if target else f"uses {action}")
        case did.Attacked(who=who, target=target):
            yield Line(_to_hit(event), who.seat, 14, is_news=True)
            if text := _damage(event):
                yield Line(text, who.seat if target.seat is None else target.seat, 15, is_news=True)

        case _:
            yield _order(event)


def _order(event: did.OrderEvent) -> Line:
    match event:
        case did.FightStarted():
            return Line("A fight! Everyone rolls initiative.", rule=12)
        case did.InitiativeRolled(who, roll):
            return about(who, f"has initiative {roll.total} ({roll})", 12)
        case did.TieRolled(who, die):
            return about(who, f"rolls {die} to break a tie", 12)
        case did.RoundStarted(number):
            return Line(f"Round {number}.")
        case did.TurnGiven(who):
            return Line(f"The GM gives the turn to {who.name}.")
        case did.TurnCutShort(who):
            return Line(f"The GM ends {who.name}'s turn.")
        case did.FightEnded(number):
            return Line(f"The fight is over, in round {number}.")


def _to_hit(attack: did.Attacked) -> str:
    text = f"{attack.who.name} uses {attack.action} on {attack.target.name}"
    if roll := attack.roll:
        text += f", and rolls {roll.parts[0].amount}: Hit Rating {roll.total} ({roll})"
    if attack.dodge is not None:
        text += f" against Dodge {attack.dodge}"
    return f"{text}. A {'hit' if attack.is_hit else 'miss'}."


def _damage(attack: did.Attacked) -> str:
    target, damage = attack.target.name, attack.damage
    rating = f"Damage Rating {damage.total} ({damage})" if damage else ""
    if attack.is_felt is None:
        whole = f"{rating} − Defense Rating {attack.defense} = {attack.dealt} damage to {target}."
        return whole if attack.is_hit and damage else ""
    if attack.dealt is not None:
        return f"{target} takes {attack.dealt} damage from {attack.who.name}."
    felt = f"{target} {'feels it' if attack.is_felt else 'does not even notice'}."
    return f"{rating}. {felt}" if damage else felt
