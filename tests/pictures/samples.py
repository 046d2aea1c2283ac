"""Small pictures, made as they are needed."""

import io

from PIL import Image

import warptable.kit.picture_formats  # noqa: F401 (it teaches Pillow HEIC)

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def halves(left=RED, right=BLUE, size=(64, 32)):
    image = Image.new("RGB", size, right)
    image.paste(left, (0, 0, size[0] // 2, size[1]))
    return image


def saved(image, kind="PNG", **how):
    file = io.BytesIO()
    image.save(file, kind, **how)
    return file.getvalue()


def opened(webp):
    return Image.open(io.BytesIO(webp), formats=["WEBP"])


def looks(webp, place, colour):
    """Is the pixel this colour, give or take what compression does?"""
    pixel = opened(webp).convert("RGBA").getpixel(place)
    return all(abs(one - other) < 12 for one, other in zip(pixel, (*colour, 255), strict=False))


def is_clear(webp, place):
    return opened(webp).convert("RGBA").getpixel(place)[3] == 0
