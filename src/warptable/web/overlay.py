"""The looks that an overlay's address can ask for."""

from collections.abc import Mapping

from warptable.engine.wording import listing, quote
from warptable.kit.forms import FormError

PLACES = {
    "bottom": "A strip along the bottom",
    "top": "A strip along the top",
    "top-left": "The top left corner",
    "top-right": "The top right corner",
    "bottom-left": "The bottom left corner",
    "bottom-right": "The bottom right corner",
}


def overlay_classes(query: Mapping[str, str]) -> str:
    """The page's CSS classes, from `place` and `hide`."""
    place = query.get("place", "bottom")
    if place not in PLACES:
        raise FormError(f"An overlay has no place {quote(place)}. Give {listing(PLACES, 'or')}.")
    edges = [f"at-{edge}" for edge in place.split("-")]
    hides = query.get("hide", "no") not in ("no", "off", "false", "0")
    return " ".join(["corner" if len(edges) > 1 else "strip", *edges, *["hides"] * hides])
