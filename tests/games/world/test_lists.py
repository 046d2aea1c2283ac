"""Lists of levels, as people type or copy them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from warptable import SetupError
from warptable.games.world.rules.lists.reading import is_a_list, read_list
from warptable.games.world.rules.maps import read_map
from warptable.games.world.rules.overworld import overworld_of

NAMES = ["Green Hill", "Dry Dunes", "Boo's Attic", "Last Keep"]


def tiles(text):
    assert is_a_list(text)
    return list(overworld_of(read_map(read_list(text))).tiles.values())[1:]


def typed(template):
    return template.format(*NAMES)


@pytest.mark.parametrize(
    "template",
    [
        "{}\n{}\n{}\n{}",
        "\ufeff\r\n{} \r\n\r\n {}\u00a0\r\n{}\u200b\r\n{}\t\r\n\r\n",
        "1. {}\n2. {}\n3. {}\n4. {}",
        " 8) {}\n 9) {}\n10) {}\n11) {}",
        "1.\t{}\n2.\t{}\n3.\t{}\n4.\t{}",
        "1.{}\n2.{}\n3.{}\n4.{}",
        "1 {}\n2 {}\n3 {}\n4 {}",
        "#1 {}\n#2 {}\n#3 {}\n#4 {}",
        "001 - {}\n002 - {}\n003 - {}\n004 - {}",
        "Level 1: {}\nLevel 2: {}\nLevel 3: {}\nLevel 4: {}",
        "- {}\n- {}\n-{}\n* {}",
        "•\t{}\n•\t{}\n•\t{}\n•\t{}",
        "- [x] {}\n- [ ] **{}**\n- [ ] [{}](https://example.org/a)\n- [ ] {}",
        "**{}**\n**{}**\n**{}**\n**{}**",
        "[list]\n[*]{}\n[*][b]{}[/b]\n[*]{}\n[*]{}\n[/list]",
        "* [[{}]]\n* [[Desert|{}]]\n* {}[1]\n* {}",
        "```\n{}\n{}\n{}\n{}\n```",
        "{} (2 exits)\n{} [secret exit]\n{} - 1 exit\n{}",
        "a) {}\nb) {}\nc) {}\nd) {}",
        "I. {}\nII. {}\nIII. {}\nIV. {}",
        "0:00 {}\n1:23 {}\n12:45 - {}\n1:02:10 {}",
        "1\ufe0f\u20e3 {}\n2\ufe0f\u20e3 {}\n3\ufe0f\u20e3 {}\n4\ufe0f\u20e3 {}",
        "1\n{}\n2\n{}\n3\n{}\n4\n{}",
        "{}\n{}\n{}\n**{}**",
        "{}\n{}\n\n{}\n{}",
        "- {}\n- {}\n- {}\n- {}\n\nTotal: 4 exits",
        "{}, {}, {}, {}",
        "{}, {}, {}, and {}.",
        "{}; {}; {}; {};",
        "{} -> {} → {} > {}",
        "{}\t{}\t{}\t{}",
        "1. {} 2. {} 3. {} 4. {}",
        "{},\n{},\n{},\n{}",
        "{}, {}, {},\n{}",
        '["{}", "{}", "{}", "{}"]',
        '[\n  "{}",\n  "{}",\n  "{}",\n  "{}"\n]',
        "Level\n{}\n{}\n{}\n{}",
        "Levels:\n{}\n{}\n{}\n{}",
        "1\t{}\tAnn\n2\t{}\tBob\n3\t{}\tCy\n4\t{}\tDi",
        'Level,Maker,Time,Notes\n{},Ann,1,"Two\nlines"\n{},Bob,2,\n{},Cy,3,\n{},Di,4,',
        "{}\tLevel\n{}\tLevel\n{}\tGhost house\n{}\tCastle",
        "1,{}\n2,{}\n3,{}\n4,{}",
        "Our list;;\n#;Level name;Exits\n1;{};1\n2;{};2\n;;\n3;{};1\n4;{};1",
        "| # | Level |\n|---|:--|\n| 1 | {} |\n| 2 | {} |\n| 3 | {} |\n| 4 | {} |",
    ],
)
def test_however_it_is_typed_it_is_the_same_list(template):
    assert [(t.name, t.region, t.number) for t in tiles(typed(template))] == [
        (name, "", None) for name in NAMES
    ]


@pytest.mark.parametrize(
    "template",
    [
        "World 1\n{}\n{}\nWorld 2\n{}\n{}",
        "World 1:\n1. {}\n2. {}\n\nWorld 2:\n1. {}\n2. {}",
        "## World 1\n{}\n{}\n## World 2\n{}\n{}",
        "== World 1 ==\n* {}\n* {}\n--- World 2 ---\n* {}\n* {}",
        "**World 1**\n{}\n{}\n[World 2]\n{}\n{}",
        "World 1\n=======\n{}\n{}\n\nWorld 2\n-------\n{}\n{}",
        "- World 1\n  - {}\n  - {}\n- World 2\n  - {}\n  - {}",
        "== World 1 ==\n# {}\n# {}\n== World 2 ==\n#{}\n#{}",
        "World 1\no\t{}\no\t{}\nWorld 2\n\uf0b7\t{}\n\uf0b7\t{}",
        "1. World 1\n   a. {}\n   b. {}\n2. World 2\n   a. {}\n   b. {}",
        "World 1:\n{}\n{}\nWorld 2:\n{}\n{}\nWorld 3:",
        "World 1\tWorld 2\n{0}\t{2}\n{1}\t{3}",
        "Level\tExits\nWorld 1\t\n{}\t1\n{}\t2\nWorld 2\t\n{}\t1\n{}\t1\nTotal\t5",
        "World 1: {}, {}\nWorld 2: {}, {}",
        "World 1\n{}, {}\nWorld 2\n{}, {}",
        "World,Level\n1,{}\n1,{}\n2,{}\n2,{}",
        "World 1\t{}\n\t{}\nWorld 2\t{}\n\t{}",
        "World,Level\nWorld 1,{}\nworld 1,{}\nWorld 2,{}\n,{}",
        "World 1\t{}\nWorld 1\t{}\nWorld 2\t{}\nWorld 2\t{}",
    ],
)
def test_headings_become_regions(template):
    worlds = ["World 1", "World 1", "World 2", "World 2"]
    assert [(t.name, t.region) for t in tiles(typed(template))] == [
        *zip(NAMES, worlds, strict=True)
    ]


@pytest.mark.parametrize(
    ("first", "gap", "second"),
    [
        ("W1", "", "W2"),
        ("World I", "", "World II"),
        ("World 1", "", "Star World"),
        ("Grass Land", "\n", "Dark Kingdom"),
    ],
)
def test_worlds_have_other_names_too(first, gap, second):
    found = tiles(f"{first}\nA\nB\n{gap}{second}\nC\nD")
    assert [tile.region for tile in found] == [first, first, second, second]


def test_words_that_introduce_a_list_do_not_name_it():
    assert read_list("Here are the levels:\nA\nB") == {"name": "My hack", "levels": ["A", "B"]}


def test_a_line_with_bullets_under_it_is_a_heading_whatever_it_is_called():
    found = tiles(typed("Meadow\n- {}\n- {}\nIce Land\n- {}\n- {}"))
    assert [tile.region for tile in found] == ["Meadow", "Meadow", "Ice Land", "Ice Land"]


def test_a_line_that_the_next_is_the_first_of_is_a_heading():
    found = tiles("Isle\nIsle 1\nCastle\n\nPlains\nPlains 1\nPlains 2")
    assert [tile.region for tile in found] == ["Isle", "Isle", "Plains", "Plains"]


def test_commas_in_a_numbered_line_are_part_of_its_name():
    assert [tile.name for tile in tiles("1. Run, Jump, Fall\n2. End")] == ["Run, Jump, Fall", "End"]


def test_levels_numbered_by_world_are_in_those_worlds():
    found = tiles("1-1 Hill\n1-2 Cave\nCastle\n2-1 Dunes\n2-2")
    assert [tile.name for tile in found] == ["1-1 Hill", "1-2 Cave", "Castle", "2-1 Dunes", "2-2"]
    assert [tile.region for tile in found] == ["World 1"] * 3 + ["World 2"] * 2


@pytest.mark.parametrize(
    "template",
    [
        "105 {}\n00A {}\n024 {}\n13B {}",
        "Level 105: {}\nLevel 00a: {}\nLevel 024: {}\nLevel 13b: {}",
        "1. {} (105)\n2. {} (00A)\n3. {} (024)\n4. {} (13B)",
        "$105 - {}\n$00A - {}\n$024 - {}\n$13B - {}",
        "Level 105 - {}\nLevel A - {}\nLevel 24 - {}\nLevel 13B - {}",
        "105\t{}\n00A\t{}\n24\t{}\n13B\t{}",
        "Name,Level number\n{},105\n{},A\n{},24\n{},13B",
    ],
)
def test_lunar_magics_numbers_are_kept_as_the_consoles(template):
    found = [(tile.name, tile.number) for tile in tiles(typed(template))]
    assert found == [*zip(NAMES, (0x29, 0x0A, 0x24, 0x5F), strict=True)]


@pytest.mark.parametrize(
    "names",
    [
        ["8 Bit Hill", "101 Goombas", "Run, Jump, Fall", "Mr. Blizzard", "2.5D", "Act 2: Revenge"],
        ["World 1", "World 2", "World 3"],
        ["Level 1", "Level 2", "Level 3"],
        ["1", "2", "3"],
        ["???", "Ghost House", "Ghost House", "Start", "クッパ城", '<b-side> & "more"'],
        ["#1 Iggy's Castle", "Donut Plains 1", "Donut Plains 2", "#2 Morton's Castle", "End"],
        ["Lost Levels", "Dunes", "Attic", "World 1 Castle", "Pier"],
        ["Area 51", "Hill", "Cave"],
        ["Zone 1 Act 1", "Zone 1 Act 2", "Zone 2 Act 1", "End"],
        ["World 1 Level 1", "World 1 Level 2", "World 2, Level 1", "End"],
        ["A. Lincoln's Hat", "Warp Zone", "Star World", "12:00 Tower", "Total Eclipse"],
        ["Only"],
    ],
)
def test_names_that_only_look_like_numbering_or_headings_are_kept(names):
    assert [tile.name for tile in tiles("\n".join(names))] == names


@pytest.mark.parametrize(
    "text",
    [
        "# Fungus Quest\n\nA\nB",
        "Fungus Quest - level list\nA\nB",
        "Name: Fungus Quest\nA\nB",
        "Fungus Quest\n\nWorld 1\nA\nWorld 2\nB",
        "# Fungus Quest\n## Hills\n- A\n## Caves\n- B",
    ],
)
def test_a_title_names_the_map(text):
    assert read_list(text)["name"] == "Fungus Quest"
    assert [tile.name for tile in tiles(text)] == ["A", "B"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (" \n---\n", "There are no levels in that"),
        ("World,Level,Exits", "There are no levels in that"),
        ("World,Level number\n1,105", "No column has the levels' names"),
        ("A\n" + "long " * 20, '"long long .* is too long for a name'),
        ("Level x\n" * 201, "That is 201 levels, and a map has 200 at most"),
        ("x" * 60_001, "too long for a list of levels"),
    ],
    ids=range(6),
)
def test_what_cannot_be_a_list_is_refused_with_the_cause(text, why):
    with pytest.raises(SetupError, match=why):
        read_list(text)


@pytest.mark.parametrize(
    "text", ['name = "A"\nlevels = ["B"', "name = A", '{"name": "A"', "[[levels]]"]
)
def test_a_broken_file_is_not_taken_for_a_list(text):
    assert not is_a_list(text)


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.sampled_from([*'\n\n\t,;|:#-*"[]()=\0 ', "1", "105", "World 1", "Name", "A", "²"]))
)
def test_any_text_is_a_map_or_a_refusal(pieces):
    try:
        overworld = overworld_of(read_map(read_list("".join(pieces))))
    except SetupError:
        return
    assert len(overworld.doors) == 1
