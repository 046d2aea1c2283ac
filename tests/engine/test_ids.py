import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from warptable.engine.ids import LONGEST_ID, as_id, bare_id, exact_slug, find_id, slug
from warptable.engine.lenient import Id, read_as
from warptable.engine.names import matching

DIFFERENT_WORDS = [
    ("かき", "かぎ"),
    ("ハン", "パン"),
    ("काम", "कीमा"),
    ("ป่า", "ป้า"),
    ("கல்", "கால்"),
    ("мои", "мой"),
    ("عَلَم", "عِلْم"),
    ("סֵפֶר", "סַפָּר"),
    ("Potion 🔥", "Potion 🧊"),
]


@pytest.mark.parametrize(
    ("name", "wanted"),
    [("Zoë", "zoe"), ("Shy Guy!", "shy-guy"), ("ｶｷﾞ", "カギ"), ("열쇠", "열쇠"), ("❤️", "❤")],
)
def test_an_id_is_made_from_a_name(name, wanted):
    assert slug(name) == wanted


@pytest.mark.parametrize("words", [*DIFFERENT_WORDS, ("🔥", "🧊"), ("ﷺ" * 39 + "a", "ﷺ" * 40)])
def test_different_words_have_different_ids(words):
    assert slug(words[0]) != slug(words[1])


@pytest.mark.parametrize("words", [*DIFFERENT_WORDS, ("Dứa", "Dừa")])
def test_what_is_typed_matches_the_word_with_its_marks(words):
    assert [matching(f"{word}!", words) for word in words] == [[word] for word in words]


def test_accents_may_be_left_out_in_typing():
    assert matching("pokemon", ["Pokémon", "Poke"]) == ["Pokémon"]
    assert find_id("Pokémon", ["poke", "pokemon"]) == "pokemon"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(min_size=1, max_size=40))
@example("한" * 40)
@example("ﷺ" * 40)
@example("ﬃ " * 20)
def test_any_id_from_a_name_reads_back_as_itself(name):
    for made in filter(None, (slug(name), exact_slug(name), bare_id(name), as_id(name))):
        assert len(made) <= LONGEST_ID
        assert read_as(Id, made) == made
