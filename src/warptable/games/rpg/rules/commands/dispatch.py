"""Reading a command, carrying it out, and withdrawing whatever it has made pointless."""

from collections.abc import Mapping
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError, MalformedAnswerError, ProblemsError
from warptable.engine.lenient import read_as
from warptable.engine.names import matching
from warptable.engine.wording import quote, suggestion
from warptable.games.rpg.rules.characters.changes import CHANGES, Change
from warptable.games.rpg.rules.commands import (
    adventures,
    cast,
    drawing,
    encounters,
    exploring,
    fights,
    goods,
    ideas,
    looks,
    making,
    maps,
    packs,
    plot,
    rolls,
    scenes,
    sheets,
    talk,
    writing,
)
from warptable.games.rpg.rules.commands.base import Command, Session
from warptable.games.rpg.rules.content.resolving import resolved
from warptable.games.rpg.rules.play import attacks, fog, turns
from warptable.games.rpg.rules.play.checks import Check
from warptable.games.rpg.rules.play.events.rolls import RollWithdrawn
from warptable.games.rpg.rules.play.stage import Attack
from warptable.games.rpg.rules.revisions import REVISIONS
from warptable.games.rpg.rules.state import Campaign

_ON_A_MAP = (drawing, exploring, maps)
_AT_THE_TABLE = (cast, fights, goods, ideas, looks, plot, rolls, scenes, talk)
_PREPARING = (adventures, encounters, making, packs, writing)
COMMANDS: dict[str, type[Command | Change]] = {
    kind.do: kind
    for module in (*_AT_THE_TABLE, *_ON_A_MAP, *_PREPARING)
    for kind in Command.__subclasses__()
    if kind.__module__ == module.__name__
} | CHANGES

ON_STAGE_ONLY = (
    *("check", "contest", "fight", "new-day", "bring"),
    *("go-to-scene", "draft-scene", "delete-scene", "close-story", "follow", "hand-back"),
)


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
        sheets.change_sheet(session, envelope.get("who"), command)
    else:
        resolved(session.library, command).carry_out(session)


def is_for_the_draft(campaign: Campaign, given: Mapping[str, Any]) -> bool:
    if not campaign.draft or "by" in given:
        return False
    kind = COMMANDS[given["do"]]
    if issubclass(kind, Command):
        return not kind.reaches_the_table
    is_in_the_draft = "who" in given and matching(given["who"], campaign.draft.stage.named)
    return bool(is_in_the_draft) or not REVISIONS[campaign.revision].awards_from_backstage


def carry_out_backstage(session: Session, given: Mapping[str, Any]) -> Campaign:
    """The session is on the draft. Only the draft and what is saved come back, and no events."""
    if given["do"] in ON_STAGE_ONLY:
        raise IllegalAnswerError("Come back from building the encounter first.")
    carry_out(session, given)
    session.cap()
    fog.look_around(session)
    built = session.campaign
    return replace(
        built, draft=built.draft and replace(built.draft, stage=built.stage, scene=built.scene)
    )


def tidy(session: Session) -> None:
    session.seat = None
    fog.look_around(session)
    session.cap()
    campaign, here = session.campaign, session.stage.named
    session.update(trades=tuple(t for t in campaign.trades if t.who in here and t.to in here))
    session.update(ideas=tuple(idea for idea in campaign.ideas if idea.who in here))
    for roll in campaign.rolls:
        if _is_pointless(session, roll):
            _withdraw(session, roll)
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


def _is_pointless(session: Session, roll: Check | Attack) -> bool:
    if isinstance(roll, Check):
        return _who_left(session, roll) is not None
    try:
        _, action, _ = attacks.unpack(session, roll)
    except IllegalAnswerError:
        return True
    return session.revision.corrects_creatures and not action.usage.is_attack


def _withdraw(session: Session, roll: Check | Attack) -> None:
    gone = _who_left(session, roll)
    if isinstance(roll, Attack):
        session.change_battle(attack=None)
        event = RollWithdrawn(roller=roll.who, kind="attack", gone=gone, is_secret=False)
    else:
        session.update(checks=tuple(check for check in session.campaign.checks if check != roll))
        event = RollWithdrawn(roller=roll.who, kind="check", gone=gone, is_secret=roll.is_secret)
    session.events.append(event)


def _who_left(session: Session, roll: Check | Attack) -> str | None:
    if isinstance(roll, Attack):
        names = [roll.target]
    else:
        names = [roll.who, roll.rival.name] if roll.rival else [roll.who]
    return next((name for name in names if name and name not in session.stage.named), None)
