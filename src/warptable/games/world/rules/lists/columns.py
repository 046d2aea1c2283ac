"""A list with columns: cells from a spreadsheet, a CSV file, or a table from a page."""

import csv
import re
from collections.abc import Sequence
from itertools import zip_longest

from warptable.engine.errors import SetupError
from warptable.engine.ids import bare_letters
from warptable.games.world.rules.lists.entries import Entry, are_console_numbers, plain
from warptable.games.world.rules.lists.outline import A_WORLD
from warptable.games.world.rules.maps import console_number

NAMES = ("levelname", "stagename", "name", "title", "level", "levels", "stage", "course")
REGIONS = ("world", "worldname", "region", "area", "zone", "submap")
NUMBERS = ("levelnumber", "levelno", "levelid", "lunarmagic", "translevel", "hex")
COUNTS = ("", "no", "number", "id", "order", "exits", "author", "difficulty", "notes", "type")
TITLE_ROWS, MOST_COLUMNS = 4, 40

Row = list[str]


def read_columns(lines: Sequence[str]) -> list[Entry] | None:
    """The levels, or None if these lines are not a table."""
    for delimiter in "\t|;,":
        rows = _rows(lines, delimiter)
        if _has_a_column_for_each_world(rows):
            return [
                Entry(name, world)
                for world, *names in zip_longest(*rows, fillvalue="")
                for name in filter(None, names)
            ]
        top = next((n for n, row in enumerate(rows[:TITLE_ROWS]) if _is_a_header(row, rows)), None)
        if top is not None:
            header = [bare_letters(cell) for cell in rows[top]]
            if not set(header) & set(NAMES):
                raise SetupError('No column has the levels\' names. Put "Level" at the top of one.')
            body = [row for row in rows[top + 1 :] if row != rows[top]]
            return _entries(body, header)
        wide = [row for row in rows if sum(map(bool, row)) > 1]
        is_numbered = all(re.fullmatch(r"\d[\dA-F]{0,2}", row[0]) for row in wide)
        is_a_table = len(wide) > 1 and 2 * len(wide) >= len(rows)
        if is_a_table and (delimiter in "\t|" or is_numbered) and not _are_bulleted(wide):
            return _entries(rows, [])
    return None


def _rows(lines: Sequence[str], delimiter: str) -> list[Row]:
    try:
        rows = list(csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, strict=True))
    except csv.Error:  # The quotation marks are in the names, and not round cells.
        rows = [line.split(delimiter) for line in lines]
    tidied = (
        [plain(cell) for cell in row[:MOST_COLUMNS]] for row in rows if "".join(row).strip(" -:=+")
    )
    return [row for row in tidied if any(row)]


def _has_a_column_for_each_world(rows: Sequence[Row]) -> bool:
    worlds = [A_WORLD.match(cell) for cell in rows[0]] if len(rows) > 1 else []
    return all(worlds) and len({each[0] for each in worlds if each}) > 1


def _are_bulleted(rows: Sequence[Row]) -> bool:
    """A word processor puts a tab after "1.", which makes no column."""
    return all(len(row) == 2 and re.fullmatch(r"\d+[.)]", row[0]) for row in rows)


def _is_a_header(top: Row, rows: Sequence[Row]) -> bool:
    """Every cell is a heading that we know, or one is "Level" or the like and is not a value."""
    if sum(map(bool, top)) < 2:
        return False
    cells = [bare_letters(cell) for cell in top]
    known = [cell for cell in cells if cell in (*NAMES, *REGIONS, *NUMBERS, *COUNTS)]
    body = [row for row in rows if row != top and sum(map(bool, row)) > 1]
    values = {bare_letters(cell) for row in body for cell in row}
    is_all_known = len(known) == len(cells) and not set(cells) <= set(COUNTS)
    return is_all_known or bool(body and (set(cells) & set(NAMES)) - values)


def _entries(rows: list[Row], header: Row) -> list[Entry]:
    width = max(map(len, [header, *rows]))
    columns = [[row[n] if n < len(row) else "" for row in rows] for n in range(width)]

    def headed(words: Sequence[str]) -> list[Row]:
        return [columns[header.index(word)] for word in words if word in header]

    names = max(headed(NAMES) or columns, key=_variety)
    others = [column for column in columns if column is not names and any(column)]
    numbers = [
        column
        for column in headed(NUMBERS)
        if all(console_number(cell) is not None for cell in column if cell)
    ]
    numbers += [c for c in others if are_console_numbers([cell.zfill(3) for cell in c if cell])]
    regions = headed(REGIONS)
    if not header:
        regions = [column for column in columns[: columns.index(names)] if _is_grouped(column)]
    entries, region, blank = [], "", [""] * len(rows)
    for row, name, world, number in zip(
        rows, names, (*regions, blank)[0], (*numbers, blank)[0], strict=True
    ):
        is_alone = not regions and sum(map(bool, row)) == 1 and _variety(row)[0]
        is_a_heading = is_alone and (not name or A_WORLD.match(name))
        region = max(row) if is_a_heading else world or region
        if name and not is_a_heading:
            entries.append(Entry(name, f"World {region}" if region.isdecimal() else region, number))
    return entries


def _variety(column: Row) -> tuple[int, int]:
    """Names are words, and seldom repeat. Of two such columns, the first wins."""
    cells = {cell for cell in column if not re.fullmatch(r"(0x|\$)?\d[\dA-F]{0,2}", cell)}
    words = [cell for cell in cells if any(map(str.isalpha, cell))]
    return len(words), len(cells - {""})


def _is_grouped(column: Row) -> bool:
    """Worlds come in runs, or are named only on their first rows."""
    filled = [cell for cell in column if cell]
    runs = [cell for n, cell in enumerate(filled) if not n or cell != filled[n - 1]]
    return bool(_variety(column)[0]) and len(runs) == len(set(runs)) < len(column)
