"""The manual in the product. test_sub_path.py follows its links under a sub-path."""

import re
from functools import cache
from html import unescape
from pathlib import Path

import httpx
import pytest

from tests.serving import Server

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--passphrase", "toad") as running:
        yield running


@pytest.fixture(scope="module")
def get(server):
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as host:
        host.post("/passphrase", data={"passphrase": "toad"}, headers={"Origin": server.url})
        yield cache(host.get)


def is_broken(get, link):
    path, _, anchor = link.partition("#")
    reply = get(path)
    return reply.status_code != 200 or (anchor and f'id="{anchor}"' not in reply.text)


def test_every_link_picture_and_anchor_works(get):
    pages = [f"/help/{file.stem}" for file in ROOT.glob("docs/*.md")]
    pages += ["/help", "/help/files/deploy", "/rules/world", "/rules/rpg"]
    links = {
        page + link if link.startswith("#") else unescape(link)
        for page in pages
        for link in re.findall(r'(?:href|src)="(?!https?:)([^"]*)"', get(page).text)
    }
    assert links >= {*pages[:-3], "/rules/kong", "/static/manual/night-lobby.webp"}
    assert [link for link in links if is_broken(get, link)] == []


def test_every_screens_link_to_the_manual_works(get):
    templates = "".join(file.read_text("utf-8") for file in ROOT.glob("src/**/*.html"))
    found = re.findall(r'(?:href="/help|block help_page %})(/[^"{]+)', templates)
    assert {"/hosting", "/clubs", "/lab", "/campaigns", "/world-maps#the-editor"} <= set(found)
    assert [link for link in found if is_broken(get, f"/help{link}")] == []


def test_a_wide_table_names_each_cells_column_for_a_phone(get):
    assert '<td data-column="Default"><code>classic</code></td>' in get("/help/options").text


def test_an_example_file_is_shown_and_source_that_is_not_installed_is_not_linked(get):
    assert "proxy_pass" in get("/help/files/deploy/nginx/root.conf").text
    assert "](../examples/pig)" in (ROOT / "docs" / "new-game.md").read_text("utf-8")
    assert not re.search(r'href="[^"]*examples/pig', get("/help/new-game").text)


@pytest.mark.parametrize(
    "path",
    [
        "/help/nothing",
        "/help/hosting.md",
        "/help/files/pyproject.toml",
        "/help/files/src/warptable/web",
    ],
)
def test_nothing_else_is_served(get, path):
    assert get(path).status_code == 404


def test_a_guest_reads_the_manual_without_the_passphrase_but_not_an_adventures_secrets(client):
    for path in ("/help", "/help/characters", "/static/manual/campaign-roll.webp"):
        assert client.get(path).status_code == 200
    adventure = "src/warptable/games/rpg/data/adventures/the-missing-lunch.toml"
    assert client.get(f"/help/files/{adventure}").status_code == 401
