"""The checks that any game must pass, on its rules and on its pages. They need no test runner."""

from collections.abc import Iterator, Mapping

from warptable.engine.options import describe
from warptable.kit.registry import find_plugin
from warptable.testing.pages import check_pages
from warptable.testing.playing import MakeAnswer
from warptable.testing.rules import check_rules

__all__ = ["check_game", "check_pages", "check_rules", "variants"]


def check_game(game: str, *, make_answer: MakeAnswer | None = None) -> None:
    """Check an installed game in each of its `variants`. A failure raises `AssertionError`."""
    for players, options in variants(game):
        check_rules(game, players, options, make_answer=make_answer)
        check_pages(game, players, options, make_answer=make_answer)


def variants(game: str) -> Iterator[tuple[int, Mapping[str, object]]]:
    """The fewest and the most players with the default options, then each choice and switch."""
    rules = find_plugin(game).rules
    counts = rules.players_for(rules.options_type())
    yield from ((players, {}) for players in sorted({counts[0], counts[-1]}))
    for option in describe(rules.options_type).values():
        for value in (True, False) if option.form == "switch" else option.choices:
            if value != option.default:
                yield min(counts[0] + 1, counts[-1]), {option.name: value}
