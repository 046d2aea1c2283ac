"""Who is on the stage, and the GM's say over them."""

from typing import Annotated, Any, Literal

from msgspec import Meta, to_builtins
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError, ProblemsError
from warptable.engine.ids import find_id
from warptable.engine.lenient import Id
from warptable.engine.wording import listing, quote
from warptable.games.rpg.rules.characters.changes import find
from warptable.games.rpg.rules.characters.character import (
    LARGEST_ADJUSTMENT,
    Character,
    from_creature,
)
from warptable.games.rpg.rules.characters.files import read_character
from warptable.games.rpg.rules.commands.base import Command, Player, Session, Who
from warptable.games.rpg.rules.commands.maps import grid_of
from warptable.games.rpg.rules.content.effects import (
    NUMBERS,
    Effect,
    Name,
    Number,
    Positive,
    Side,
    Small,
    Stat,
    label,
)
from warptable.games.rpg.rules.content.packs import Duration, Status
from warptable.games.rpg.rules.maps.limits import Coordinate
from warptable.games.rpg.rules.play import spawning
from warptable.games.rpg.rules.play.events.cast import (
    Appeared,
    BotSet,
    Departed,
    HeroArrived,
    NumberSet,
    PlayerSet,
    SideSet,
    VeilSet,
)
from warptable.games.rpg.rules.play.events.health import Harmed


def _legal(session: Session, character: Character) -> Character:
    try:
        return read_character(session.library, to_builtins(character))
    except ProblemsError as error:
        raise IllegalAnswerError(f"{character.name} cannot join. {error}") from error


class Bring(Command, frozen=True, kw_only=True):
    """Brings a player's own character to the table."""

    do = "bring"
    is_the_gms = False
    character: Character
    """The character."""
    player: Player = ""
    """Whose it is, when the GM brings it."""

    def carry_out(self, session: Session) -> None:
        seat = session.seat_of(self.player) if session.seat is None else session.seat
        if session.seat is not None:
            if any(each.is_hero and each.seat == seat for each in session.stage.figures):
                raise IllegalAnswerError(
                    "You have a character here already. The GM can remove them."
                )
            if self.character.stats is not None:
                raise IllegalAnswerError("Only the GM's characters may simply state their stats.")
        hero = spawning.enter(
            session, _legal(session, self.character), "party", seat=seat, is_hero=True
        )
        session.events.append(HeroArrived(session.who(hero.name), hero.character.level))
        spawning.bring_followers(session, hero)


class Summon(Command, frozen=True, kw_only=True):
    """Puts figures on the stage. Give a `creature`, a `character`, or a `name` and `stats`."""

    do = "summon"
    creature: Id | None = None
    """A creature from a pack."""
    character: Character | None = None
    """A whole character."""
    name: Name | None = None
    """What to call it."""
    stats: dict[Stat, Positive] | None = None
    """All six stats, for a creature that is made up on the spot."""
    hp: Positive | None = None
    """Its most HP, in place of what its stats would give."""
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    """How many come."""
    side: Side = "enemy"
    """The side that they are on."""
    hidden: bool = False
    """Players do not know of them yet."""
    boss: bool = False
    """They are Bosses."""
    x: Coordinate | None = None
    """The column of the square to put them on or near."""
    y: Coordinate | None = None
    """That square's row."""

    def carry_out(self, session: Session) -> None:
        character = self._character(session)
        more: dict[str, Any] = {"is_boss": True} if self.boss else {}
        if self.x is not None and self.y is not None:
            grid_of(session, (self.x, self.y))
            more["at"] = self.x, self.y
        for _ in range(self.count):
            figure = spawning.enter(
                session, character, self.side, is_hidden=self.hidden, is_veiled=True, **more
            )
            session.events.append(Appeared(session.who(figure.name)))

    def _character(self, session: Session) -> Character:
        if self.creature:
            character = from_creature(find(session.library, "creatures", self.creature))
        elif self.character or (self.name and self.stats):
            character = _legal(
                session, self.character or Character(name=self.name or "", stats=self.stats)
            )
        else:
            raise IllegalAnswerError("Give a creature, a character, or a name with six stats.")
        if self.hp and character.stats:
            character = replace(character, adjustments={"hp": self.hp - character.stats["heart"]})
        return replace(character, name=self.name or character.name)


class Remove(Command, frozen=True, kw_only=True):
    """Takes a figure off the stage, with its followers."""

    do = "remove"
    who: Who

    def carry_out(self, session: Session) -> None:
        name = session.own(self.who).name
        for figure in session.stage.figures:
            if name in (figure.name, figure.owner):
                session.events.append(Departed(session.who(figure.name)))
                spawning.leave(session, figure.name)


class Direct(Command, frozen=True, kw_only=True):
    """Changes who knows of a figure, or who plays it. What is not given stays as it is."""

    do = "direct"
    who: Who | None = None
    """The figure. If none is named, all of the GM's own."""
    hidden: bool | None = None
    """Players do not know that it is there."""
    veiled: bool | None = None
    """Players do not see its numbers."""
    bot: bool | None = None
    """A bot takes its turns."""
    side: Side | None = None
    """The side that it is on."""
    player: Player | None = None
    """Who plays it: a player's name, or "GM"."""

    def carry_out(self, session: Session) -> None:
        gms = [each for each in session.stage.figures if not each.is_hero and not each.owner]
        for name in [session.own(self.who).name] if self.who else [each.name for each in gms]:
            self._direct(session, name)
            figure = session[name]
            if figure.seat is not None and (
                self.hidden or figure.is_kept_hidden or figure.is_veiled
            ):
                raise IllegalAnswerError(f"{name} is a player's, so cannot be hidden or veiled.")
            if self.hidden is not None and self.hidden != figure.is_kept_hidden:
                if self.hidden:
                    session.events.append(Departed(session.who(name)))
                figure = spawning.set_hidden(session, figure, self.hidden)
                session.events.append(Appeared(session.who(figure.name)))

    def _direct(self, session: Session, name: str) -> None:
        who = session.who(name)
        changes: dict[str, Any] = {}
        if self.veiled is not None:
            changes["is_veiled"] = self.veiled
            session.events.append(VeilSet(who, self.veiled))
        if self.bot is not None:
            changes["is_bot"] = self.bot
            session.events.append(BotSet(who, self.bot))
        if self.side:
            changes["side"] = self.side
            session.events.append(SideSet(who, self.side))
        if self.player is not None:
            seat = session.seat_of(self.player)
            changes |= {"seat": seat} | ({} if seat is None else {"is_veiled": False})
            session.events.append(PlayerSet(who, None if seat is None else session.players[seat]))
            for follower in (each for each in session.stage.figures if each.owner == name):
                session.change(follower.name, seat=seat)
        session.change(name, **changes)


class SetNumber(Command, frozen=True, kw_only=True):
    """Overrules one of a figure's numbers."""

    do = "set"
    who: Who
    number: Literal[Number, "max-hp", "max-fp", "coins", "xp", "turn-order"]
    """`hp` and `fp` are what is left of each. `turn-order` is the initiative that was rolled."""
    to: Annotated[int, Meta(ge=-99, le=99_999)]
    """The new value."""

    def carry_out(self, session: Session) -> None:
        figure, number = session.own(self.who), self.number
        sheet, character = session.sheet(figure), figure.character
        limits = {"hp": sheet["hp"], "fp": sheet["fp"], "coins": 99_999, "xp": 99_999}
        if not (0 if number in limits else -99) <= self.to <= limits.get(number, 500):
            raise IllegalAnswerError(f"That can be from 0 to {limits.get(number, 500):,}.")
        session.events.append(NumberSet(session.who(figure.name), number, self.to))
        if number == "hp":
            session.lose_hp(figure.name, figure.hp - self.to)
        elif number == "fp":
            session.change(figure.name, fp=self.to)
        elif number in ("coins", "xp"):
            session.change(figure.name, character=replace(character, **{number: self.to}))
        elif number == "turn-order":
            session.change(
                figure.name, initiative=(self.to, sheet["speed"]) if session.battle else ()
            )
        else:
            (key,) = (each for each in NUMBERS if each == number.removeprefix("max-"))
            unadjusted = replace(
                figure, character=replace(character, adjustments=character.adjustments | {key: 0})
            )
            by = self.to - session.number(unadjusted, key).total
            if abs(by) > LARGEST_ADJUSTMENT:
                raise IllegalAnswerError(
                    f"A number can be overruled by {LARGEST_ADJUSTMENT:,} at most. "
                    f"End some of {figure.name}'s effects first."
                )
            adjustments = {k: v for k, v in (character.adjustments | {key: by}).items() if v}
            session.change(figure.name, character=replace(character, adjustments=adjustments))


class ChangeHp(Command, frozen=True, kw_only=True):
    """Hurts or heals a figure."""

    do = "change-hp"
    who: Who
    amount: Small
    """Below 0 it is damage, which a power-up can absorb. Above 0 it is healing."""

    def carry_out(self, session: Session) -> None:
        name = session.own(self.who).name
        if self.amount < 0:
            session.events.append(Harmed(session.who(name), -self.amount))
            session.hurt(name, -self.amount)
        else:
            session.heal(name, self.amount)


class AddEffect(Command, frozen=True, kw_only=True):
    """Gives a figure a pack's `status`, or an effect made up on the spot, with a `name`."""

    do = "add-effect"
    who: Who
    status: Id | None = None
    """A status from a pack."""
    name: Name | None = None
    """What a made-up effect is called."""
    add: Small = 0
    """How much a made-up effect adds."""
    to: Number | None = None
    """The number that it is added to."""
    until: Duration | None = None
    """When it ends, if not at its usual time."""
    of: Who | None = None
    """Whose turn `until` means. The holder's, unless given."""

    def carry_out(self, session: Session) -> None:
        figure = session.own(self.who)
        if self.status:
            status: Status = find(session.library, "statuses", self.status)
        elif self.name:
            effects = (Effect(add=self.add, to=self.to),) if self.add and self.to else ()
            text = listing(f"{self.add:+} {label(effect.to or '')}." for effect in effects)
            status = Status(
                id=session.revision.effect_id(f"gm {self.name}"),
                name=self.name,
                text=text,
                effects=effects,
            )
        else:
            raise IllegalAnswerError("Choose an effect, or give your own a name.")
        anchor = session.find(self.of).name if self.of else figure.name
        session.give_status(figure.name, replace(status, until=self.until or status.until), anchor)


class EndEffect(Command, frozen=True, kw_only=True):
    """Ends an effect. A player can end only one that is optional, and only outside a fight."""

    do = "end-effect"
    is_the_gms = False
    who: Who
    status: Id
    """The effect to end."""

    def carry_out(self, session: Session) -> None:
        figure = session.own(self.who)
        known = [*session.library.statuses, *(each.status.id for each in figure.conditions)]
        wanted = find_id(self.status, known)
        held = [each.status for each in figure.conditions if each.status.id == wanted]
        if not held:
            raise IllegalAnswerError(f"{figure.name} has no effect {quote(self.status)}.")
        if session.seat is not None and (session.stage.battle or not held[0].optional):
            raise IllegalAnswerError(f"Only the GM can end {held[0].name} now.")
        session.end_conditions(figure.name, lambda condition: condition.status in held)
