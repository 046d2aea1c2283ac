"""The starter adventure, as a campaign that is ready to play."""

import tomllib
from functools import cache

import msgspec
from msgspec import Struct

from warptable.games.rpg.rules import DATA
from warptable.games.rpg.rules.characters.character import Character, from_creature
from warptable.games.rpg.rules.commands.base import Session
from warptable.games.rpg.rules.maps.grid import Grid
from warptable.games.rpg.rules.play import spawning
from warptable.games.rpg.rules.state import Campaign, Encounter, Extra, Note, Scene


class _Episode(Struct, forbid_unknown_fields=True):
    name: str
    description: str
    advice: str
    map: str
    """`#` is a wall, `~` a pit, and a letter one of the cast. A small letter is hidden."""
    cast: dict[str, str]
    climate: tuple[str, ...] = ()

    @property
    def creatures(self) -> list[str]:
        return [self.cast[mark] for mark in self.map.upper() if mark in self.cast]


class Adventure(Struct, forbid_unknown_fields=True):
    scene: Scene
    notes: list[str]
    heroes: list[Character]
    encounters: list[_Episode]


@cache
def starter() -> Adventure:
    text = (DATA / "adventure.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), Adventure)


def begin(session: Session) -> Campaign:
    """The heroes go to the seats in order. The GM plays any that are left over."""
    adventure = starter()
    for number, character in enumerate(adventure.heroes):
        seat = number if number < len(session.players) else None
        spawning.bring_followers(
            session, spawning.enter(session, character, "party", seat=seat, is_hero=True)
        )
    session.update(
        scene=adventure.scene,
        notes=tuple(Note(text=text) for text in adventure.notes),
        encounters=tuple(_encounter(session, episode) for episode in adventure.encounters),
    )
    return session.campaign


def _encounter(session: Session, episode: _Episode) -> Encounter:
    rows = episode.map.split()
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    walls, pits = (tuple(square for square in marks if marks[square] == kind) for kind in "#~")
    creatures = {letter: session.library.creatures[each] for letter, each in episode.cast.items()}
    cast = [
        Extra(
            character=from_creature(creature),
            at=square,
            is_hidden=mark.islower(),
            is_boss=creature.boss,
        )
        for square, mark in marks.items()
        if (creature := creatures.get(mark.upper()))
    ]
    return Encounter(
        name=episode.name,
        scene=Scene(title=episode.name.partition(". ")[2], description=episode.description),
        climate=episode.climate,
        grid=Grid(width=len(rows[0]), height=len(rows), walls=walls, pits=pits),
        cast=tuple(cast),
        advice=episode.advice,
    )
