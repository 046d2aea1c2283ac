"""A bot that runs anyone in a fight."""

from random import Random

from warptable.engine.position import Position
from warptable.engine.prompts import Answer, Prompt
from warptable.games.rpg.rules.game import Rpg
from warptable.games.rpg.rules.play.stalemates import is_a_stalemate
from warptable.games.rpg.rules.play.tactics import tactician
from warptable.games.rpg.rules.state import Campaign
from warptable.games.rpg.rules.story.format import ABSTAIN
from warptable.kit.bots import Bots


def _in_a_campaign(game: Rpg, campaign: Campaign, prompt: Prompt, random: Random) -> Answer:
    if prompt.topic == "turn":
        return tactician(game.fight(campaign), campaign.stage, prompt, random)
    return ABSTAIN if prompt.topic == "vote" else prompt.options[0]


class RpgBots(Bots):
    are_opponents = False

    def to_play(self, position: Position, seat_bot: str | None, autoplay: bool) -> str | None:
        """It runs the figures that the GM gives it, and rolls and fights for a seat that it minds.

        It stops at a stalemate if nobody else would, and leaves the turn to a person.
        """
        game, campaign = position.game, position.state
        assert isinstance(game, Rpg)
        if campaign.check or campaign.progress.is_run_by_table:
            return seat_bot
        figure = campaign.asked
        if not figure or not (figure.is_bot or seat_bot):
            return None
        is_unwatched = seat_bot or all(each.is_bot for each in campaign.stage.present if each.hp)
        return None if is_unwatched and is_a_stalemate(game.session(campaign)) else "tactician"


BOTS = RpgBots({"tactician": _in_a_campaign})
