"""The log, with its sums. Players are never told a number that the GM has not revealed."""

from collections.abc import Iterator

from warptable.engine.game import Event
from warptable.games.rpg.rules.play import events as did
from warptable.games.rpg.rules.play.grid import square_name
from warptable.kit.presenter import Line

DEGREES = {
    "triumph": "a triumph!",
    "success": "a success.",
    "failure": "a failure.",
    "disaster": "a disaster!",
}


def tell(event: Event, *, to_the_gm: bool) -> Iterator[Line]:
    match event:
        case did.Noted(text, seat, rule, for_players):
            if for_players is not None:
                text = f"{text} (GM only)" if to_the_gm else for_players
            if text:
                yield Line(text, seat, rule)
        case did.Checked() if to_the_gm or not event.is_secret:
            yield _check(event, to_the_gm)
        case did.Attacked():
            yield from _attack(event, to_the_gm)
        case did.Paid(who, fp) if to_the_gm or not who.is_veiled:
            yield Line(f"{who.name} spends {fp} FP.", who.seat)
        case did.Moved(who, square):
            yield Line(f"{who.name} moves to {square_name(square)}.", who.seat)
        case did.KnockedOut(who):
            yield Line(f"{who.name} is knocked out!", who.seat, 4, is_news=True)


def _check(check: did.Checked, to_the_gm: bool) -> Line:
    who = check.who
    text = f"{who.name} rolls {'in secret ' if check.is_secret else ''}for {check.about}"
    if to_the_gm or not who.is_veiled:
        text += f": {check.roll} = {check.roll.total}"
    if check.degree is None:
        return Line(f"{text}.", who.seat, 9, is_news=True)
    if to_the_gm or not check.hides_difficulty:
        text += f", against {check.difficulty}"
    rule = 7 if check.degree in ("triumph", "disaster") else 6
    return Line(f"{text}. It is {DEGREES[check.degree]}", who.seat, rule, is_news=True)


def _attack(attack: did.Attacked, to_the_gm: bool) -> Iterator[Line]:
    who, target, roll = attack.who, attack.target, attack.roll
    knows_attacker, knows_target = (to_the_gm or not each.is_veiled for each in (who, target))
    text = f"{who.name} uses {attack.action} on {target.name}, and rolls {roll.parts[0].amount}"
    if knows_attacker:
        text += f": Hit Rating {roll.total} ({roll})"
    if knows_target:
        text += f" against Dodge {attack.dodge}"
    yield Line(f"{text}. A {'hit' if attack.is_hit else 'miss'}.", who.seat, 14, is_news=True)
    if not attack.is_hit or attack.damage is None:
        return
    rating = f"Damage Rating {attack.damage.total} ({attack.damage})"
    if knows_attacker and knows_target:
        text = (
            f"{rating} − Defense Rating {attack.defense} = {attack.dealt} damage to {target.name}."
        )
    elif knows_target:
        text = f"{target.name} takes {attack.dealt} damage from {who.name}."
    else:
        felt = f"{target.name} {'feels it' if attack.dealt else 'does not even notice'}."
        text = f"{rating}. {felt}" if knows_attacker else felt
    yield Line(text, who.seat if target.seat is None else target.seat, 15, is_news=True)
