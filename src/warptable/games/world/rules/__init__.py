"""The rules of the race, which are pure and import only the engine."""

from pathlib import Path

DATA = Path(__file__).parents[1] / "data"
