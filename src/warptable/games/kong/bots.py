"""Three bots. They see the open state, as players do, and learn the rules by trying answers."""

from random import Random

from msgspec import Struct

from warptable.engine.position import Position
from warptable.engine.prompts import Answer, Prompt
from warptable.games.kong.rules import cards
from warptable.games.kong.rules.board import Route
from warptable.games.kong.rules.game import Kong
from warptable.games.kong.rules.state import Site
from warptable.kit.bots import Bots

# Arcade hands out cards freely and ends sooner, so a hand is worth less there, and height more.
SHARE_OF_A_HAND = {"classic": 0.9, "arcade": 0.5}
POINTS_A_STEP = {"classic": 20, "arcade": 45}
CLEAR_LEAD = 1000
DASHES_ONCE_BARE = 0.5


def at_random(game: Kong, site: Site, prompt: Prompt, random: Random) -> Answer:
    return random.choice(prompt.options)


def greedy(game: Kong, site: Site, prompt: Prompt, random: Random) -> Answer:
    """Looks no further than this turn: its best card, and the route that leaves it best off."""
    if prompt.topic == "card":
        return _best_card(prompt)
    return max(_routes(game, site, prompt, random), key=lambda route: _gain(game, site, route))


class Search(Struct, frozen=True):
    """Tries every answer against the same sampled futures, in which everyone plays greedily."""

    budget: int = 5000
    """Answers that it may weigh. It counts these and not seconds, so that it is repeatable."""
    turns: int = 2

    def __call__(self, game: Kong, site: Site, prompt: Prompt, random: Random) -> Answer:
        options = prompt.options if prompt.topic == "card" else _routes(game, site, prompt, random)
        assert prompt.seat is not None
        after = {option: game.step(site, option)[0] for option in options}
        totals, spent = dict.fromkeys(options, 0.0), 0
        while len(options) > 1 and spent < self.budget:
            luck = random.getrandbits(64)
            for option in options:
                future, cost = self._play_on(game, after[option], luck)
                totals[option] += _standing(game, future, prompt.seat)
                spent += cost
        return max(options, key=totals.__getitem__)

    def _play_on(self, game: Kong, site: Site, luck: int) -> tuple[Site, int]:
        # Dice have a stream of their own, so that drawing a card does not change the rolls to come.
        dice, shuffle, turns, cost = Random(luck), Random(luck + 1), 0, 1
        while prompt := game.prompt(site):
            turns += prompt.topic == "white"
            if turns > self.turns:
                break
            if prompt.weights:
                random = dice if prompt.topic in ("white", "red") else shuffle
                answer = random.choices(prompt.options, prompt.weights)[0]
            else:
                answer = greedy(game, site, prompt, shuffle)
            site = game.step(site, answer)[0]
            cost += 1 + len(prompt.options) * (prompt.topic == "route")
        return site, cost


def _routes(game: Kong, site: Site, prompt: Prompt, random: Random) -> tuple[Route, ...]:
    """With no card left to draw, half of a bot's moves go straight up, even to lose.

    Otherwise two bots could each wait for ever for the other to be hit.
    """
    bare = not any(site.deck) or not game.board.red_dots
    return prompt.options[:1] if bare and random.random() < DASHES_ONCE_BARE else prompt.options


def _gain(game: Kong, site: Site, route: Route) -> float:
    """What this turn comes to. Both dice are down, so only a drawn card is left to guess."""
    seat, site = site.turn, game.step(site, route)[0]
    while (prompt := game.prompt(site)) and prompt.topic != "white":
        guess = prompt.options[len(prompt.options) // 2]
        site = game.step(site, guess if prompt.weights else _best_card(prompt))[0]
    return _standing(game, site, seat)


def _best_card(prompt: Prompt) -> str:
    best: str = max(prompt.options, key=cards.POINTS.__getitem__)
    return best


def _standing(game: Kong, site: Site, seat: int) -> float:
    """From -1 for a loss to 1 for a win, by this seat's lead over its best rival."""
    if site.phase == "over":
        return 1 if seat in game.winners(site) else -1
    scores, style = game.scores(site), game.options.style
    share = 0 if game.is_arcade and game.is_the_last_round(site) else SHARE_OF_A_HAND[style]
    worths = {
        number: scores[number]
        + share * cards.points(climber.hand)
        - POINTS_A_STEP[style] * game.board.steps_to_top[climber.space]
        for number, climber in enumerate(site.climbers)
        if number == seat or number not in site.attendance.away
    }
    lead = worths.pop(seat) - max(worths.values())
    return lead / (abs(lead) + CLEAR_LEAD)


class KongBots(Bots):
    autoplay_label = "Play my cards for me"

    def to_play(self, position: Position, seat_bot: str | None, autoplay: bool) -> str | None:
        return seat_bot or ("greedy" if autoplay and position.pending().topic == "card" else None)


BOTS = KongBots({"random": at_random, "greedy": greedy, "search": Search()})
