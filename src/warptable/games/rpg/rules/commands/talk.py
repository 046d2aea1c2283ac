"""Chat, and the journal's handouts."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.lenient import ONE_LINE
from warptable.engine.names import matching
from warptable.engine.wording import quote
from warptable.games.rpg.rules.commands.base import Command, Player, Session
from warptable.games.rpg.rules.content.effects import Name
from warptable.games.rpg.rules.play.events.talk import HandoutShown, Message, Said, Speaker
from warptable.games.rpg.rules.state import Journal
from warptable.games.rpg.rules.story.format import MOST_HANDOUTS, Handout, LongText

MESSAGES_KEPT = 50


class Say(Command, frozen=True, kw_only=True):
    """Says something in the chat."""

    do = "say"
    is_the_gms = False
    reaches_the_table = True
    text: Annotated[str, Meta(min_length=1, max_length=500), ONE_LINE]
    """The message."""
    to: Player = ""
    """Makes it a whisper to this player, or to "GM"."""

    def carry_out(self, session: Session) -> None:
        to = _speaker(session, session.seat_of(self.to)) if self.to else None
        message = Message(_speaker(session, session.seat), self.text, to)
        session.update(chat=_latest((*session.campaign.chat, message)))
        session.events.append(Said(message))


def _speaker(session: Session, seat: int | None) -> Speaker:
    return Speaker() if seat is None else Speaker(session.players[seat], seat)


def _latest(chat: tuple[Message, ...]) -> tuple[Message, ...]:
    """Whispers are counted apart, so that they push nothing off the screen of anyone else."""
    audience = _audience(chat[-1])
    alike = [place for place, each in enumerate(chat) if _audience(each) == audience]
    return tuple(each for place, each in enumerate(chat) if place not in alike[:-MESSAGES_KEPT])


def _audience(message: Message) -> set[Speaker]:
    return {message.by, message.to} if message.to else set()


class WriteHandout(Command, frozen=True, kw_only=True):
    """Writes a new handout, or changes one."""

    do = "handout"
    reaches_the_table = True
    title: Name
    """Its title."""
    text: LongText
    """Its words, in Markdown."""
    was: Name | None = None
    """The title of the handout that this one replaces."""
    show: bool = False
    """Show it to the players at once."""

    def carry_out(self, session: Session) -> None:
        journal = session.campaign.journal
        old = _handout(journal, self.was).title if self.was else ""
        if matching(self.title, [each.title for each in journal.handouts if each.title != old]):
            raise IllegalAnswerError(f"There is a handout called {quote(self.title)} already.")
        handout = Handout(title=self.title, text=self.text)
        session.update(journal=with_handout(journal, handout, old or self.title))
        if self.show:
            ShowHandout(title=self.title).carry_out(session)


def with_handout(journal: Journal, handout: Handout, in_place_of: str) -> Journal:
    handouts = {each.title: each for each in journal.handouts} | {in_place_of: handout}
    if len(handouts) > MOST_HANDOUTS:
        raise IllegalAnswerError(f"There are {MOST_HANDOUTS} handouts already. Delete one first.")
    renamed = {in_place_of: handout.title}
    return Journal(
        handouts=tuple(handouts.values()),
        shared=tuple(renamed.get(title, title) for title in journal.shared),
        on_show=renamed.get(journal.on_show, journal.on_show),
    )


class ShowHandout(Command, frozen=True, kw_only=True):
    """Puts a handout on every screen. It then stays in players' journals."""

    do = "show-handout"
    reaches_the_table = True
    title: Name | None = None
    """The handout's title. With none, the one on show comes down."""

    def carry_out(self, session: Session) -> None:
        if not self.title:
            return put_handout_away(session)
        title = _handout(session.campaign.journal, self.title).title
        share_handout(session, title)
        return session.update(journal=replace(session.campaign.journal, on_show=title))


def share_handout(session: Session, title: str) -> None:
    journal = session.campaign.journal
    session.update(journal=replace(journal, shared=tuple(dict.fromkeys((*journal.shared, title)))))
    session.events.append(HandoutShown(title))


def put_handout_away(session: Session) -> None:
    session.update(journal=replace(session.campaign.journal, on_show=""))


class DeleteHandout(Command, frozen=True, kw_only=True):
    """Deletes a handout."""

    do = "delete-handout"
    reaches_the_table = True
    title: Name
    """The handout's title."""

    def carry_out(self, session: Session) -> None:
        journal = session.campaign.journal
        session.update(journal=without_handout(journal, _handout(journal, self.title).title))


def without_handout(journal: Journal, gone: str) -> Journal:
    return Journal(
        handouts=tuple(each for each in journal.handouts if each.title != gone),
        shared=tuple(title for title in journal.shared if title != gone),
        on_show="" if journal.on_show == gone else journal.on_show,
    )


def _handout(journal: Journal, title: str) -> Handout:
    handouts = {each.title: each for each in journal.handouts}
    for found in matching(title, handouts):
        return handouts[found]
    raise IllegalAnswerError(f"There is no handout called {quote(title)}.")
