"""Reading a command, carrying it out, and withdrawing whatever it has made pointless."""

from collections.abc import Mapping
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError, MalformedAnswerError, ProblemsError
from warptable.engine.lenient import read_as
from warptable.engine.wording import quote, suggestion
from warptable.games.rpg.rules.characters.changes import CHANGES, Change
from warptable.games.rpg.rules.commands import cast, encounters, fights, goods, maps, rolls, scenes
from warptable.games.rpg.rules.commands.base import Command, Session
from warptable.games.rpg.rules.play import attacks, turns
from warptable.games.rpg.rules.play.checks import Check
from warptable.games.rpg.rules.play.stage import Attack
from warptable.games.rpg.rules.state import Campaign, Draft

COMMANDS: dict[str, type[Command | Change]] = {
    kind.do: kind
    for module in (cast, encounters, fights, goods, maps, rolls, scenes)
    for kind in Command.__subclasses__()
    if kind.__module__ == module.__name__
} | CHANGES

ON_STAGE_ONLY = ("check", "contest", "fight", "new-day", "bring")


def read_command(given: Mapping[str, Any], players: tuple[str, ...]) -> dict[str, Any]:
    """In the form that records keep."""
    command, envelope = _unwrap(given)
    if (by := envelope.get("by")) is not None and by not in players:
        raise IllegalAnswerError(f"No player is called {quote(by)}.")
    if by is not None and command.is_the_gms:
        raise IllegalAnswerError("Only the GM can do that.")
    fields: dict[str, Any] = to_builtins(command)
    return {"do": command.do, **envelope, **fields}


def carry_out(session: Session, given: Mapping[str, Any]) -> None:
    command, envelope = _unwrap(given)
    if isinstance(command, Change):
        goods.change_sheet(session, envelope.get("who"), command)
    else:
        command.carry_out(session)


def carry_out_backstage(session: Session, given: Mapping[str, Any]) -> Campaign:
    """The session is on the draft. Only the draft and what is saved come back, and no events."""
    if given["do"] in ON_STAGE_ONLY:
        raise IllegalAnswerError("Come back from building the encounter first.")
    carry_out(session, given)
    session.cap()
    built = session.campaign
    return replace(built, draft=built.draft and Draft(stage=built.stage, scene=built.scene))


def tidy(session: Session) -> None:
    session.seat = None
    session.cap()
    campaign, here = session.campaign, session.stage.named
    session.update(trades=tuple(t for t in campaign.trades if t.who in here and t.to in here))
    for roll in campaign.rolls:
        if why := _why_pointless(session, roll):
            _withdraw(session, roll, why)
        elif roll.boost.fp > (spare := rolls.spare_fp(session, roll)):
            rolls.put_on(session, roll, replace(roll.boost, fp=spare))
    turns.carry_on(session)
    session.cap()


def _unwrap(given: Mapping[str, Any]) -> tuple[Command | Change, dict[str, Any]]:
    fields = dict(given)
    do = fields.pop("do")
    if not isinstance(do, str) or do not in COMMANDS:
        raise MalformedAnswerError(f"There is no command {quote(do)}. {suggestion(do, COMMANDS)}")
    outer = ("by", "who") if do in CHANGES else ("by",)
    envelope = {name: value for name in outer if (value := fields.pop(name, None)) is not None}
    if not all(isinstance(value, str) for value in envelope.values()):
        raise MalformedAnswerError('"by" and "who" are names.')
    try:
        return read_as(COMMANDS[do], fields), envelope
    except ProblemsError as error:
        raise MalformedAnswerError(str(error)) from error


def _why_pointless(session: Session, roll: Check | Attack) -> str:
    if isinstance(roll, Attack):
        try:
            attacks.unpack(session, roll)
        except IllegalAnswerError:
            is_here = not roll.target or roll.target in session.stage.named
            return "it can no longer be made" if is_here else f"{roll.target} has left"
        return ""
    gone = [
        name
        for name in (roll.who, roll.rival and roll.rival.name)
        if name and name not in session.stage.named
    ]
    return f"{gone[0]} has left" if gone else ""


def _withdraw(session: Session, roll: Check | Attack, why: str) -> None:
    if isinstance(roll, Attack):
        session.change_battle(attack=None)
        session.say(f"{roll.who}'s attack is withdrawn, at no cost: {why}.")
    else:
        session.update(checks=tuple(check for check in session.campaign.checks if check != roll))
        session.say(f"{roll.who}'s check is withdrawn: {why}.", is_secret=roll.is_secret)
