from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Meta, Struct, convert, to_builtins

from warptable.engine.errors import ProblemsError, SetupError
from warptable.engine.lenient import ONE_LINE, Id, must_not_be_newer, read_as, read_leniently

Laps = Annotated[int, Meta(ge=1, le=9)]


class Part(Struct, frozen=True):
    id: Id
    count: Laps = 1


class Kart(Struct, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=12), ONE_LINE]
    top_speed: Laps | Literal["flat-out"] = 1
    is_new: bool = False
    notes: Annotated[str, Meta(max_length=50)] = ""
    parts: Annotated[tuple[Part, ...], Meta(max_length=2)] = ()
    laps: dict[Literal["wet", "dry"], Laps] = {}


def problems(**fields):
    return read_leniently(Kart, {"name": "Zip", **fields})[1]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ({"Top Speed": " +3 "}, {"top_speed": 3}),
        ({"top-speed": 3.0}, {"top_speed": 3}),
        ({"topSpeed": "Flat Out"}, {"top_speed": "flat-out"}),
        ({"is_new": "Yes"}, {"is_new": True}),
        ({"parts": "Big Wheel"}, {"parts": (Part("big-wheel"),)}),
        ({"laps": {"WET": "2"}}, {"laps": {"wet": 2}}),
        ({"notes": "One\r\nTwo\n"}, {"notes": "One\nTwo"}),
        ({"notes": None, "parts": None}, {}),
        ({"name": " Zoe\u0308 \n\tB "}, {"name": "Zoë B"}),
        ({"name": 64}, {"name": "64"}),
    ],
)
def test_what_has_only_one_meaning_is_forgiven(written, meant):
    assert read_as(Kart, {"name": "Zip"} | written) == Kart(**{"name": "Zip"} | meant)


@pytest.mark.parametrize("number", [0, 10, 2.5, True, "two", "1,5", float("nan"), [1]])
def test_a_number_is_never_guessed(number):
    [problem] = problems(laps={"dry": number})
    assert problem.startswith("In laps, dry: this must be a whole number from 1 to 9, not ")


def test_every_problem_is_listed_with_its_place():
    assert problems(ntoes="", is_new=2, parts=[{"id": "wheel", "count": 0}, {}]) == [
        'There is no field "ntoes". Did you mean "notes"?',
        "In is_new: this must be true or false, not 2.",
        'In parts "wheel", count: this must be a whole number from 1 to 9, not 0.',
        'In parts #2: "id" is missing.',
    ]


def test_two_spellings_of_one_field_are_refused():
    assert problems(NAME="Zap") == ['"name" is given twice.']
    assert problems(laps={"wet": 1, "Wet": 2}) == ['In laps: "wet" is given twice.']


def test_a_list_may_be_too_long():
    assert problems(parts=["a", "b", "c"]) == ["In parts: there are 3, and the most is 2."]


def test_a_control_character_is_refused_and_spelled_out():
    [problem] = problems(notes="\x1b[31m")
    assert "\\u001b" in problem


def test_a_lenient_reading_keeps_the_rest_and_a_strict_one_nothing():
    written = {"name": "Zip", "top_speed": 99, "is_new": True}
    assert read_leniently(Kart, written)[0] == Kart("Zip", is_new=True)
    with pytest.raises(ProblemsError, match='from 1 to 9, or "flat-out", not 99'):
        read_as(Kart, written)


def test_a_newer_format_asks_for_an_update():
    with pytest.raises(SetupError, match=r"kart is in format 2.*Update Warptable"):
        must_not_be_newer({"Format": "2"}, 1, "kart")


KEYS = st.sampled_from([*Kart.__struct_fields__, "id", "count", "wet"])
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 10) | st.floats() | st.text(max_size=14),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@given(st.dictionaries(KEYS, ANYTHING, max_size=4))
def test_whatever_is_read_also_passes_msgspec(fields):
    kart, found = read_leniently(Kart, {"name": "Zip"} | fields)
    assert found if kart is None else convert(to_builtins(kart), Kart) == kart
