"""Lays an adventure out as a graph: a row for each step of the story, from the top down."""

from collections import defaultdict
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from warptable.games.rpg.rules.story import plot
from warptable.games.rpg.rules.story.format import Story, StoryScene

BOX_WIDTH, BOX_HEIGHT, LANE_WIDTH, GAP, ROW_HEIGHT = 150, 40, 4, 14, 72
SWEEPS = 4

Slot = tuple[str, int]
"""A scene and a row. Above its own row, it is the lane that lines take towards it."""


class Box(NamedTuple):
    scene: StoryScene
    x: float
    y: float
    is_reached: bool


class Graph(NamedTuple):
    width: float
    height: float
    boxes: list[Box]
    lines: list[str]
    lines_back: list[str]
    box_size: tuple[int, int] = (BOX_WIDTH, BOX_HEIGHT)


def graph_of(story: Story) -> Graph:
    story = plot.with_a_plot(story)
    links = plot.links(story)
    onward = _without_loops(links)
    rows = _rows(onward)
    steps = _steps(onward, rows)
    xs = _across(_ordered(rows, steps), rows)
    width = 2 * max(map(abs, xs.values()), default=0) + BOX_WIDTH + 6 * GAP
    at = {slot: (x + width / 2, (slot[1] + 0.5) * ROW_HEIGHT) for slot, x in xs.items()}
    reached = plot.reached(story)
    return Graph(
        width,
        (max(rows.values(), default=0) + 1) * ROW_HEIGHT,
        [Box(each, *at[each.id, rows[each.id]], each.id in reached) for each in story.scenes],
        [_down(at[above], at[below], rows[below[0]] != below[1]) for above, below in steps],
        [
            _back(at[scene, rows[scene]], at[to, rows[to]])
            for scene in links
            for to in links[scene]
            if to not in onward[scene]
        ],
    )


def _without_loops(links: dict[str, list[str]]) -> dict[str, list[str]]:
    """Without each link to a scene that was passed on the way here."""
    onward: dict[str, list[str]] = {}

    def visit(scene: str, passed: set[str]) -> None:
        if scene not in onward:
            onward[scene] = [to for to in links[scene] if to not in passed]
            for to in onward[scene]:
                visit(to, passed | {scene})

    for scene in links:
        visit(scene, set())
    return onward


def _rows(onward: dict[str, list[str]]) -> dict[str, int]:
    """Each scene is below all that lead to it."""
    rows = dict.fromkeys(onward, 0)
    for scene in reversed(list(TopologicalSorter(onward).static_order())):
        for to in onward[scene]:
            rows[to] = max(rows[to], rows[scene] + 1)
    return rows


def _steps(onward: dict[str, list[str]], rows: dict[str, int]) -> list[tuple[Slot, Slot]]:
    """The links, cut into pieces that each go down one row."""
    steps: list[tuple[Slot, Slot]] = []
    for scene, targets in onward.items():
        for to in targets:
            lane = ((to, row) for row in range(rows[scene] + 1, rows[to] + 1))
            steps += pairwise([(scene, rows[scene]), *lane])
    return list(dict.fromkeys(steps))


def _ordered(rows: dict[str, int], steps: list[tuple[Slot, Slot]]) -> list[list[Slot]]:
    """Each row is sorted by where its neighbours are, so that few lines cross."""
    slots = dict.fromkeys([*rows.items(), *(below for _, below in steps)])
    ordered = [[s for s in slots if s[1] == row] for row in sorted(set(rows.values()))]
    neighbours = defaultdict(list)
    for above, below in steps:
        neighbours[above].append(below)
        neighbours[below].append(above)
    for sweep in range(SWEEPS + 1):
        for done, row in pairwise(ordered[::-1] if sweep % 2 else ordered):
            xs = _across([done, row], rows)
            near = {s: [xs[n] for n in neighbours[s] if n in xs] or [xs[s]] for s in row}
            row.sort(key={slot: fmean(each) for slot, each in near.items()}.__getitem__)
    return ordered


def _across(ordered: list[list[Slot]], rows: dict[str, int]) -> dict[Slot, float]:
    """Each slot's distance from the middle."""
    xs = {}
    for row in ordered:
        widths = [GAP + (BOX_WIDTH if rows[scene] == at else LANE_WIDTH) for scene, at in row]
        left = -sum(widths) / 2
        for slot, width in zip(row, widths, strict=True):
            xs[slot], left = left + width / 2, left + width
    return xs


def _down(start: tuple[float, float], end: tuple[float, float], goes_on: bool) -> str:
    (x, y), (to_x, to_y), half = start, end, BOX_HEIGHT / 2
    middle = (y + to_y) / 2
    curve = f"M{x} {y + half}C{x} {middle} {to_x} {middle} {to_x} {to_y - half}"
    return curve + f"v{BOX_HEIGHT}" * goes_on


def _back(start: tuple[float, float], end: tuple[float, float]) -> str:
    x, to_x = start[0] + BOX_WIDTH / 2, end[0] + BOX_WIDTH / 2
    bend = max(x, to_x) + 3 * GAP
    return f"M{x} {start[1]}C{bend} {start[1]} {bend} {end[1]} {to_x} {end[1]}"
