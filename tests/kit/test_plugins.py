"""A plug-in is checked when it is loaded, and the shared checks catch a game that is wrong."""

from importlib.metadata import EntryPoint

import pytest

import warptable
from tests.pebbles import Heap, Pebbles
from warptable.gamekit import Event, Game, Plugin, Roster, Struct
from warptable.kit import registry
from warptable.testing import check_rules


class Thawed(Struct):
    pebbles: int = 9


class Undescribed(Struct, frozen=True):
    goal: int = 9


class Dropped(Event, frozen=True):
    pass


def pebbles(*bases, **changes):
    return type("Changed", (Pebbles, *bases), changes)


def test_the_contract_stays_small():
    members = {*vars(Game), *Game.__annotations__, "players", "options"}
    assert len([name for name in members if not name.startswith("_")]) <= 18


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"rules": dict}, "subclass of Game"),
        ({"rules": type("Bare", (Game,), {})}, "must define opening, player_summary, prompt"),
        ({"rules": pebbles(id="My game")}, "lower-case"),
        ({"rules": pebbles(player_counts=range(2, 20))}, "8 at most"),
        ({"rules": pebbles(state_type=Thawed)}, "state_type must be a frozen Struct"),
        ({"rules": pebbles(options_type=Undescribed)}, '"goal" needs a Meta'),
        ({"rules": pebbles(Roster, seat_latecomer=print)}, 'needs a field "attendance"'),
        ({"rules": Pebbles, "presenter": "pebbles:Presenter"}, "subclass of Presenter"),
    ],
)
def test_a_plug_in_that_breaks_the_contract_says_how(parts, cause):
    with pytest.raises(warptable.SetupError, match=cause):
        Plugin(**parts)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("tests.no_such_module:plugin", "No module named"),
        ("tests.pebbles:Pebbles", "must name a Plugin"),
        ("tests.pebbles:plugin", "the same name"),
    ],
)
def test_a_game_that_does_not_load_spoils_no_other(monkeypatch, value, cause):
    monkeypatch.setitem(registry._registered(), "odd", EntryPoint("odd", value, "warptable.games"))
    assert {each.id for each in registry.all_plugins()} == {"world", "smash", "kong", "rpg"}
    with pytest.raises(warptable.SetupError, match=f'"odd" cannot be loaded.*{cause}'):
        warptable.start("odd", ["Ann", "Bob"])


def test_a_game_that_keeps_the_contract_passes_the_shared_checks(toy_game):
    assert check_rules("pebbles", 2) is None


@pytest.mark.parametrize(
    ("member", "wrong", "cause"),
    [
        ("winners", lambda self, heap: (), "winners when it ends"),
        ("read", lambda self, heap, prompt, answer: 1 if answer != 2 else 2, "It accepted null"),
        ("opening", lambda self: Heap(9.0), "cannot be saved"),
        ("prompt", lambda self, heap: self.ask("choice", "take", 0, (1,)), "did not end"),
        ("step", lambda self, heap, taken: (Heap(0), [Dropped()]), "not in event_type"),
    ],
)
def test_the_shared_checks_catch_a_game_that_is_wrong(toy_game, monkeypatch, member, wrong, cause):
    monkeypatch.setattr(Pebbles, member, wrong)
    with pytest.raises(AssertionError, match=cause):
        check_rules("pebbles", 2)
