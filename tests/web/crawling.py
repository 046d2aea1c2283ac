"""Follows every link and asset from some pages, and keeps what it finds."""

import re
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

FOLLOWED = ("href", "src")
_IN_A_SCRIPT = re.compile(r"""(?<!url\()["'`](/\w[^"'`]*)""")
_IN_A_STYLESHEET = re.compile(r"""(?:url\(|@import )["']?(/[^"')]*)""")
_IMPORT = re.compile(r'(?:from|@import) "([^"]+)"')


class Page(HTMLParser):
    """`paths` has each attribute that is a path from the root, and `forms` each form's tags."""

    def __init__(self, html):
        super().__init__()
        self.paths, self.forms, self._form = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        rooted = ((name, value) for name, value in attrs if (value or "").startswith("/"))
        self.paths += [(name, value) for name, value in rooted if name != "data-keys"]
        if tag == "form":
            self._form = []
            self.forms.append(self._form)
        self._form.append(dict(attrs))

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = []


def crawl(client, starts):
    """The pages by path, and every path from the root that a page, script or stylesheet has."""
    waiting, seen, pages, paths = list(starts), set(), {}, set()
    while waiting:
        if (path := waiting.pop()) in seen:
            continue
        seen.add(path)
        reply = client.get(path)
        assert reply.status_code == 200, path
        kind = reply.headers["content-type"]
        if "html" in kind:
            page = pages[path] = Page(reply.text)
            paths |= {value for _, value in page.paths}
            waiting += [value.partition("#")[0] for name, value in page.paths if name in FOLLOWED]
        elif urlsplit(path).path.endswith((".js", ".css")):
            written = _IN_A_SCRIPT if path.endswith(".js") else _IN_A_STYLESHEET
            paths |= set(written.findall(reply.text))
            waiting += [urljoin(path, each) for each in _IMPORT.findall(reply.text)]
    return pages, paths
