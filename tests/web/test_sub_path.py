import asyncio
import json
import re
from contextvars import Context
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.sync.client import connect

from tests.browser.scenes import a_fight, played
from tests.serving import Server
from tests.web.crawling import Page, crawl
from tests.web.visiting import RACE, is_cut_off, next_update
from warptable.kit.watching.link import TableLink
from warptable.web.addresses import Network, read_public_url
from warptable.web.app import create_app
from warptable.web.templating import environment
from warptable.web.urls import SUB_PATH as CURRENT_SUB_PATH

ORIGIN, SUB_PATH = "https://party.test", "/Our/Games"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = "--public-url", f"{ORIGIN}{SUB_PATH}/", "--trusted-proxy", "127.0.0.2"
    with Server(tmp_path_factory.mktemp("data"), *flags) as running:
        yield running


@pytest.fixture(scope="module")
def host(server):
    with httpx.Client(
        base_url=server.url, headers={"Origin": ORIGIN}, trust_env=False, timeout=60
    ) as client:
        yield client


def hosted(host, record):
    opened = host.post(f"{SUB_PATH}/api/tables", json=record).json()
    redeeming = f"{SUB_PATH}/t/{opened['code']}/do/redeem"
    return host.post(redeeming, data={"token": opened["token"]}).json()["go"]


@pytest.fixture(scope="module")
def crawled(host):
    records = played("world", 9), played("kong", 18), played("smash", length=3), a_fight()
    tables = [hosted(host, record) for record in records]
    host.post(f"{tables[0]}/do/chances", data={"on": "on"})
    host.post(f"{SUB_PATH}/new/world", data={"dice": "real", "where": "phones"})
    draft = host.post(f"{SUB_PATH}/w/rpg/new/draft", data={"surprise": "", "method": "points"})
    (form,) = Page(f"<form>{draft.json()['html']}</form>").forms
    chosen = [tag for tag in form if "checked" in tag or tag.get("name") == "name"]
    fields = {
        tag["name"]: [t["value"] for t in chosen if t["name"] == tag["name"]] for tag in chosen
    }
    assert "go" in host.post(f"{SUB_PATH}/w/rpg/new/build", data=fields).json()
    pack = host.get("/static/games/rpg/toad-town.toml").content
    assert "go" in host.post(f"{SUB_PATH}/w/rpg/packs", files={"pack": ("a.toml", pack)}).json()
    return crawl(host, [f"{SUB_PATH}/", f"{tables[0]}/key"])


def test_no_link_form_or_asset_escapes_the_sub_path(crawled):
    pages, paths = crawled
    kinds = {urlsplit(path).path.removeprefix(SUB_PATH).split("/")[1] for path in pages}
    assert kinds >= {"", "t", "new", "rules", "lab", "print", "w", "help"}
    assert {path for path in paths if not path.startswith(f"{SUB_PATH}/")} == set()
    assert {path for path in paths if path.count(SUB_PATH) > 1} == set()


@pytest.mark.parametrize(
    ("template", "html"),
    [
        ('<a href="/t/{{ "a&b" }}">', '<a href="/g/t/a&amp;b">'),
        ('<a {% if 1 %}href="{{ "/x" }}"{% endif %}>', '<a href="/g/x">'),
        ('<a href="{{ "https://a.test/" }}">', '<a href="https://a.test/">'),
        ('<a data-polls="/x" data-key="{{ "/me" }}">', '<a data-polls="/g/x" data-key="/me">'),
        ('<a href="{{ dict(a=1, href="/x").href }}">', '<a href="/g/x">'),
        ('{% set link = dict(a=1, href="/x") %}{{ link.href }}', "/x"),
    ],
)
def test_a_template_gets_the_sub_path_in_its_urls_and_nowhere_else(template, html):
    request = Context()
    request.run(CURRENT_SUB_PATH.set, "/g")
    assert request.run(environment().from_string(template).render) == html


def test_every_form_has_what_it_needs_to_work_without_its_script(crawled):
    forms = [form for page in crawled[0].values() for form in page.forms]
    asking = [form for form in forms if "data-confirm" in form[0]]
    uploading = [form for form in forms if any(tag.get("type") == "file" for tag in form)]
    assert min(len(asking), len(uploading)) > 3
    for form, *tags in asking:
        questions = [tag["value"] for tag in tags if tag.get("name") == "ask-first"]
        assert questions == [form["data-confirm"]]
    assert {form[0].get("enctype") for form in uploading} == {"multipart/form-data"}


@pytest.mark.parametrize("prefix", [SUB_PATH, ""], ids=["kept", "stripped"])
def test_what_a_socket_sends_is_under_the_sub_path(server, host, prefix):
    page = hosted(host, played("world", 9)).replace(SUB_PATH, prefix)
    with connect(f"ws://127.0.0.1:{server.port}{page}/live", origin=ORIGIN, proxy=None) as socket:
        paths = [path for _, path in Page(next_update(socket)["html"]).paths]
    assert any("#rule-" in path for path in paths)
    assert all(path.startswith(f"{SUB_PATH}/") for path in paths)


def test_the_qr_code_the_schema_and_the_terminals_links_have_the_sub_path(server, host, run):
    page = hosted(host, RACE)
    assert f"<title>{ORIGIN}{page}</title>" in host.get(page).text
    assert host.get(f"{SUB_PATH}/api/openapi.json").json()["servers"] == [{"url": SUB_PATH}]
    assert f"{ORIGIN}{page}/key#" in run("tables", "--data", server.data).output


def test_slippis_watcher_follows_the_link_in_the_menu(server, host):
    menu = host.get(hosted(host, {**RACE, "game": "smash", "options": {"edition": "melee"}})).text
    link = re.search(r'--table "([^"]+)"', menu)[1]
    assert link.startswith(f"{ORIGIN}{SUB_PATH}/t/")
    assert "is listening" in TableLink(link.replace(ORIGIN, server.url)).check().detail


def test_the_cookie_is_secure_and_narrow_in_public_but_not_on_the_hosts_computer(client):
    def cookie(**headers):
        return set(client.get("/", headers=headers).headers["set-cookie"].split("; "))

    assert {"Secure", f"Path={SUB_PATH}"} <= cookie(host="party.test")
    assert {"Secure", "Path=/"} & cookie() == {"Path=/"}


def test_the_cookie_of_another_warptable_on_the_site_is_not_taken_for_ours(client):
    both = {"Cookie": f"warptable={'a' * 32}; warptable={'b' * 32}"}
    assert f"warptable={'a' * 32};" in client.get("/", headers=both).headers["set-cookie"]


@pytest.mark.parametrize(("address", "is_believed"), [("127.0.0.2", True), ("127.0.0.3", False)])
def test_only_the_trusted_proxy_can_say_who_is_visiting(server, address, is_believed):
    with httpx.Client(transport=httpx.HTTPTransport(local_address=address)) as caller:
        assert is_cut_off(caller, f"{server.url}/api/tables/AAAAA") != is_believed


def test_a_trusted_proxy_that_is_no_address_is_explained(run):
    assert "such as 172.17.0.1" in run("serve", "--trusted-proxy", "nginx").stderr


@pytest.fixture(scope="module")
def loop():
    """Each loop starts a worker of its own for its first import."""
    with asyncio.Runner() as runner:
        yield runner


@pytest.mark.parametrize("strips", [False, True], ids=["kept", "stripped"])
@pytest.mark.parametrize(
    "path", ["/t", "/api", "/new", "/join", "/import", "/static", "/w/rpg", "/new/world", "/é~1"]
)
def test_a_sub_path_may_be_one_of_our_own_routes(store, loop, path, strips):
    network = Network(0, public_url=read_public_url(ORIGIN + path))
    root = network.sub_path
    # Only a sub-path of two parts can make a whole route out of another.
    headers = {"X-Forwarded-Prefix": root} if strips and path.count("/") > 1 else {}

    async def visit(client):
        async def ask(link, method="GET", **more):
            assert link.startswith(root)
            return await client.request(method, link[len(root) * strips :] or "/", **more)

        for home in (root, f"{root}/"):
            assert "What shall we play?" in (await ask(home)).text
        assert "Invite phones" in (await ask(f"{root}/new/world")).text
        assert "Build a character" in (await ask(f"{root}/w/rpg/new/build")).text
        assert "<svg" in (await ask(f"{root}/static/shell/icon.svg")).text
        upload = {"files": {"record": ("a.json", json.dumps(RACE))}, "data": {"dice": "real"}}
        table = (await ask(f"{root}/import", "POST", **upload)).json()["go"]
        code = table.removeprefix(f"{root}/t/")
        assert "Delete table" in (await ask(table)).text
        assert (await ask(f"{root}/join?code={code}")).headers["location"] == table
        assert (await ask(f"{root}/api/tables/{code}")).json()["seq"] == 0

    transport = httpx.ASGITransport(create_app(store, network))
    headers["Origin"] = ORIGIN
    loop.run(
        visit(httpx.AsyncClient(transport=transport, base_url="http://localhost", headers=headers))
    )
