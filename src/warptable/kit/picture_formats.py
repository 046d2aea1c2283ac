"""Reads pictures as cameras and editors save them, and writes them as plain WebP."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from PIL import ExifTags, Image, ImageCms, ImageOps
from pillow_heif.as_plugin import register_heif_opener

from warptable.kit.file_kinds import SHARED_KINDS, FileKind
from warptable.kit.files import FileError

MOST_PIXELS, LONGEST_SIDE = 270_000_000, 65_535
QUALITY = 85
PIXELS_IN_A_BAND = 4_000_000
LEFT_TO_RESAMPLE = 1.5
"""Averaging blocks of pixels is quick but coarse, so it stops this far above the wanted size."""

_READABLE = {
    "PNG": FileKind("a PNG", signature=rb"\x89PNG"),
    "JPEG": FileKind("a JPEG", signature=rb"\xff\xd8\xff"),
    "WEBP": FileKind("a WebP", signature=rb"RIFF.{4}WEBP"),
    "HEIF": FileKind("a HEIC", signature=rb".{4}ftyp(?:he[iv][cxms]|m[is]f1)"),
}
_SAVE_IT = "Save it as one of those."
_UNREADABLE = (
    FileKind("a GIF", _SAVE_IT, rb"GIF8[79]a"),
    FileKind("a BMP", _SAVE_IT, rb"BM.{4}\0{4}"),
    FileKind("a TIFF or a camera's raw file", _SAVE_IT, rb"II\*\0|MM\0\*"),
    FileKind("an AVIF", _SAVE_IT, rb".{4}ftypavi[fs]"),
    FileKind("an SVG", _SAVE_IT, rb"\s*(?:<\?xml[^>]*>\s*)?<svg"),
    FileKind("a Photoshop file", _SAVE_IT, rb"8BPS"),
    FileKind("a video", signature=rb".{4}ftyp(?:qt  |isom|mp4|M4V|3gp)|\x1aE\xdf\xa3"),
    *SHARED_KINDS,
    FileKind("text", signature=rb"\xff\xfe|\xfe\xff|[^\0-\x08\x0e-\x1f]+\Z"),
)
_SIGNATURE_BYTES = 4096
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)

Image.MAX_IMAGE_PIXELS = None  # Its limit is below a large map's size. `_opened` has ours.
register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def as_webp(saved: bytes, longest_side: int, is_square: bool) -> tuple[bytes, tuple[int, int]]:
    """The picture, or an animation's first frame, with its size. It is never made larger."""
    with _opened(saved) as original:
        small = _shrunk(original, longest_side, is_square)
        profile, orientation = original.info.get("icc_profile"), _orientation(original)
    image = _in_srgb(small, profile)
    image.info = {}
    image.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    webp = io.BytesIO()
    image.save(webp, "WEBP", quality=QUALITY, method=2)
    return webp.getvalue(), image.size


def check_webp(saved: bytes, longest_side: int) -> tuple[int, int]:
    """Its size, if it is sound."""
    with _opened(saved) as image:
        is_plain = image.format == "WEBP" and not getattr(image, "is_animated", False)
        if not is_plain or max(image.size) > longest_side:
            raise FileError(f"It is not a still WebP of at most {longest_side:,} pixels a side.")
        image.load()
        return image.size


@contextmanager
def _opened(saved: bytes) -> Iterator[Image.Image]:
    """A picture whose header is within the limits. Damage met inside the block is refused too."""
    name = next((name for name, kind in _READABLE.items() if kind.has_signature(saved)), None)
    if name is None:
        raise FileError(_why_unreadable(saved))
    try:
        with Image.open(io.BytesIO(saved), formats=[name]) as image:
            if image.width * image.height > MOST_PIXELS or max(image.size) > LONGEST_SIDE:
                raise FileError(
                    f"It is {image.width:,} by {image.height:,} pixels. A picture can have "
                    f"{MOST_PIXELS // 1_000_000} million at most, and {LONGEST_SIDE:,} a side."
                )
            yield image
    except FileError:
        raise
    except MemoryError:
        raise FileError("This computer has too little memory for it. Make it smaller.") from None
    except _DAMAGE:
        raise FileError(
            f"It is {_READABLE[name].name} picture that is damaged or cut short. "
            "Copy or save it again."
        ) from None


def _why_unreadable(saved: bytes) -> str:
    if not saved:
        return "It is empty."
    wanted = "a PNG, JPEG, WebP or HEIC picture"
    for kind in _UNREADABLE:
        if kind.has_signature(saved[:_SIGNATURE_BYTES]):
            return f"It is {kind.name}, not {wanted}. {kind.goes}".strip()
    return f"It is not {wanted}."


def _shrunk(image: Image.Image, longest_side: int, is_square: bool) -> Image.Image:
    scale = min(1, longest_side / (min if is_square else max)(image.size))
    width, height = (max(1, round(side * scale)) for side in image.size)
    if is_square:
        width = height = min(width, height)
    if image.format in ("JPEG", "MPO"):  # They can be decoded at a half, a quarter or an eighth.
        image.draft(None, (width, height))
    across, down = (min(image.size),) * 2 if is_square else image.size
    left, top = (image.width - across) // 2, (image.height - down) // 2
    factor = max(1, int(max(across, down) / max(width, height) / LEFT_TO_RESAMPLE))
    reduced = _reduced(image, (left, top, left + across, top + down), factor)
    box = (0, 0, across / factor, down / factor)
    return reduced.resize((width, height), Image.Resampling.LANCZOS, box)


def _reduced(image: Image.Image, box: tuple[int, int, int, int], factor: int) -> Image.Image:
    """A box of it, `factor` times smaller. It goes by bands, so the whole is never copied."""
    left, top, right, bottom = box
    rows = factor * max(1, PIXELS_IN_A_BAND // (right - left) // factor)
    size = (len(range(left, right, factor)), len(range(top, bottom, factor)))
    reduced = Image.new(_plain_mode(image), size)
    for row in range(top, bottom, rows):
        band = _in_eight_bits(image.crop((left, row, right, min(row + rows, bottom))))
        reduced.paste(band.convert(reduced.mode).reduce(factor), (0, (row - top) // factor))
    return reduced


def _plain_mode(image: Image.Image) -> str:
    """A mode that can be resampled, and that the picture's colour profile still describes."""
    if image.mode == "CMYK":
        return image.mode
    colours = "L" if Image.getmodebase(image.mode) == "L" else "RGB"
    return f"{colours}A" if image.has_transparency_data else colours


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow opens 16-bit colour as 8-bit, but would clip 16-bit grey to white."""
    if not image.mode.startswith("I"):
        return image
    wide, levels = image.convert("I"), range(2**16)
    grey = wide.point([level >> 8 for level in levels], "L")
    clear = image.info.get("transparency")
    return Image.merge("LA", [grey, wide.point([255 * (level != clear) for level in levels], "L")])


def _orientation(image: Image.Image) -> object:
    with suppress(*_DAMAGE):  # A damaged note is no reason to refuse a sound picture.
        return image.getexif().get(ExifTags.Base.Orientation, 1)
    return 1


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """As RGB or RGBA. A profile that cannot be used is ignored, as browsers ignore it."""
    colours = image.convert(image.mode.removesuffix("A"))
    if profile:
        with suppress(ImageCms.PyCMSError):
            theirs, ours = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, theirs, ours, outputMode="RGB") or colours
    colours = colours.convert("RGB")
    if image.mode.endswith("A"):
        colours.putalpha(image.getchannel("A"))
    return colours
