"""A finishing order as it is typed in a terminal: `ann 3=bo di`."""

import re
from collections.abc import Iterator, Sequence

from warptable.engine.errors import MalformedAnswerError
from warptable.engine.names import matching
from warptable.engine.wording import listing, quote, whole_number


def read_order(typed: str, players: Sequence[str]) -> list[list[str]]:
    groups: list[list[str]] = []
    tied = False
    for name in _names(re.findall(r"[=,]|[^\s=,]+", typed), players):
        if name == "=":
            tied = bool(groups)
        elif name != ",":
            groups += [] if tied else [[]]
            groups[-1].append(name)
            tied = False
    return groups


def _names(words: list[str], players: Sequence[str]) -> Iterator[str]:
    """A name with spaces in it is taken whole where it can be."""
    while words:
        runs = (words[:length] for length in range(min(len(words), 20), 1, -1))
        whole = (r for r in runs if not {"=", ","} & set(r) and matching(" ".join(r), players))
        run = next(whole, words[:1])
        yield _player(" ".join(run), players)
        words = words[len(run) :]


def _player(typed: str, players: Sequence[str]) -> str:
    """By name, seat number or the beginning of a name. Anything else is left for the rules."""
    seat = whole_number(typed)
    if typed not in players and isinstance(seat, int) and 1 <= seat <= len(players):
        return players[seat - 1]
    found = matching(typed, players, begun=True)
    if len(found) > 1:
        raise MalformedAnswerError(f"{quote(typed)} could be {listing(found, 'or')}.")
    return found[0] if found else typed
