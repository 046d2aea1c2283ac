"""The manual as the server shows it: the repository's own Markdown, with its links translated.

A `path` here is a file's path in the repository, such as "docs/hosting.md".
"""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from markdown_it.token import Token
from markupsafe import Markup

import warptable
from warptable.kit import markdown
from warptable.kit.pages import NoSuchPageError
from warptable.web.urls import SUB_PATH, url

PACKAGE = Path(warptable.__file__).parent
_IN_A_WHEEL = PACKAGE / "manual_files"  # pyproject.toml copies them there.
ROOT = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else PACKAGE.parents[1]
PICTURES = ROOT / "docs" / "pictures"
CONTENTS_HEADING = "## The manual\n"


class HelpPage(NamedTuple):
    title: str
    html: Markup
    sections: Sequence[tuple[str, str]]
    """The anchor and the words of each main heading."""


def contents() -> HelpPage:
    """The README's list of the pages, as a page of its own."""
    section = _read(ROOT / "README.md").partition(CONTENTS_HEADING)[2].partition("\n## ")[0]
    source = re.sub(r"(?m)^#(?=#)", "", CONTENTS_HEADING + section)
    return _rendered(source, "README.md", SUB_PATH.get())._replace(sections=())


def page_called(name: str) -> HelpPage:
    path = f"docs/{name}.md"
    if path not in _pages():
        raise NoSuchPageError("The manual has no such page.")
    return _rendered(_read(_pages()[path]), path, SUB_PATH.get())


def example_at(path: str) -> HelpPage:
    """A file that the manual points to, or the list of a folder of them."""
    if file := _examples().get(path):
        body = f"````\n{_read(file)}\n````"
    elif inside := _examples_under(path):
        body = "\n".join(f"- [{each.removeprefix(f'{path}/')}]({each})" for each in inside)
    else:
        raise NoSuchPageError("The manual has no such file.")
    return _rendered(f"# {posixpath.basename(path)}\n\n{body}", "README.md", SUB_PATH.get())


def address_of(path: str) -> str | None:
    """Where the server shows a file of the repository, if it does."""
    if path == "README.md":
        return "/help"
    if path in _pages():
        return f"/help/{Path(path).stem}"
    if path.startswith("docs/pictures/"):
        return f"/static/manual/{posixpath.basename(path)}"
    if rulebook := re.fullmatch(r"src/warptable/games/(\w+)/rulebook\.md", path):
        return f"/rules/{rulebook[1]}"
    return f"/help/files/{path}" if path in _examples() or _examples_under(path) else None


@cache
def _pages() -> dict[str, Path]:
    return {f"docs/{file.name}": file for file in ROOT.glob("docs/*.md")}


@cache
def _examples() -> dict[str, Path]:
    """Proxies' settings, and the games' built-in maps, boards, packs and adventures."""
    found = {file.relative_to(ROOT).as_posix(): file for file in ROOT.glob("deploy/**/*")}
    for file in PACKAGE.glob("games/*/data/**/*.toml"):
        found[f"src/warptable/{file.relative_to(PACKAGE).as_posix()}"] = file
    return {path: file for path, file in sorted(found.items()) if file.is_file()}


def _examples_under(folder: str) -> list[str]:
    return [path for path in _examples() if path.startswith(f"{folder}/")]


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


@cache
def _rendered(source: str, path: str, _sub_path: str) -> HelpPage:
    """Its links depend on the sub-path."""
    tokens = markdown.parse(source)
    _translate_links(tokens, path)
    _translate_pictures(tokens, path)
    (_, title), *_ = _headings(tokens, "h1")
    return HelpPage(title, markdown.to_html(tokens), list(_headings(tokens, "h2")))


def _translate_links(tokens: Sequence[Token], path: str) -> None:
    """A link to source code that is not installed, as programmers' pages have, is left as words."""
    openings, closings = (
        markdown.inline_tokens(tokens, f"link_{end}") for end in ("open", "close")
    )
    for opening, closing in zip(openings, closings, strict=True):
        link = urlsplit(str(opening.attrs["href"]))
        if link.scheme or not link.path:
            continue
        if address := address_of(_beside(path, link.path)):
            opening.attrSet("href", link._replace(path=url(address)).geturl())
        else:
            opening.hidden = closing.hidden = True


def _translate_pictures(tokens: Sequence[Token], path: str) -> None:
    from PIL import Image

    for picture in markdown.inline_tokens(tokens, "image"):
        file = _beside(path, str(picture.attrs["src"]))
        with Image.open(ROOT / file) as opened:
            width, height = opened.size  # With these, nothing jumps as the pictures arrive.
        picture.attrs |= {"src": url(address_of(file) or ""), "width": width, "height": height}


def _beside(path: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), link))


def _headings(tokens: Sequence[Token], tag: str) -> Iterator[tuple[str, str]]:
    for token, words in pairwise(tokens):
        if token.type == "heading_open" and token.tag == tag:
            yield str(token.attrs["id"]), markdown.plain_text(words)
