"""The types that static files are served with."""

import mimetypes

_NEWER_THAN_PYTHONS = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}


def overrule_the_systems_types() -> None:
    """Make `mimetypes`, which Litestar asks, answer the same on every computer.

    Any program can change Windows' registry, and browsers refuse a script sent as text/plain.
    """
    _, built_in = mimetypes.MimeTypes().types_map
    for ending, media_type in (built_in | _NEWER_THAN_PYTHONS).items():
        mimetypes.add_type(media_type, ending)
