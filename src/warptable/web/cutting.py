"""Cuts a part out of a picture, so that nothing can be learnt of the rest."""

import io

from PIL import Image

from warptable.kit.pictures import LONGEST_KEPT_SIDE, WHOLE, Box, Cutout

QUALITY = 85
Pixels = tuple[int, int, int, int]


def decode(saved: bytes) -> Image.Image:
    with Image.open(io.BytesIO(saved), formats=["WEBP"]) as image:
        return image.copy()  # The original keeps its decoder, which has two more copies.


def cut(image: Image.Image, cutout: Cutout) -> bytes:
    """A WebP of the cutout. What is shown is copied onto a blank, and the rest is never read."""
    left, top, right, bottom = box = _in_pixels(cutout.box, image)
    inside = _overlap(box, _in_pixels(WHOLE, image))
    part = Image.new("RGBA", _size(inside))
    for shown in (WHOLE,) if cutout.shown is None else cutout.shown:
        piece = _overlap(_in_pixels(shown, image), inside)
        part.paste(image.crop(piece), (piece[0] - inside[0], piece[1] - inside[1]))

    # A box may reach far beyond the picture, so the whole is scaled if it would be huge.
    scale = LONGEST_KEPT_SIDE / max(right - left, bottom - top, LONGEST_KEPT_SIDE)
    whole = Image.new("RGBA", _scaled(_size(box), scale))
    if part.width and part.height:
        corner = round((inside[0] - left) * scale), round((inside[1] - top) * scale)
        whole.paste(part.resize(_scaled(part.size, scale)), corner)
    webp = io.BytesIO()
    whole.save(webp, "WEBP", quality=QUALITY, method=0)
    return webp.getvalue()


def _in_pixels(box: Box, image: Image.Image) -> Pixels:
    """Each edge goes to its nearest pixel, so boxes that touch leave no gap."""
    left, top, right, bottom = box
    width, height = image.size
    return round(left * width), round(top * height), round(right * width), round(bottom * height)


def _overlap(one: Pixels, other: Pixels) -> Pixels:
    left, top = max(one[0], other[0]), max(one[1], other[1])
    right, bottom = min(one[2], other[2]), min(one[3], other[3])
    return (left, top, right, bottom) if left < right and top < bottom else (0, 0, 0, 0)


def _size(box: Pixels) -> tuple[int, int]:
    return box[2] - box[0], box[3] - box[1]


def _scaled(size: tuple[int, int], scale: float) -> tuple[int, int]:
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))
