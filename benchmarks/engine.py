"""Random play through `match.answer`, and how simulation scales."""

import statistics
import subprocess
import sys
import time
from random import Random

import warptable
from benchmarks import peers

RUNS, SECONDS = 3, 2
PLAYERS = ["Ann", "Bob", "Cy", "Di"]


def answers_a_second(game, seed):
    random, answers, began = Random(seed), 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < SECONDS:
        match = warptable.start(game, PLAYERS)
        while prompt := match.prompt:
            if prompt.weights:
                match.answer(random.choices(prompt.options, prompt.weights)[0])
            elif prompt.player is None:
                match.answer(random.sample(prompt.options, len(prompt.options)))
            else:
                match.answer(random.choice(prompt.options))
            answers += 1
    return answers / elapsed


def seconds_to_simulate(jobs):
    began = time.perf_counter()
    command = [
        sys.executable,
        "-m",
        "warptable",
        "sim",
        "world",
        "--games",
        "60000",
        "--jobs",
        str(jobs),
    ]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def main():
    speeds = peers.openspiel()
    rivals = {
        name: speeds[name] for name in ("python_block_dominoes", "maedn(players=4)") if speeds
    }
    for name, speed in rivals.items():
        print(f"OpenSpiel {name}: {speed:,} actions/s")
    for game in ("world", "smash", "kong"):
        speed = statistics.median(answers_a_second(game, seed) for seed in range(RUNS))
        ratios = "".join(f", {speed / theirs:.2f}x {name}" for name, theirs in rivals.items())
        print(f"{game}: {speed:,.0f} answers/s{ratios}")
    one, two = seconds_to_simulate(1), seconds_to_simulate(2)
    print(f"Two workers simulate {one / two:.2f}x as fast as one ({one:.1f} s and {two:.1f} s)")


if __name__ == "__main__":
    main()
