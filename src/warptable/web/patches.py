"""A log as a change to the one that a screen has. Entries come at its top and go at its bottom."""

from functools import lru_cache
from operator import eq

Patch = tuple[list[str], int, list[str]]
"""The lines that go first, how many of the old lines come next, and the lines that go last."""


@lru_cache(maxsize=16)  # A table's screens ask for the same one in a row.
def patch(old: str, new: str) -> Patch:
    old_lines, new_lines = old.split("\n"), new.split("\n")
    start = new_lines.index(old_lines[0]) if old_lines[0] in new_lines else 0
    kept = [*map(eq, old_lines, new_lines[start:]), False].index(False)
    return new_lines[:start], kept, new_lines[start + kept :]
