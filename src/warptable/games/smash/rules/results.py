"""A match's finishing order, as someone reports it: rules 7 and 10."""

from collections.abc import Sequence

from warptable.engine.errors import IllegalAnswerError, MalformedAnswerError
from warptable.engine.names import matching
from warptable.engine.wording import listing, quote, suggestion

Result = tuple[str | tuple[str, ...], ...]


def read_result(answer: object, present: Sequence[str], players: Sequence[str]) -> Result:
    if not isinstance(answer, list | tuple):
        raise MalformedAnswerError(
            f"A result is a list of the players from first to last, not {quote(answer)}."
        )
    if len(answer) == len(present) and all(map(answer.__contains__, present)):
        return tuple(answer)  # Everyone, once each, as they are spelled.
    groups = [_read_group(group, players) for group in answer]
    named = [name for group in groups for name in group]
    if twice := [name for name in players if named.count(name) > 1]:
        raise IllegalAnswerError(f"The result has {listing(twice)} more than once.")
    if away := [name for name in named if name not in present]:
        raise IllegalAnswerError(f"The result has {listing(away)}, who left the game.")
    if missing := [name for name in present if name not in named]:
        raise IllegalAnswerError(f"The result leaves out {listing(missing)}.")
    if len(groups[0]) > 1:
        raise IllegalAnswerError(
            "There is no tie for first: play Sudden Death, and use its result."
        )
    return tuple(group[0] if len(group) == 1 else group for group in groups)


def placings(result: Result, players: Sequence[str]) -> list[tuple[int, int, bool]]:
    """Each seat with its place, and whether it tied. Those tied take the better place."""
    placed: list[tuple[int, int, bool]] = []
    for group in result:
        place = len(placed) + 1
        if isinstance(group, str):
            placed.append((players.index(group), place, False))
        else:
            placed += [(players.index(name), place, len(group) > 1) for name in group]
    return placed


def _read_group(group: object, players: Sequence[str]) -> tuple[str, ...]:
    names = group if isinstance(group, list | tuple) and group else [group]
    return tuple(sorted((_read_player(name, players) for name in names), key=players.index))


def _read_player(name: object, players: Sequence[str]) -> str:
    if not isinstance(name, str):
        raise MalformedAnswerError(
            f"A result has names, and lists of them for ties, not {quote(name)}."
        )
    found = matching(name, players)
    if len(found) != 1:
        hint = f"It could be {listing(found, 'or')}." if found else suggestion(name, players)
        raise IllegalAnswerError(f"No player is called {quote(name)}. {hint}")
    return found[0]
