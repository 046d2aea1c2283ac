"""Tips for a player's first turns.

Each is read from where that player stands, so a latecomer is coached too, and undo brings one back.
"""

from warptable.engine.prompts import Prompt
from warptable.games.kong.rules.board import START, TOP, Route
from warptable.games.kong.rules.game import Kong
from warptable.games.kong.rules.state import Site
from warptable.games.kong.screens import routes
from warptable.games.kong.screens.places import girder_of

FIRST_GIRDERS = 2
FIRST_CARDS = 3


def tip(game: Kong, site: Site, prompt: Prompt) -> str:
    """What the player who is asked should know just now, if anything."""
    assert prompt.seat is not None
    climber = site.climbers[prompt.seat]
    has_scored = any(climber.pile)
    match prompt.topic:
        case "order":
            return "The highest score wins. Reaching the top only ends the game."
        case "white":
            return _before_rolling(game, site, prompt.seat)
        case "route" if prompt.options[0][-1] == TOP:
            return _before_finishing(game, site, prompt.options[0])
        case "route" if not has_scored and girder_of(climber.space) <= FIRST_GIRDERS:
            return "Pick a route. Barrels let you score your cards, and red dots give you more."
        case "card" if not has_scored:
            return "A card scores once you play it. Cards left in your hand are worth nothing."
    return ""


def _before_rolling(game: Kong, site: Site, seat: int) -> str:
    climber = site.climbers[seat]
    if climber.space == START:
        aim = "Climb, and score by playing a card on each barrel you meet. The highest score wins."
        head_start = game.head_starts(site.round.first)[seat]
        return f"{aim} You start with {head_start} for going later." if head_start else aim
    if game.options.forfeit and not any(climber.hand) and 0 < sum(climber.pile) <= FIRST_CARDS:
        remedy = "You draw after you move." if game.is_arcade else "Stop on a red dot to draw one."
        return f"With no card in hand, a barrel costs you points. {remedy}"
    return ""


def _before_finishing(game: Kong, site: Site, route: Route) -> str:
    scores = game.scores(site)
    rival = max((seat for seat in site.in_play if seat != site.turn), key=scores.__getitem__)
    most = scores[site.turn] + routes.describe(game, site, route).points
    if not game.is_arcade:
        ending = "The top ends the game"
    elif game.is_the_last_round(site):
        ending = "This round is the last"
    else:
        ending = "The top makes this round the last"
    standing = f"You could have {most:,}, against {scores[rival]:,}."
    return f"{ending}, and the highest score wins. {standing}"
