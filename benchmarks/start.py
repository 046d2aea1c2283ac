"""How soon it starts, and how heavy a table's page is."""

import compileall
import re
import statistics
import subprocess
import tempfile
import time
from urllib.parse import urljoin

import warptable
from tests.serving import WARPTABLE, Server
from tests.web.visiting import Person

RUNS = 7
HEAVIEST = {
    "world": (["Ann", "Bob", "Cy", "Di"], {}),
    "kong": (["Ann", "Bob", "Cy", "Di"], {}),
    "smash": (list("ABCDEFGH"), {"edition": "ultimate"}),
    "rpg": (["Ann", "Bob", "Cy", "Di"], {"adventure": "true"}),
}


def median_seconds(work, runs=RUNS):
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def first_page():
    with tempfile.TemporaryDirectory() as data, Server(data) as server:
        Person(server)


def weight(person, path, seen):
    """The page, and every style sheet, script and picture that it leads to, uncompressed."""
    seen.add(path)
    body = person.request("GET", path).content
    linked = re.findall(r'"((?:/static/|\./)[^"]+|\w+\.css)"', body.decode())
    return len(body) + sum(
        weight(person, url, seen) for each in linked if (url := urljoin(path, each)) not in seen
    )


def main():
    compileall.compile_dir(warptable.__path__[0], quiet=1)  # As installing it does.
    asking = [*WARPTABLE, "--help"]
    seconds = median_seconds(lambda: subprocess.run(asking, capture_output=True, check=True))
    print(f"--help: {seconds:.2f} s")
    print(f"The first page: {median_seconds(first_page):.2f} s")
    with tempfile.TemporaryDirectory() as data, Server(data) as server:
        for game, (players, options) in HEAVIEST.items():
            host = Person(server).host(*players, game=game, **options)
            print(f"The host's page for {game}: {weight(host, host.page, set()) / 1000:.0f} KB")


if __name__ == "__main__":
    main()
