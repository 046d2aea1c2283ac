"""A cutout has what is shown, and no trace of the rest."""

from random import Random

import pytest
from PIL import Image

from tests.pictures.samples import BLUE, RED, halves, is_clear, looks, opened
from warptable.kit.pictures import LONGEST_KEPT_SIDE, WHOLE, Cutout
from warptable.web.cutting import cut


@pytest.mark.parametrize("box", [WHOLE, (0.1, 0.2, 0.9, 1.5), (-70, 0, 1, 1)])
def test_pictures_that_differ_only_where_they_are_hidden_give_the_same_bytes(box):
    one, other = (Image.frombytes("RGBA", (64, 64), Random(n).randbytes(16384)) for n in (1, 2))
    for piece in ((5, 7, 27, 33), (27, 7, 41, 19)):
        other.paste(one.crop(piece), piece)
    shown = tuple(tuple(edge / 64 for edge in each) for each in ((5, 7, 27, 33), (27, 7, 41, 19)))
    assert cut(one, Cutout("", box, shown)) == cut(other, Cutout("", box, shown))
    assert cut(one, Cutout("", box)) != cut(other, Cutout("", box))


def test_shown_boxes_are_shares_of_the_whole_picture_and_not_of_the_tile():
    webp = cut(halves(), Cutout("", (0.5, 0, 1, 1), ((-1, -1, 0.75, 2),)))
    assert opened(webp).size == (32, 32)
    assert looks(webp, (8, 16), BLUE)
    assert is_clear(webp, (16, 16))


def test_boxes_that_touch_leave_no_gap():
    sevenths = tuple((n / 7, 0, (n + 1) / 7, 1) for n in range(7))
    assert cut(halves(), Cutout("", shown=sevenths)) == cut(halves(), Cutout(""))


def test_beyond_the_picture_is_transparent():
    webp = cut(halves(), Cutout("", (-0.5, 0, 0.5, 2)))
    assert opened(webp).size == (64, 64)
    assert looks(webp, (48, 16), RED)
    assert is_clear(webp, (16, 16))
    assert is_clear(webp, (48, 48))


@pytest.mark.parametrize(
    "cutout", [Cutout("", (2, 2, 3, 3)), Cutout("", (0.5, 0.5, 0.5, 0.5)), Cutout("", shown=())]
)
def test_a_cutout_of_nothing_is_still_a_picture(cutout):
    assert is_clear(cut(halves(), cutout), (0, 0))


def test_a_huge_box_is_scaled_down():
    webp = cut(halves(), Cutout("", (0, 0, 128, 1)))
    assert opened(webp).size == (LONGEST_KEPT_SIDE, 16)
    assert looks(webp, (24, 8), BLUE)
    assert is_clear(webp, (32, 8))
