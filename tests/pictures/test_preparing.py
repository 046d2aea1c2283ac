"""Pictures as cameras and editors save them."""

import struct
import subprocess
import sys
import zlib
from random import Random

import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps

from tests.pictures.samples import BLUE, GREEN, RED, halves, is_clear, looks, opened, saved
from warptable.kit import picture_formats
from warptable.kit.files import FileError
from warptable.kit.pictures import PICTURE_ID, prepare

FORMATS = ["PNG", "JPEG", "WEBP", "HEIF"]
LEFT, RIGHT = (8, 16), (56, 16)


def webp_of(image, kind="PNG", **how):
    return prepare(saved(image, kind, **how), "map", 64).saved


@pytest.mark.parametrize("kind", FORMATS)
def test_a_photo_is_turned_upright_and_loses_its_metadata(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Ann's phone"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    file = saved(halves(), kind, exif=exif.tobytes(), icc_profile=profile, xmp=b"<where/>")
    picture = prepare(file, "scene", 64)
    assert (picture.width, picture.height) == (32, 64)
    assert looks(picture.saved, (16, 8), RED)
    assert looks(picture.saved, (16, 56), BLUE)
    assert not {"exif", "icc_profile", "xmp"} & opened(picture.saved).info.keys()


def test_an_id_is_the_kind_and_a_hash_of_the_result():
    ids = [prepare(saved(halves(colour)), "map", 64).id for colour in (RED, RED, GREEN)]
    assert ids[0] == ids[1] != ids[2]
    assert PICTURE_ID.fullmatch(ids[0])
    assert prepare(saved(halves()), "token", 64).id == ids[0].replace("map", "token")


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize(
    ("size", "is_square", "result"),
    [
        ((1001, 503), False, (100, 50)),
        ((503, 1001), True, (100, 100)),
        ((40, 30), False, (40, 30)),
        ((40, 30), True, (30, 30)),
        ((5000, 2), False, (100, 1)),
    ],
)
def test_it_is_shrunk_and_never_enlarged(kind, size, is_square, result):
    picture = prepare(saved(halves(size=size), kind), "map", 100, is_square=is_square)
    assert (picture.width, picture.height) == opened(picture.saved).size == result


def test_a_square_is_cut_from_the_middle_and_bands_leave_no_seams(monkeypatch):
    monkeypatch.setattr(picture_formats, "PIXELS_IN_A_BAND", 5000)
    framed = ImageOps.expand(Image.new("RGB", (401, 401), GREEN), (300, 0), RED)
    webp = prepare(saved(framed), "token", 32, is_square=True).saved
    assert all(looks(webp, (x, y), GREEN) for x in (0, 31) for y in range(32))


@pytest.mark.parametrize(
    ("mode", "kind"), [("P", "PNG"), ("RGBA", "PNG"), ("CMYK", "JPEG"), ("RGBA", "HEIF")]
)
def test_colours_survive_any_mode(mode, kind):
    webp = webp_of(halves().convert(mode), kind)
    assert looks(webp, LEFT, RED)
    assert looks(webp, RIGHT, BLUE)


def test_grey_of_one_and_sixteen_bits_keeps_its_shade():
    assert looks(webp_of(Image.new("I;16", (64, 32), 0x8000)), LEFT, (128, 128, 128))
    assert looks(webp_of(Image.new("1", (64, 32), 1)), LEFT, (255, 255, 255))


@pytest.mark.parametrize(
    ("image", "how"),
    [
        (Image.new("RGBA", (64, 32)), {}),
        (Image.new("LA", (64, 32)), {}),
        (Image.new("P", (64, 32)), {"transparency": 0}),
        (Image.new("RGB", (64, 32), RED), {"transparency": RED}),
        (Image.new("I;16", (64, 32), 300), {"transparency": 300}),
    ],
)
def test_transparency_is_kept(image, how):
    assert is_clear(webp_of(image, **how), LEFT)


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "MPO"])
def test_an_animation_gives_its_first_frame(kind):
    webp = webp_of(halves(), kind, save_all=True, append_images=[halves(GREEN)])
    assert looks(webp, LEFT, RED)
    assert not opened(webp).is_animated


def test_a_colour_profile_is_applied_and_a_broken_one_ignored():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"gXYZ", b"rXYZ").replace(b"????", b"gXYZ")
    assert looks(webp_of(halves(), icc_profile=swapped), LEFT, GREEN)
    assert looks(webp_of(halves(), icc_profile=b"nonsense", exif=b"Exif\0\0junk"), LEFT, RED)


def claiming(width, height):
    """A small PNG whose header gives another size."""
    png = saved(halves())
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (b"", "It is empty"),
        (saved(halves(), "GIF"), "It is a GIF, not a PNG, JPEG, WebP or HEIC picture. Save it"),
        (b"<svg onload='x'/>", "It is an SVG"),
        (b"\0\0\0\x14ftypqt  ", "It is a video"),
        (b'{"game": "world"}', "It is text"),
        (bytes(100), "It is not a PNG"),
        (claiming(20_000, 14_000), "20,000 by 14,000 pixels. A picture can have 270 million"),
        (claiming(1, 70_000), "65,535 a side"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(file, words):
    with pytest.raises(FileError, match=words):
        prepare(file, "map", 64)


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_damage_is_refused_and_never_crashes(kind):
    random, exif = Random(0), Image.Exif()
    exif[ExifTags.Base.Orientation] = 3
    file = saved(
        Image.frombytes("RGB", (48, 48), random.randbytes(6912)), kind, exif=exif.tobytes()
    )
    with pytest.raises(FileError, match="damaged or cut short"):
        prepare(file[: len(file) // 2], "map", 64)
    outcomes = set()
    for place in range(0, 240, 3):
        try:
            outcomes.add(type(prepare(file[:place] + b"\x7f" + file[place + 1 :], "map", 8).saved))
        except FileError:
            outcomes.add(FileError)
    assert outcomes == {bytes, FileError}


def test_the_server_starts_without_loading_pillow():
    check = "import sys, warptable.web.app; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
