"""Calling for checks, and what goes on a roll before it is made: rules 6 to 10."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from warptable.engine.capabilities.roster import MOST_SEATS
from warptable.engine.errors import IllegalAnswerError
from warptable.engine.wording import quote
from warptable.games.rpg.rules.commands.base import Command, Session, Who
from warptable.games.rpg.rules.content.effects import Count, Ids, Stat
from warptable.games.rpg.rules.play import attacks, checks
from warptable.games.rpg.rules.play.boosts import has_timed_hits
from warptable.games.rpg.rules.play.checks import Check, Rival
from warptable.games.rpg.rules.play.events.rolls import (
    CheckCalled,
    CheckCancelled,
    CheckOffered,
    ContestCalled,
    RollDescribed,
    TimedHitEarned,
    VoteCalled,
    VoteClosed,
)
from warptable.games.rpg.rules.play.stage import Attack, Boost, Vote

Words = Annotated[str, Meta(max_length=300)]
BY_VOTE = 3


def pending_roll(session: Session, who: str) -> Check | Attack:
    name = session.own(who).name
    for roll in session.campaign.rolls:
        if roll.who == name and not (isinstance(roll, Check) and roll.is_secret):
            return roll
    raise IllegalAnswerError(f"{name} has no roll to make.")


def spare_fp(session: Session, roll: Check | Attack) -> int:
    cost = attacks.unpack(session, roll)[1].fp if isinstance(roll, Attack) else 0
    return session[roll.who].fp - cost


def put_on(session: Session, roll: Check | Attack, boost: Boost) -> None:
    if isinstance(roll, Attack):
        session.change_battle(attack=replace(roll, boost=boost))
    else:
        waiting = session.campaign.checks
        session.update(checks=tuple(replace(c, boost=boost) if c == roll else c for c in waiting))


def _add(session: Session, check: Check) -> None:
    """It takes the place of their own offer, and keeps what they had put on that."""
    waiting = list(session.campaign.checks)
    for other in [
        each for each in waiting if each.who == check.who and each.is_secret == check.is_secret
    ]:
        if not other.is_offered:
            raise IllegalAnswerError(f"{check.who} has a check to roll already.")
        check = replace(check, about=check.about or other.about, boost=other.boost)
        waiting.remove(other)
    session.update(checks=(check, *waiting) if check.is_secret else (*waiting, check))


class CallCheck(Command, frozen=True, kw_only=True):
    """Calls for a check."""

    do = "check"
    who: Annotated[tuple[Who, ...], Meta(max_length=20)] = ()
    """The figures who roll. Every hero, if nobody is named."""
    stat: Stat
    """The stat that they roll with."""
    difficulty: Count
    """The total to reach."""
    about: Words = ""
    """What the check is for."""
    hide_difficulty: bool = False
    """Players see the roll and how it went, but not the difficulty."""
    secret: bool = False
    """Players see nothing of it."""

    def carry_out(self, session: Session) -> None:
        heroes = [each for each in session.stage.figures if each.is_hero and each.hp]
        figures = [session.own(who) for who in self.who] or heroes
        if not figures:
            raise IllegalAnswerError("There is nobody to roll it.")
        for figure in figures:
            check = Check(
                who=figure.name, stat=self.stat, about=self.about, difficulty=self.difficulty
            )
            is_secret = self.secret or figure.is_hidden
            _add(
                session, replace(check, is_secret=is_secret, hides_difficulty=self.hide_difficulty)
            )
        rollers = tuple(session.who(each.name) for each in figures if not each.is_hidden)
        if rollers and not self.secret:
            session.events.append(CheckCalled(rollers, self.stat))


class OfferCheck(Command, frozen=True, kw_only=True):
    """Offers a check, which waits for the GM to give it a difficulty."""

    do = "offer-check"
    is_the_gms = False
    who: Who
    stat: Stat
    """The stat to roll with."""
    about: Words = ""
    """What the figure is trying to do."""

    def carry_out(self, session: Session) -> None:
        name = session.standing(self.who).name
        _add(session, Check(who=name, stat=self.stat, about=self.about, is_offered=True))
        session.events.append(CheckOffered(session.who(name), self.stat, self.about))


class Contest(Command, frozen=True, kw_only=True):
    """Has two figures roll against each other."""

    do = "contest"
    who: Who
    stat: Stat
    """The stat that it rolls with."""
    against: Who
    """The other figure."""
    against_stat: Stat | None = None
    """The other figure's stat. The same one, unless given."""
    about: Words = ""
    """What the contest is for."""

    def carry_out(self, session: Session) -> None:
        one, other = session.find(self.who).name, session.find(self.against).name
        if one == other:
            raise IllegalAnswerError("A contest takes two.")
        for who, stat, rival in (
            (one, self.stat, other),
            (other, self.against_stat or self.stat, one),
        ):
            _add(session, Check(who=who, stat=stat, about=self.about, rival=Rival(name=rival)))
        session.events.append(ContestCalled(session.who(one), session.who(other)))


class Cancel(Command, frozen=True, kw_only=True):
    """Calls off a figure's roll. A player can call off only an attack or an offered check."""

    do = "cancel"
    is_the_gms = False
    who: Who

    def carry_out(self, session: Session) -> None:
        name, waiting = session.own(self.who).name, session.campaign.checks
        secret = [each for each in waiting if each.who == name and each.is_secret]
        roll = secret[0] if secret and session.seat is None else pending_roll(session, name)
        if isinstance(roll, Attack):
            return session.change_battle(attack=None)
        if session.seat is not None and not roll.is_offered:
            raise IllegalAnswerError("Only the GM can call off a check.")
        session.update(
            checks=tuple(c for c in waiting if c != roll and not checks.is_other_half(roll, c))
        )
        return session.events.append(CheckCancelled(session.who(name), roll.is_secret))


class StepUp(Command, frozen=True, kw_only=True):
    """Moves a figure's check to the front of the queue, so that it waits for nobody else."""

    do = "step-up"
    is_the_gms = False
    who: Who

    def carry_out(self, session: Session) -> None:
        roll, waiting = pending_roll(session, self.who), session.campaign.checks
        session.update(
            checks=tuple(sorted(waiting, key=lambda each: (not each.is_secret, each != roll)))
        )


class Prepare(Command, frozen=True, kw_only=True):
    """Adds to a roll before it is made. What is not given stays as it is."""

    do = "prepare"
    is_the_gms = False
    who: Who
    fp: Count | None = None
    """How many FP to spend on it."""
    toggle: Ids = ()
    """Bonuses for the situation to claim, or to give up if they are claimed already."""
    description: Words | None = None
    """The player's description of what they do."""

    def carry_out(self, session: Session) -> None:
        roll = pending_roll(session, self.who)
        boost = roll.boost
        if self.fp is not None:
            if self.fp > (spare := spare_fp(session, roll)):
                raise IllegalAnswerError(f"{roll.who} has {spare} FP to spare.")
            boost = replace(boost, fp=self.fp)
        for tag in self.toggle:
            if tag not in session.library.tags or session.library.tags[tag].kind != "situation":
                raise IllegalAnswerError(f"{quote(tag)} is not a bonus that can be claimed.")
            boost = replace(boost, tags=tuple(sorted({*boost.tags} ^ {tag})))
        if self.description:
            boost = replace(boost, description=self.description)
            session.events.append(RollDescribed(session.who(roll.who), self.description))
        put_on(session, roll, boost)


class TimedHit(Command, frozen=True, kw_only=True):
    """Awards a Timed Hit to a roll that is waiting."""

    do = "timed-hit"
    who: Who
    bonus: Annotated[int, Meta(ge=0, le=BY_VOTE)]
    """The GM awards up to 2. A 3 is put to the other players' vote."""
    absent: Annotated[tuple[Who, ...], Meta(max_length=MOST_SEATS)] = ()
    """Players who have no vote, such as those whose seats nobody has taken."""

    def carry_out(self, session: Session) -> None:
        roll = pending_roll(session, self.who)
        roller = session[roll.who]
        if not has_timed_hits(roller):
            raise IllegalAnswerError("Only player characters and Bosses have Timed Hits.")
        if self.bonus < BY_VOTE:
            put_on(session, roll, replace(roll.boost, timed=self.bonus, vote=None))
            return session.events.append(TimedHitEarned(session.who(roll.who), self.bonus))
        seats = {each.seat for each in session.stage.figures if each.is_hero}
        seats -= {roller.seat, *session.campaign.attendance.away}
        seats -= {session.seat_of(player) for player in self.absent}
        session.events.append(VoteCalled(session.who(roll.who), BY_VOTE))
        return _count(session, roll, Vote(waiting=tuple(sorted(s for s in seats if s is not None))))


class CastVote(Command, frozen=True, kw_only=True):
    """Votes on a Timed Hit. From the GM it closes the vote, without those who have not voted."""

    do = "vote"
    is_the_gms = False
    who: Who
    """The figure whose roll it is."""
    aye: bool = True
    """Whether the vote is in favour."""

    def carry_out(self, session: Session) -> None:
        seat, session.seat = session.seat, None
        roll = pending_roll(session, session.find(self.who).name)
        vote = roll.boost.vote
        if vote is None or (seat is not None and seat not in vote.waiting):
            raise IllegalAnswerError("There is no vote waiting for you.")
        if seat is None:
            # A lone "no" is forgiven only if someone said yes.
            noes = vote.noes if vote.ayes else 2 * vote.noes
            return _count(session, roll, replace(vote, waiting=(), noes=noes))
        waiting = tuple(each for each in vote.waiting if each != seat)
        ayes, noes = vote.ayes + self.aye, vote.noes + (not self.aye)
        return _count(session, roll, Vote(waiting=waiting, ayes=ayes, noes=noes))


def leave_votes(session: Session, seat: int) -> None:
    """Rule 27: no vote waits for someone who has left."""
    for roll in session.campaign.rolls:
        if (vote := roll.boost.vote) and seat in vote.waiting:
            _count(
                session, roll, replace(vote, waiting=tuple(s for s in vote.waiting if s != seat))
            )


def _count(session: Session, roll: Check | Attack, vote: Vote) -> None:
    """Rule 10: all but at most one. While it is open, and if it fails, the roll has one less."""
    doubters = vote.noes + len(vote.waiting)
    forgiven = 0 if session.revision.needs_an_aye and not vote.ayes else 1
    has_passed = doubters <= forgiven
    has_failed = vote.noes > 1 or not (has_passed or vote.waiting)
    is_open = not has_passed and not has_failed
    timed = BY_VOTE if has_passed else BY_VOTE - 1
    put_on(session, roll, replace(roll.boost, timed=timed, vote=vote if is_open else None))
    if not is_open:
        session.events.append(VoteClosed(session.who(roll.who), has_passed, timed))
