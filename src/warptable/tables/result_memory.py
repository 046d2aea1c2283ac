"""What a game's source of reported results keeps at a table. Only the source knows its shape."""

from typing import Any

import msgspec
from msgspec import Raw

from warptable.tables.model import Table
from warptable.tables.read_back import encoded


def memory_of(table: Table) -> Any:
    results = table.plugin.results
    return results and msgspec.json.decode(table.result_memory, type=results.memory_type)


def with_memory(table: Table, memory: object) -> Table:
    saved = encoded(memory, type(memory), "reported results")
    return table.but(result_memory=Raw(saved))
