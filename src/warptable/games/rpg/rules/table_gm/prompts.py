"""What the table asks next. It needs nothing that is secret, so every viewer has the prompt."""

from msgspec.structs import replace

from warptable.engine.prompts import DIE, Prompt
from warptable.games.rpg.rules.play.fight import Fight
from warptable.games.rpg.rules.play.stage import Figure
from warptable.games.rpg.rules.play.tactics import tactician
from warptable.games.rpg.rules.state import Campaign
from warptable.games.rpg.rules.story.format import ABSTAIN

TIMINGS = {"steady": 1, "miss": 0, "good": 1, "perfect": 2}
"""Rule 32. Steady is for those who would rather not time a tap."""
FLOURISH, NO_CLASS = "flourish", "no-class"
AFTER_A_WIN, AFTER_A_LOSS = ("pose", "look-modest"), ("groan", "play-dead")
"""These change nothing. Asking keeps the last blow on the screen until someone has seen it."""
ROLLED_UNASKED = ("table-check", "table-attack", "tie")


def prompt(fight: Fight, campaign: Campaign, present: list[int]) -> Prompt | None:
    progress = campaign.progress
    if progress.ending:
        return None
    if campaign.asked:
        return _in_action(fight, campaign, campaign.asked)
    if campaign.stage.battle:
        return _after_a_fight(fight, campaign, present)
    if progress.tied:
        return fight.ask("chance", "tie", None, progress.tied)
    if growth := progress.growth:
        return fight.ask("choice", "level", campaign.stage.named[growth.who].seat, growth.options)
    if progress.ready_heroes:
        names = tuple(hero.name for hero in progress.ready_heroes)
        return fight.ask("choice", "hero", without_a_hero(present, campaign)[0], names)
    options = (*(offer.text for offer in progress.offers), ABSTAIN)
    return fight.ask("choice", "vote", yet_to_vote(present, campaign)[0], options)


def _in_action(fight: Fight, campaign: Campaign, figure: Figure) -> Prompt:
    seat = player_of(campaign, figure)
    if campaign.rolls:
        if is_timing(campaign):
            more = () if figure.name in campaign.progress.flourished else (FLOURISH,)
            return fight.ask("choice", "timing", seat, (*TIMINGS, *more))
        return fight.ask("chance", "table-check" if campaign.check else "table-attack", seat, DIE)
    asked = fight.prompt(campaign.stage)
    assert asked
    if seat is not None:
        return asked
    if asked.topic == "turn":
        # A table answers a lone option itself. Any legal answer replays, so tactics can improve.
        asked = replace(asked, options=(tactician(fight, campaign.stage, asked, None),))
    return replace(asked, seat=None, player=None, is_for_the_host=False)


def _after_a_fight(fight: Fight, campaign: Campaign, present: list[int]) -> Prompt:
    """It goes to whoever struck last, if they are a player."""
    stage = campaign.stage
    last = stage.battle and stage.named.get(stage.battle.turn or "")
    seat = last.seat if last and last.seat in present else (voters(present, campaign) or present)[0]
    options = AFTER_A_WIN if "party" in stage.sides_standing else AFTER_A_LOSS
    return fight.ask("choice", "aftermath", seat, options)


def is_timing(campaign: Campaign) -> bool:
    roll = next(iter(campaign.rolls), None)
    if roll is None or roll.boost.is_timed:
        return False
    return player_of(campaign, campaign.stage.named[roll.who]) is not None


def player_of(campaign: Campaign, figure: Figure) -> int | None:
    """The table plays the creatures, and the heroes of anyone who is away."""
    return None if figure.seat in campaign.attendance.away else figure.seat


def without_a_hero(present: list[int], campaign: Campaign) -> list[int]:
    seated = {hero.seat for hero in campaign.heroes}
    return [seat for seat in present if seat not in seated]


def voters(present: list[int], campaign: Campaign) -> list[int]:
    """Rule 31: no vote waits for a latecomer who is still choosing a hero."""
    return [seat for seat in present if seat not in without_a_hero(present, campaign)]


def yet_to_vote(present: list[int], campaign: Campaign) -> list[int]:
    voted = {ballot.seat for ballot in campaign.progress.ballots}
    return [seat for seat in voters(present, campaign) if seat not in voted]
