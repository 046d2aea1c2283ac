"""Two-player games of kong between bots. Each deal of the dice is played from both seats."""

import argparse
import time
from random import Random

from warptable.games.kong.bots import BOTS
from warptable.kit.registry import set_up
from warptable.lab.estimates import proportion

GAME = set_up("kong", ["First", "Second"], {})


def play(bots, seed):
    """The seats that won, and the longest that a bot thought."""
    dice, whim, state, longest = Random(f"dice {seed}"), Random(seed), GAME.opening(), 0
    while prompt := GAME.prompt(state):
        if prompt.weights:
            (answer,) = dice.choices(prompt.options, prompt.weights)
        else:
            began = time.process_time()
            answer = BOTS.by_name[bots[prompt.seat]](GAME, state, prompt, whim)
            longest = max(longest, time.process_time() - began)
        state, _ = GAME.step(state, answer)
    return GAME.winners(state), longest


def duel(bot, rival, games):
    wins = longest = 0
    for number in range(games):
        seat = number % 2
        winners, thought = play((rival, bot) if seat else (bot, rival), number // 2)
        wins += (seat in winners) / len(winners)
        longest = max(longest, thought)
    share = proportion(wins, games)
    print(
        f"{bot} beats {rival} in {wins / games:.1%} of {games} games "
        f"(95% interval {share.low:.1%} to {share.high:.1%}); longest move {longest:.2f} s"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games = parser.parse_args().games
    duel("greedy", "random", games * 10)
    duel("search", "greedy", games)
