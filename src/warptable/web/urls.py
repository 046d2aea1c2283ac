"""The one way to make a URL: write its path from the root, and `url` adds the server's sub-path.

Nobody has to call it. Templates' attributes, redirects and a form's `go` all pass through it.
"""

import re
from contextvars import ContextVar

from jinja2.ext import Extension

SUB_PATH = ContextVar("sub_path", default="")
"""Such as "/games", for as long as a request is being answered."""

_JINJA = r"\{\{.*?\}\}|\{%.*?%\}"
_HOLDS_A_URL = "href|src|action|formaction|data-fetches|data-live|data-then"
_OPENING = rf'(?<![\w-])(?:(?:{_HOLDS_A_URL})="(?=[/{{])|data-[\w-]+="(?=/))'
# Jinja's own code is matched only to pass over it: `action="/x"` may be a macro's argument.
_JINJA_OR_ATTRIBUTE = re.compile(rf'{_JINJA}|({_OPENING})((?:{_JINJA}|[^"])*)"', re.DOTALL)


def url(path: str) -> str:
    """Where a browser finds one of our paths. Anything that is not such a path stays as it is."""
    is_ours = path.startswith("/") and not path.startswith("//")
    return SUB_PATH.get() + path if is_ours else path


class UrlAttributes(Extension):
    """Sends each URL attribute through the `url` filter, when a template is compiled.

    So a game's templates work under a sub-path without knowing of one.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _JINJA_OR_ATTRIBUTE.sub(_filtered, source)


def _filtered(found: re.Match[str]) -> str:
    opening, value = found.groups()
    return f'{opening}{{% filter url %}}{value}{{% endfilter %}}"' if opening else found[0]
