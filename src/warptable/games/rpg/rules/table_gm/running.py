"""What the table does with an answer, and then unasked."""

from collections import Counter

from msgspec.structs import replace

from warptable.engine.prompts import Answer, Prompt
from warptable.games.rpg.rules.commands import dispatch, rolls
from warptable.games.rpg.rules.commands.adventures import go_to, those_for
from warptable.games.rpg.rules.commands.base import Session
from warptable.games.rpg.rules.commands.fights import EndFight, StartFight
from warptable.games.rpg.rules.commands.plot import (
    cast_ballot,
    follow,
    open_choices,
    scene_now,
    stop_running,
)
from warptable.games.rpg.rules.content.effects import label
from warptable.games.rpg.rules.play import attacks, checks, spawning, turns
from warptable.games.rpg.rules.play.boosts import has_timed_hits
from warptable.games.rpg.rules.play.checks import Check
from warptable.games.rpg.rules.play.events.cast import Appeared
from warptable.games.rpg.rules.play.events.plot import ChoiceMade, FightSettled, StoryEnded
from warptable.games.rpg.rules.play.events.rolls import Checked, TimedHitEarned
from warptable.games.rpg.rules.play.stage import Attack, Boost
from warptable.games.rpg.rules.play.stalemates import is_a_stalemate
from warptable.games.rpg.rules.progress import Ending, Offer
from warptable.games.rpg.rules.state import Campaign
from warptable.games.rpg.rules.story.format import ABSTAIN, Choice, When
from warptable.games.rpg.rules.table_gm import heroes
from warptable.games.rpg.rules.table_gm.prompts import (
    FLOURISH,
    TIMINGS,
    is_timing,
    voters,
    yet_to_vote,
)

LAST_ROUND, ROUND_OF_THE_AMBUSH, MOST_CHOICES_MADE = 12, 2, 500
UNFINISHED = "unfinished"


def is_in_play(campaign: Campaign) -> bool:
    """Is the answer a die or a turn, which goes by the same rules as under a GM?"""
    return campaign.asked is not None and not is_timing(campaign)


def take(session: Session, prompt: Prompt | None, answer: Answer) -> None:
    """Act on an answer to one of the table's own prompts."""
    assert prompt
    seat, growth = prompt.seat, session.progress.growth
    if prompt.topic == "timing":
        _time(session, answer)
    elif prompt.topic == "tie":
        _begin(session, answer, is_by_lot=True)
    elif prompt.topic == "aftermath":
        _end_the_fight(session, reaction=answer)
    elif growth:
        heroes.grow(session, growth, answer)
    else:
        assert seat is not None
        (heroes.take_hero if prompt.topic == "hero" else cast_ballot)(session, seat, answer)


def carry_on(session: Session) -> None:
    """Go on until somebody must be asked something. A viewer's copy has no story to go on with."""
    if rolled := [e.roll.total for e in session.events if isinstance(e, Checked) and e.roll]:
        session.advance(needed=session.progress.needed - sum(rolled))
    while session.progress.is_run_by_table and _move_on(session):
        dispatch.tidy(session)


def _move_on(session: Session) -> bool:
    progress, campaign = session.progress, session.campaign
    if progress.ending or not campaign.story:
        return False
    if campaign.stage.battle:
        return _run_the_fight(session)
    if campaign.check:
        return False
    if progress.trying:
        _settle(session, has_succeeded=progress.needed <= 0)
        return True
    scene, choices = scene_now(session), open_choices(session)
    session.advance(ready_heroes=tuple(heroes.ready_heroes(session).values()), offers=())
    if session.progress.ready_heroes and not (scene and voters(session.present, campaign)):
        session.advance(tied=(), ballots=(), growth=None)
        return False
    if not scene:
        go_to(session, campaign.story.scenes[0])
        return True
    if scene.ending or not choices or len(progress.taken) >= MOST_CHOICES_MADE:
        reached = scene.id if scene.ending else UNFINISHED
        _end(session, Ending(id=reached, is_good=scene.ending == "good"))
        return False
    session.advance(growth=heroes.growth_due(session))
    return not session.progress.growth and _count_the_votes(session, choices)


def _end(session: Session, ending: Ending) -> None:
    """A campaign that has a GM goes on afterwards."""
    session.events.append(StoryEnded(ending.id, session.campaign.scene.title, ending.is_good))
    if session.options.gm == "host":
        return stop_running(session)
    return session.advance(ending=ending, ballots=(), tied=(), growth=None, ready_heroes=())


def _count_the_votes(session: Session, choices: list[Choice]) -> bool:
    """Rule 31. It is over as soon as those who have yet to vote could not change it."""
    texts = [choice.text for choice in choices]
    ballots = tuple(
        each
        for each in session.progress.ballots
        if each.seat in voters(session.present, session.campaign)
        and each.choice in (*texts, ABSTAIN)
    )
    offers = tuple(_offer(session, each) for each in choices)
    session.advance(offers=offers, ballots=ballots, tied=())
    votes = Counter(each.choice for each in ballots)
    waiting = yet_to_vote(session.present, session.campaign)
    most, second, *_ = sorted((*(votes[text] for text in texts), 0), reverse=True)
    leaders = tuple(text for text in texts if votes[text] == most)
    if waiting and most <= second + len(waiting):
        return False
    if len(leaders) > 1:
        session.advance(tied=leaders)
        return False
    _begin(session, leaders[0], is_by_lot=False)
    return True


def _offer(session: Session, choice: Choice) -> Offer:
    rollers, fitting = _checks(session, choice), those_for(session, choice.when) or []
    note = "A fight" if choice.fight else ""
    if choice.check and rollers:
        odds = checks.chance(session, replace(rollers[0], boost=Boost(timed=TIMINGS["steady"])))
        who = "the party’s average" if len(rollers) > 1 else f"{rollers[0].who}, {odds:.0%}"
        note = f"{label(choice.check.stat)} {choice.check.difficulty}: {who}"
    elif fitting and replace(choice.when, flags=(), unless=()) != When():
        note = f"Thanks to {fitting[0].name}"
    return Offer(text=choice.text, note=note)


def _checks(session: Session, choice: Choice) -> list[Check]:
    """Rule 33: of equals, a different hero steps up each time."""
    if not (wanted := choice.check):
        return []
    able = session.campaign.heroes if wanted.everyone else those_for(session, choice.when) or []
    every = [
        Check(who=hero.name, stat=wanted.stat, about=choice.text, difficulty=wanted.difficulty)
        for hero in able
    ]
    if wanted.everyone or not every:
        return every
    best = max(checks.bonus(session, each).total for each in every)
    equals = [each for each in every if checks.bonus(session, each).total == best]
    return [equals[len(session.progress.taken) % len(equals)]]


def _begin(session: Session, text: str, *, is_by_lot: bool) -> None:
    choice = next(each for each in open_choices(session) if each.text == text)
    called = _checks(session, choice)
    session.events.append(ChoiceMade(text, is_by_lot))
    needed = sum(each.difficulty or 0 for each in called)
    session.advance(trying=text, needed=needed, offers=(), ballots=(), tied=())
    session.update(checks=tuple(called))
    if choice.fight and turns.is_decided(session.stage):
        _spring_the_ambush(session)
    if choice.fight and not turns.is_decided(session.stage):
        StartFight().carry_out(session)


def _settle(session: Session, *, has_succeeded: bool) -> None:
    scene, text = scene_now(session), session.progress.trying
    assert scene
    session.advance(trying="", needed=0)
    choice = next(each for each in scene.choices if each.text == text)
    follow(session, choice, has_succeeded=has_succeeded)


def _run_the_fight(session: Session) -> bool:
    """Rule 34."""
    battle, is_decided = session.battle, turns.is_decided(session.stage)
    is_lost = "party" not in session.stage.sides_standing
    is_time = not is_lost and (is_decided or battle.round >= ROUND_OF_THE_AMBUSH)
    if is_time and not battle.attack and _spring_the_ambush(session):
        return True
    if is_decided:
        return False
    if battle.round > LAST_ROUND or is_a_stalemate(session):
        _end_the_fight(session)
        return True
    _skip_needless_timing(session, battle.attack)
    return False


def _end_the_fight(session: Session, reaction: str = "") -> None:
    is_a_stand_off = not turns.is_decided(session.stage)
    is_won = not is_a_stand_off and "party" in session.stage.sides_standing
    scene = session.campaign.bookmark.scene
    session.events.append(FightSettled(scene, is_won, is_a_stand_off, reaction))
    EndFight().carry_out(session)
    _settle(session, has_succeeded=is_won)


def _spring_the_ambush(session: Session) -> bool:
    hidden = [each for each in session.stage.figures if each.is_hidden]
    for figure in hidden:
        shown = spawning.set_hidden(session, figure, is_hidden=False)
        session.events.append(Appeared(session.who(shown.name)))
    return bool(hidden)


def _skip_needless_timing(session: Session, attack: Attack | None) -> None:
    """Rule 32: nobody is asked for a Timed Hit that could change nothing."""
    if not attack or attack.boost.is_timed:
        return
    user, action, targets = attacks.unpack(session, attack)
    can_miss = any(attacks.forecast(session, user, action, each).chance < 1 for each in targets)
    lacks_fp = user.fp - action.fp < session.sheet(user)["fp"]
    if not (has_timed_hits(user) and (can_miss or lacks_fp)):
        rolls.put_on(session, attack, replace(attack.boost, is_timed=True))


def _time(session: Session, timing: str) -> None:
    """Rule 32."""
    roll = session.campaign.rolls[0]
    if timing == FLOURISH:
        session.advance(flourished=(*session.progress.flourished, roll.who))
        return rolls.put_on(session, roll, replace(roll.boost, timed=1))
    bonus = roll.boost.timed + TIMINGS[timing]
    rolls.put_on(session, roll, replace(roll.boost, timed=bonus, is_timed=True))
    return session.events.extend([TimedHitEarned(session.who(roll.who), bonus)] * bool(bonus))
