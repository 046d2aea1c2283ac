"""The select screen, and the track that it makes: rules 3 to 6."""

from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

from warptable.engine.errors import SetupError
from warptable.engine.ids import bare_letters, exact_letters
from warptable.engine.names import matching, read_name
from warptable.engine.wording import quote, suggestion
from warptable.games.smash.rules.editions import Edition

RANDOM = "Random"
GAP = "-"
MII = "Mii"
MIIS = ("Mii Brawler", "Mii Swordfighter", "Mii Gunner")


class Tile(Struct, frozen=True):
    name: str
    row: int
    column: int

    @property
    def fighters(self) -> tuple[str, ...]:
        """Rule 5."""
        return {MII: MIIS, RANDOM: ()}.get(self.name, (self.name,))


def read_screen(edition: Edition, own_rows: Sequence[Sequence[str]] | None) -> list[Tile]:
    """Row by row. A screen with no Random tile gets one at its end."""
    rows = list(_read_rows(edition, own_rows)) if own_rows else edition.rows
    tiles = [
        Tile(name, row, column)
        for row, names in enumerate(rows)
        for column, name in enumerate(names)
        if name != GAP
    ]
    _must_not_repeat([name for tile in tiles for name in tile.fighters or [RANDOM]])
    if all(tile.name != RANDOM for tile in tiles):
        tiles.append(Tile(RANDOM, len(rows) - 1, len(rows[-1])))
    return tiles


def known_names(edition: Edition) -> list[str]:
    return list(
        dict.fromkeys([RANDOM, MII, *MIIS, *(name for row in edition.rows for name in row)])
    )


def fighters_in_order(tiles: Sequence[Tile], direction: str = "horizontal") -> list[str]:
    """Rules 3 and 4. Random is not among them: rule 6 puts it last, wherever it is shown."""
    if direction == "vertical":
        tiles = sorted(tiles, key=lambda tile: (tile.column, tile.row))
    return [fighter for tile in tiles for fighter in tile.fighters]


def without(known: Collection[str], typed: Sequence[str], what: str) -> list[str]:
    """The known fighters or stages, less those that the players have ticked off."""
    miis = set(MIIS).intersection(known)
    names = [*known, MII] if miis else list(known)
    lacking = {name for entry in typed for name in _named(entry, names, what)}
    if MII in lacking:
        lacking |= miis
    return [name for name in known if name not in lacking]


def _named(entry: str, known: Sequence[str], what: str) -> Iterator[str]:
    """One name or, failing that, several with commas between them. A name may have a comma too."""
    for typed in [entry] if matching(entry, known) else entry.split(","):
        if bare_letters(typed) == bare_letters(RANDOM):
            raise SetupError("Random is the finish, so it cannot be skipped.")
        if not (found := matching(typed, known)):
            raise SetupError(f"There is no {what} {quote(typed)} here. {suggestion(typed, known)}")
        yield found[0]


def _read_rows(edition: Edition, rows: Sequence[Sequence[str]]) -> Iterator[list[str]]:
    """Names that we know take our spelling. Any other is a mod's fighter."""
    known = known_names(edition)
    for row in rows:
        names = [read_name(typed, "fighter's name") for typed in row]
        yield [next(iter(matching(name, known)), _unknown(name)) for name in names]


def _unknown(name: str) -> str:
    """Phones turn a dash into a longer one, and the screen itself shows Random as "?"."""
    if bare_letters(name):
        return name
    return RANDOM if name == "?" else GAP


def _must_not_repeat(names: Sequence[str]) -> None:
    seen: set[str] = set()
    for name in names:
        if (key := exact_letters(name) or name) in seen:
            raise SetupError(f"The select screen has {quote(name)} twice.")
        seen.add(key)
