"""How fast the lab plays, beside the first release. Unix only."""

import resource
import statistics
import subprocess
import sys

from benchmarks.peers import ROOT

RELEASE = "384df4a"
INSTALLED = ROOT / "build" / f"release-{RELEASE}"
RUNS, FEW_GAMES = 3, 10
STUDIES = {
    "kong games": (["kong"], 400),
    "fights": (["rpg"], 400),
}


def released_python():
    python = INSTALLED / "bin" / "python"
    if not (INSTALLED / "bin" / "warptable").exists():
        subprocess.run([sys.executable, "-m", "venv", INSTALLED], check=True)
        source = f"git+{ROOT.as_uri()}@{RELEASE}"
        subprocess.run([python, "-m", "pip", "install", "--quiet", source], check=True)
    return [python, "-I"]


def cpu_seconds(python, study, games):
    command = [*python, "-m", "warptable", "sim", *study, "--games", str(games), "--jobs", "1"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def games_a_second(python, study, games):
    """A run of a few games is taken off, which leaves out the time to start."""
    return games / (
        cpu_seconds(python, study, games + FEW_GAMES) - cpu_seconds(python, study, FEW_GAMES)
    )


def main():
    pythons = [sys.executable], released_python()
    for name, (study, games) in STUDIES.items():
        runs = [[games_a_second(each, study, games) for each in pythons] for _ in range(RUNS)]
        now, then = map(statistics.median, zip(*runs, strict=True))
        print(f"{name}: {now:.0f} a second, {now / then:.2f}x the {then:.0f} of {RELEASE}")


if __name__ == "__main__":
    main()
