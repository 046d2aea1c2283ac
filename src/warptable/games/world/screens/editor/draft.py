"""A map being changed. Everything that its file leaves to defaults is spelled out here."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, pairwise
from typing import Any

from msgspec.structs import replace

from warptable.engine.errors import SetupError
from warptable.engine.ids import slug
from warptable.engine.wording import quote
from warptable.games.world.rules.maps import MOST_LEVELS, Kind, Level, Map, Region, Theme
from warptable.games.world.rules.overworld import (
    DEAD_ENDS,
    FREE,
    PLAYED,
    Overworld,
    ids_for,
    unused_id,
)
from warptable.games.world.rules.route import Exit
from warptable.games.world.screens.drawing.placing import place, within_bounds
from warptable.kit.cues import Point


class Draft:
    """Levels are known by id, and an exit is an id or blank. An id outlives a change of name."""

    def __init__(self, overworld: Overworld) -> None:
        self._overworld, self.map = overworld, overworld.map
        self.start = overworld.start if overworld.start in overworld.levels else ""
        self.levels: dict[str, Level] = {}
        for level_id, level in overworld.levels.items():
            tile = overworld.tiles[level_id]
            normal = "" if tile.normal == level_id else tile.normal or ""
            self.levels[level_id] = replace(
                level, kind=tile.kind, region=tile.region, normal=normal, secret=tile.secret or ""
            )

    @property
    def regions(self) -> list[str]:
        levels = sorted(self.levels.values(), key=lambda level: level.kind in FREE)
        return list({level.region: None for level in levels if level.region})

    def set(self, level_id: str, **fields: Any) -> None:
        self.levels[level_id] = replace(self.levels[level_id], **fields)

    def rename(self, level_id: str, name: str) -> None:
        """What was drawn for the old name goes with it."""
        self.set(level_id, name=name, label=None)

    def change_kind(self, level_id: str, kind: Kind) -> None:
        """It loses the exits that such a tile cannot have."""
        level, is_an_end = self.levels[level_id], kind in ("door", *DEAD_ENDS)
        if kind in DEAD_ENDS:
            self._redirect("normal", level_id, level.normal)
        normal = "" if is_an_end else level.normal or self._following().get(level_id, "")
        secret = level.secret if kind in PLAYED else ""
        self.set(level_id, kind=kind, normal=normal, secret=secret, icon=None)

    def add_after(self, level_id: str) -> str:
        """After a door, the new level is the door."""
        is_a_door = self.levels[level_id].kind == "door"
        if is_a_door:
            self.set(level_id, kind="level")
        return self._insert(level_id, "normal", "door" if is_a_door else "level", "New level")

    def add_side_path(self, level_id: str) -> str:
        """A level behind the secret exit. It rejoins the race after the next level."""
        if not self.levels[level_id].secret:
            onward = self.levels[level_id].normal
            self.set(level_id, secret=(onward and self.levels[onward].normal) or onward)
        return self._insert(level_id, "secret", "level", "Secret level")

    def add_pipes(self, level_id: str, which: Exit) -> None:
        """The exit leads where it did, but in at one pipe and out at another."""
        self._insert(self._insert(level_id, which, "pipe", "Pipe"), "normal", "pipe", "Pipe")

    def neighbour(self, level_id: str, step: int) -> str | None:
        """The level before or after it in the list that it could swap with."""
        played = [i for i, level in self.levels.items() if level.kind in (*PLAYED, "door")]
        pairs = pairwise(played[::step])
        return next((other for one, other in pairs if one == level_id), None)

    def swap(self, one: str, other: str) -> None:
        """The tiles and their roads stay, and the levels that are played on them change places."""
        pair = self.levels[one], self.levels[other]
        moved = ["name", "number", "exits_swapped", "label", "icon"]
        moved += ["kind"] * all(level.kind in PLAYED for level in pair)
        for level_id, level in zip((other, one), pair, strict=True):
            self.set(level_id, **{field: getattr(level, field) for field in moved})

    def delete(self, level_id: str) -> None:
        """Roads that led to it lead on to where it led."""
        if len(self.levels) == 1:
            raise SetupError("A map needs at least one level.")
        gone = self.levels.pop(level_id)
        self._redirect("normal", level_id, gone.normal)
        self._redirect("secret", level_id, gone.normal)
        self.start = "" if self.start == level_id else self.start

    def move(self, level_id: str, to: Point) -> None:
        """The others are pinned where they are, so that nothing else jumps."""
        spots = place(self._overworld)
        for each in self.levels.keys() & spots.keys():
            self.set(each, at=within_bounds(spots[each]))
        self.set(level_id, at=within_bounds(to))

    def tidy_up(self) -> None:
        """Forget every position, so that the board is laid out afresh."""
        for level_id in self.levels:
            self.set(level_id, at=None, side=None)
        regions = tuple(Region(r.name, r.theme) for r in self.map.regions if r.name and r.theme)
        self.map = replace(self.map, regions=regions, size=None, bridges=(), scenery=None)

    def begin_a_region(self, level_id: str) -> None:
        """It takes in the levels that follow, as far as the next region."""
        ids, was = list(self.levels), self.levels[level_id].region
        names = (f"World {n}" for n in count(len(self.regions) + 1))
        name = next(each for each in names if each not in self.regions)
        for each in ids[ids.index(level_id) :]:
            if self.levels[each].region != was:
                break
            self.set(each, region=name)

    def change_region(self, was: str, name: str, theme: Theme | None) -> None:
        """With another region's name, it joins that one."""
        is_joining = name != was and name in ("", *self.regions)
        for level_id, level in self.levels.items():
            self.set(level_id, region=name if level.region == was else level.region)
        regions = list(self.map.regions)
        if not any(region.name == was for region in regions):
            regions.append(Region(was))
        changed = (
            replace(region, name="" if is_joining else name, theme=theme or region.theme)
            if region.name == was
            else region
            for region in regions
        )
        self.map = replace(self.map, regions=tuple(changed))

    def finished(self) -> Map:
        """The map in as few words as will do."""
        levels = list(self.levels.values())
        namesakes = Counter(slug(level.name) for level in levels)
        ids = ids_for([replace(level, id=None) for level in levels])
        own_ids = {
            old: None if namesakes[new] == 1 and new == slug(level.name) else new
            for old, new, level in zip(self.levels, ids, levels, strict=True)
        }
        called = {"": ""} | {i: own_ids[i] or level.name for i, level in self.levels.items()}
        regions = (r for r in self.map.regions if r.outline or (r.theme and r.name in self.regions))
        return replace(
            self.map,
            levels=tuple(self._briefly(own_ids, called)),
            start=called[self.start],
            regions=tuple(regions),
        )

    def _briefly(
        self, own_ids: dict[str, str | None], called: dict[str, str]
    ) -> Iterator[str | Level]:
        following = self._following()
        regions = ["", *(level.region for level in self.levels.values())]
        for (level_id, level), region in zip(self.levels.items(), regions, strict=False):
            usual = "" if level.kind == "door" else following.get(level_id, "")
            is_the_end = level_id not in following and not (level.normal or level.secret)
            brief = replace(
                level,
                id=own_ids[level_id],
                region=None if level.region == region else level.region,
                kind=None if level.kind == ("door" if is_the_end else "level") else level.kind,
                # A file says that an exit leads nowhere by having it loop back.
                normal="" if level.normal == usual else called[level.normal or level_id],
                secret=called[level.secret],
            )
            yield level.name if brief == Level(level.name) else brief

    def _following(self) -> dict[str, str]:
        return dict(pairwise(i for i, level in self.levels.items() if level.kind not in DEAD_ENDS))

    def _redirect(self, which: Exit, old: str, new: str) -> None:
        for level_id, level in self.levels.items():
            if getattr(level, which) == old:
                is_needless = new == level_id or (which == "secret" and new == level.normal)
                self.set(level_id, **{which: "" if is_needless else new})

    def _insert(self, after: str, which: Exit, kind: Kind, name: str) -> str:
        if len(self.levels) >= MOST_LEVELS:
            raise SetupError(f"There is no room for {quote(name)}: a map has {MOST_LEVELS} tiles.")
        before, taken = self.levels[after], {level.name for level in self.levels.values()}
        names = (name if n == 1 else f"{name} {n}" for n in count(1))
        name = next(each for each in names if each not in taken)
        new_id = unused_id(slug(name), self._overworld.tiles | self.levels)
        new = Level(name, region=before.region, kind=kind, normal=getattr(before, which))
        if before.kind == "pipe" and kind == "pipe" and new.normal:
            new = replace(new, region=self.levels[new.normal].region)
        self.set(after, **{which: new_id})
        listed = list(self.levels.items())
        listed.insert(list(self.levels).index(after) + 1, (new_id, new))
        self.levels = dict(listed)
        return new_id
