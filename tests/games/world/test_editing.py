"""What the editor's fields and buttons do to a map."""

from random import Random

import pytest

from tests.games.world.racing import OVERWORLD
from warptable import SetupError
from warptable.games.world.rules.maps import read_map
from warptable.games.world.rules.overworld import overworld_of
from warptable.games.world.screens.editor.changes import apply
from warptable.games.world.screens.editor.draft import Draft
from warptable.games.world.screens.editor.saved_maps import map_text
from warptable.games.world.screens.editor.view import KINDS, EditorView
from warptable.kit.files import read_data
from warptable.kit.forms import AskFirstError, Form

LIST = read_map({"name": "Ours", "levels": ["A", "B", "C", "D"]})


def drafted(written, selected, is_confirmed=True, **fields):
    shown = EditorView(written, selected)
    form = Form([*(shown.fields | fields).items()])
    form.is_confirmed = is_confirmed
    return apply(form, shown)[0]


def edited(written, selected, **fields):
    """As it is after being saved and opened again."""
    return read_map(read_data(map_text(drafted(written, selected, **fields).finished())))


def roads(written):
    overworld = overworld_of(written)
    return ", ".join(
        f"{tile.name}>{'/'.join(map(overworld.name, tile.exits))}"
        for tile in overworld.tiles.values()
        if tile.exits
    )


def meaning(draft):
    """A map by places in its list, whatever its ids are."""
    place = {"": None} | {level_id: n for n, level_id in enumerate(draft.levels)}
    return place[draft.start], [
        (level.name, level.region, place[level.normal], place[level.secret], level.at)
        for level in draft.levels.values()
    ]


@pytest.mark.parametrize(
    ("selected", "fields", "expected"),
    [
        (0, {"do": "add"}, "A>New level, New level>B, B>C, C>D"),
        (3, {"do": "add"}, "A>B, B>C, C>D, D>New level"),
        (0, {"do": "side-path"}, "A>B/Secret level, Secret level>C, B>C, C>D"),
        (0, {"secret": "3", "do": "pipes secret"}, "A>B/Pipe, Pipe>Pipe 2, Pipe 2>D, B>C, C>D"),
        (1, {"do": "delete"}, "A>C, C>D"),
        (3, {"do": "delete"}, "A>B, B>C"),
        (1, {"do": "later"}, "A>C, C>B, B>D"),
        (1, {"kind": "switch-palace"}, "A>C, C>D"),
    ],
)
def test_a_change_leaves_a_map_that_can_be_played(selected, fields, expected):
    changed = edited(LIST, selected, **fields)
    assert roads(changed) == f"Start>A, {expected}"
    assert EditorView(changed).mistakes == []


def test_exits_follow_a_level_that_is_renamed_even_to_anothers_name():
    forked = edited(LIST, 0, secret="2")
    assert overworld_of(edited(forked, 2, name="B")).tiles["a"].exits == ["b", "b-2"]


def test_a_plain_list_stays_one():
    assert edited(LIST, 1, name=" Big  Hill ").levels == ("A", "Big Hill", "C", "D")


def test_moving_one_tile_moves_no_other_and_tidying_puts_it_back():
    def places(written):
        return [spot.at for spot in EditorView(written).board.layout.spots.values()][1:]

    moved = edited(LIST, 0, do="move 1 40 900")
    assert places(moved) == [places(LIST)[0], (40, 900), *places(LIST)[2:]]
    assert edited(moved, 0, do="tidy") == LIST


def test_a_region_is_begun_named_and_given_a_look():
    named = {"region-0-name": "Moon", "region-0-theme": "ice"}
    changed = edited(edited(LIST, 2, do="region"), 0, **named)
    assert [tile.region for tile in overworld_of(changed).tiles.values()] == [""] * 3 + ["Moon"] * 2
    assert EditorView(changed).fields["region-0-theme"] == "ice"


def test_a_level_is_given_the_consoles_number():
    tile = overworld_of(edited(LIST, 0, number="105", exits_swapped="true")).tiles["a"]
    assert (tile.number, tile.exits_swapped) == (0x29, True)


@pytest.mark.parametrize("button", ["delete", "tidy"])
def test_what_loses_something_is_asked_first(button):
    with pytest.raises(AskFirstError):
        drafted(LIST, 0, is_confirmed=False, do=button)


def test_a_blank_name_is_refused():
    with pytest.raises(SetupError, match="A level needs a name"):
        drafted(LIST, 0, name=" ")


def test_the_built_in_map_goes_through_the_editor_unchanged():
    again = Draft(overworld_of(read_map(read_data(map_text(Draft(OVERWORLD).finished())))))
    assert meaning(again) == meaning(Draft(OVERWORLD))


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_done_the_saved_file_means_what_was_on_the_screen(seed):
    random, written = Random(seed), LIST
    for _ in range(40):
        places = [str(n) for n in range(len(written.levels))]
        selected, *others = random.sample([*places, ""], len(places) + 1)
        buttons = ["add", "side-path", "pipes normal", "pipes secret", "later", "region", "tidy"]
        changes = {
            "do": random.choice(buttons + ["delete"] * (len(places) > 1)),
            "name": random.choice(["A", "a", "a-2", "Start", "?", '"B"']),
            "kind": random.choice(list(KINDS)),
            "x": "300",
        } | dict.fromkeys(["normal", "secret", "start"] * bool(selected), others[0])
        draft = drafted(written, int(selected or 0), **dict([random.choice([*changes.items()])]))
        written = read_map(read_data(map_text(draft.finished())))
        shown = EditorView(written)
        assert meaning(shown.draft) == meaning(draft)
        assert shown.summary
    assert shown.board.layout.spots.keys() == shown.overworld.tiles.keys()
