"""The line that says who must do what, and the hint below it."""

from typing import NamedTuple

from warptable.engine.prompts import Prompt
from warptable.engine.wording import listing
from warptable.games.rpg.rules.characters.legality import POINTS_A_LEVEL
from warptable.games.rpg.rules.commands.base import Session
from warptable.games.rpg.rules.content.effects import label
from warptable.games.rpg.rules.state import Campaign
from warptable.games.rpg.rules.table_gm.prompts import yet_to_vote

TASKS = {"turn": "take a turn", "initiative": "roll initiative", "dice-off": "roll off the tie"}


class Headline(NamedTuple):
    asked: str
    task: str
    hint: str = ""


def headline(session: Session, prompt: Prompt, *, is_gm: bool) -> Headline:
    campaign = session.campaign
    if prompt.topic == "next":
        return _between_rolls(campaign, is_gm=is_gm)
    if not (figure := campaign.asked):
        return _between_scenes(session, prompt)
    asked = "GM" if prompt.topic == "secret-check" else figure.name
    return Headline(asked, _task(campaign, prompt), _hint(campaign, prompt))


def _between_rolls(campaign: Campaign, *, is_gm: bool) -> Headline:
    if not campaign.stage.battle:
        hint = _vote_on_a_bonus(campaign)
        return Headline(
            *(("GM", "what next?") if is_gm else ("The party", "what do you do?")), hint
        )
    victor = "The party" if "party" in campaign.stage.sides_standing else "The enemy"
    hint = f"{victor} has won the fight."
    return Headline("GM", "what next?", hint) if is_gm else Headline(victor, "victory!", hint)


def _between_scenes(session: Session, prompt: Prompt) -> Headline:
    """With no GM."""
    progress = session.progress
    if prompt.topic == "tie":
        return Headline("The dice", "break the tie")
    if prompt.topic == "aftermath":
        result = "victory!" if "party" in session.stage.sides_standing else "beaten!"
        return Headline(
            "The party", result, f"Over to {prompt.player}." if session.present[1:] else ""
        )
    if prompt.topic == "hero":
        return Headline(prompt.player or "", "choose a hero", "The table is the game master.")
    if growth := progress.growth:
        point = len(growth.raises) + 1
        step = f"Point {point} of {POINTS_A_LEVEL}." if point <= POINTS_A_LEVEL else ""
        return Headline(growth.who, "go up a level!", step)
    if len(session.present) == 1:
        return Headline(prompt.player or "", "what do you do?")
    waiting = (session.players[seat] for seat in yet_to_vote(session.present, session.campaign))
    return Headline("The party", "vote", f"Yet to vote: {listing(waiting)}.")


def _task(campaign: Campaign, prompt: Prompt) -> str:
    battle = campaign.stage.battle
    if prompt.topic == "timing":
        return "go for a Timed Hit"
    if check := campaign.check:
        for_whom = f" in secret for {check.who}" if check.is_secret else ""
        return f"roll {label(check.stat)}{for_whom}"
    if prompt.topic in TASKS or not (battle and battle.attack):
        return TASKS.get(prompt.topic, "what next?")
    return f"roll to hit {battle.attack.target}".strip()


def _hint(campaign: Campaign, prompt: Prompt) -> str:
    battle = campaign.stage.battle
    if vote := _vote_on_a_bonus(campaign):
        return vote
    if check := campaign.check:
        needed = campaign.progress.needed
        is_shared = campaign.progress.trying and (campaign.checks[1:] or needed != check.difficulty)
        return (
            f"{check.about}. The party needs {max(needed, 0)} more." if is_shared else check.about
        )
    if not battle or prompt.topic != "turn":
        return ""
    moves = campaign.stage.grid and not battle.has_moved
    left = ["an action"] * (not battle.has_acted) + ["a move"] * bool(moves)
    return f"Round {battle.round}. {f'{listing(left).capitalize()} left.' if left else ''}"


def _vote_on_a_bonus(campaign: Campaign) -> str:
    for roll in campaign.rolls:
        if vote := roll.boost.vote:
            return f"+3 for {roll.who}? {vote.ayes} for, {vote.noes} against so far."
    return ""
