"""Following an adventure's plot, and who runs it: rules 31 to 34."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.names import matching
from warptable.engine.wording import quote, span
from warptable.games.rpg.rules.characters.changes import MOST_XP, Equip, why_not, with_goods
from warptable.games.rpg.rules.characters.character import MOST_SORTS_OF_ITEM
from warptable.games.rpg.rules.characters.inventory import MOST_COINS, MOST_OF_AN_ITEM, load
from warptable.games.rpg.rules.commands.adventures import go_to, must_be_runnable, those_for
from warptable.games.rpg.rules.commands.base import Command, Player, Session
from warptable.games.rpg.rules.commands.sheets import change_sheet
from warptable.games.rpg.rules.commands.talk import put_handout_away, share_handout
from warptable.games.rpg.rules.play.events.health import Harmed
from warptable.games.rpg.rules.play.events.plot import BallotCast, Rested, RunnerChanged, Told
from warptable.games.rpg.rules.play.events.sheets import Goods, Granted, XpAwarded
from warptable.games.rpg.rules.play.stage import Figure
from warptable.games.rpg.rules.progress import WITH_NO_GM, Ballot, Progress, Result
from warptable.games.rpg.rules.story import plot
from warptable.games.rpg.rules.story.format import ABSTAIN, Choice, Outcome, StoryScene

Words = Annotated[str, Meta(min_length=1, max_length=120)]


def scene_now(session: Session) -> StoryScene | None:
    campaign = session.campaign
    return (
        plot.with_a_plot(campaign.story).scene(campaign.bookmark.scene) if campaign.story else None
    )


def open_choices(session: Session) -> list[Choice]:
    if not (scene := scene_now(session)):
        return []
    taken = session.progress.taken
    return [
        choice
        for choice in scene.choices
        if those_for(session, choice.when) is not None
        and not (choice.can_stay and (scene.id, choice.text) in taken)
    ]


def follow(session: Session, choice: Choice, *, has_succeeded: bool) -> None:
    """What it gives, it gives only the first time."""
    outcome, progress = choice.outcomes[0 if has_succeeded else -1], session.progress
    story, made = session.campaign.story, (session.campaign.bookmark.scene, choice.text)
    assert story
    if made in progress.taken:
        outcome = replace(outcome, xp=0, item=None, coins=min(outcome.coins, 0))
    flags = {*progress.flags, *outcome.set} - {*outcome.clear}
    session.advance(flags=tuple(sorted(flags)), taken=(*progress.taken, made))
    session.events += [Told(outcome.text)] * bool(outcome.text)
    _hand_out(session, outcome, those_for(session, replace(choice.when, flags=(), unless=())) or [])
    _heal_or_hurt(session, outcome)
    titles = [each.title for each in session.campaign.journal.handouts]
    for title in matching(outcome.handout or "", titles):
        share_handout(session, title)
    if scene := plot.scene_meant(plot.with_a_plot(story), outcome.to):
        go_to(session, scene)
    result = Result(choice=choice.text, text=outcome.text, where=session.campaign.scene.title)
    if choice.fight:
        result = replace(result, verdict="victory" if has_succeeded else "defeat")
    elif choice.check:
        result = replace(result, verdict="success" if has_succeeded else "failure")
    session.advance(result=result)


def _hand_out(session: Session, outcome: Outcome, involved: list[Figure]) -> None:
    """Rule 33. What a story gives is carried even with no slot free, so that no key is lost."""
    for hero in session.campaign.heroes:
        if xp := min(outcome.xp, MOST_XP - hero.character.xp):
            session.change(hero.name, character=replace(hero.character, xp=hero.character.xp + xp))
            session.events.append(XpAwarded(session.who(hero.name), xp))
        if outcome.coins > 0:
            _grant(session, hero.name, None, min(outcome.coins, MOST_COINS - hero.character.coins))
    if outcome.coins < 0 and involved:
        payer = max(involved, key=lambda hero: hero.character.coins)
        _grant(session, payer.name, None, max(outcome.coins, -payer.character.coins))
    holders = (hero for hero in session.campaign.heroes if hero.character.count(outcome.take or ""))
    if holder := next(holders, None):
        _grant(session, holder.name, outcome.take, -1)
    item = outcome.item
    if (
        item
        and item in session.library.items
        and (takers := [h for h in involved if _could_hold(h, item)])
    ):
        taker = max(takers, key=lambda hero: _room(session, hero)).name
        _grant(session, taker, item, 1)
        _equip_if_bare(session, session[taker], item)


def _equip_if_bare(session: Session, hero: Figure, item: str) -> None:
    items, equipping = session.library.items, Equip(item=item)
    worn = {items[s.id].equip for s in hero.character.items if s.equipped and s.id in items}
    if items[item].equip not in worn and not why_not(session.library, hero.character, equipping):
        change_sheet(session, hero.name, equipping)


def _could_hold(hero: Figure, item: str) -> bool:
    character = hero.character
    return len(character.items) < MOST_SORTS_OF_ITEM and character.count(item) < MOST_OF_AN_ITEM


def _room(session: Session, hero: Figure) -> int:
    return session.sheet(hero)["slots"] - load(session.library, hero.character).total


def _grant(session: Session, name: str, item: str | None, count: int) -> None:
    if count:
        library = session.library
        session.change(name, character=with_goods(library, session[name].character, item, count))
        goods = Goods.of(library, item, abs(count))
        session.events.append(Granted(session.who(name), goods, is_taken=count < 0))


def _heal_or_hurt(session: Session, outcome: Outcome) -> None:
    if outcome.rest:
        session.events.append(Rested())
        for each in (figure for figure in session.stage.figures if figure.side == "party"):
            session.end_conditions(each.name, lambda condition: condition.status.harmful)
            sheet = session.sheet(session[each.name]).lasting
            session.change(each.name, hp=sheet["hp"], fp=sheet["fp"], used_today=())
    for hero in session.campaign.heroes:
        if (loss := min(-outcome.hp, hero.hp - 1)) > 0:
            session.events.append(Harmed(session.who(hero.name), loss))
            session.lose_hp(hero.name, loss)
        session.heal(hero.name, outcome.hp)


class Follow(Command, frozen=True, kw_only=True):
    """Says which of the scene's choices the party made, and gives what comes of it."""

    do = "follow"
    choice: Words
    """The choice's text."""
    failed: bool = False
    """The party failed its check, or lost its fight."""

    def carry_out(self, session: Session) -> None:
        scene = scene_now(session)
        choices = {each.text: each for each in scene.choices} if scene else {}
        if session.stage.battle:
            raise IllegalAnswerError("End the fight first.")
        for found in matching(self.choice, choices):
            return follow(session, choices[found], has_succeeded=not self.failed)
        raise IllegalAnswerError(f"This scene has no choice {quote(self.choice)}.")


class Pick(Command, frozen=True, kw_only=True):
    """Votes on what the party does next, without waiting to be asked (rule 31)."""

    do = "pick"
    is_the_gms = False
    choice: Words
    """The choice's text."""
    players: Annotated[tuple[Player, ...], Meta(max_length=16)] = ()
    """From the host: the players who are voting for it."""

    def carry_out(self, session: Session) -> None:
        offered = [each.text for each in session.progress.offers]
        if not offered or session.progress.tied or self.choice not in (ABSTAIN, *offered):
            raise IllegalAnswerError("That is not being voted on now.")
        named = [session.seat] if session.seat is not None else map(session.seat_of, self.players)
        seated = {hero.seat for hero in session.campaign.heroes}.intersection(session.present)
        if not (seats := [seat for seat in named if seat in seated]):
            raise IllegalAnswerError("Say which players are voting.")
        for seat in seats:
            assert seat is not None
            cast_ballot(session, seat, self.choice)


def cast_ballot(session: Session, seat: int, choice: str) -> None:
    others = (each for each in session.progress.ballots if each.seat != seat)
    session.advance(ballots=(*others, Ballot(seat=seat, choice=choice)))
    if len(session.present) > 1:
        session.events.append(BallotCast(session.players[seat], seat, choice))


class HandBack(Command, frozen=True, kw_only=True):
    """Has the table run the adventure, from the GM's place in it."""

    do = "hand-back"

    def carry_out(self, session: Session) -> None:
        story = session.campaign.story
        _must_be_between_scenes(session)
        must_be_runnable(session)
        if not story or len(session.present) not in WITH_NO_GM:
            raise IllegalAnswerError(f"The table is the GM for {span(WITH_NO_GM)} players.")
        session.advance(is_run_by_table=True, ending=None)
        session.update(ideas=(), checks=())
        put_handout_away(session)
        session.events.append(RunnerChanged(is_the_table=True))
        go_to(session, scene_now(session) or story.scenes[0])


class TakeOver(Command, frozen=True, kw_only=True):
    """Makes the host the GM, in place of the table."""

    do = "take-over"

    def carry_out(self, session: Session) -> None:
        _must_be_between_scenes(session)
        if not session.progress.is_run_by_table:
            raise IllegalAnswerError("You are the GM already.")
        stop_running(session)


def stop_running(session: Session) -> None:
    """Whatever was being decided is now the GM's to decide."""
    now = session.progress
    session.update(progress=Progress(flags=now.flags, taken=now.taken, result=now.result))
    session.events.append(RunnerChanged(is_the_table=False))


def _must_be_between_scenes(session: Session) -> None:
    if session.stage.battle or session.campaign.check:
        raise IllegalAnswerError("Finish the fight and any checks first.")
