"""Through real proxies. Run these with `pytest tests/platforms`."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.evening import START, Evening, answer, connected, headline, press, reach
from tests.browser.scenes import host_of, played
from tests.platforms.proxies import proxied
from tests.web.visiting import RACE, is_cut_off

MEBIBYTE = 2**20
one_way = pytest.mark.parametrize("site", [("nginx", "sub-path")], indirect=True, ids="-".join)


class ProxiedEvening(Evening):
    def __init__(self, browser, site):
        super().__init__(browser, site.server, site.origin)
        self.sub_path = site.sub_path

    def screen(self, url="/", *size, **more):
        url = self.sub_path + url if url.startswith("/") else url
        return super().screen(url, *size, ignore_https_errors=True, **more)


@contextmanager
def evening_at(browser, site):
    evening = ProxiedEvening(browser, site)
    yield evening
    for context in browser.contexts:
        context.close()
    assert evening.errors == []


def test_a_phone_follows_the_qr_code_and_plays(browser, site):
    with evening_at(browser, site) as evening:
        host, ann, bob = evening.party("Ann", "Bob")
        assert ann.url.startswith(f"{site.url}/t/")
        answer(ann, 5)
        answer(bob, 2)
        reach(host, 2)
        (cookie,) = ann.context.cookies()
        assert (cookie["secure"], cookie["path"]) == (True, site.sub_path or "/")


@one_way
def test_long_house_rules_still_get_an_estimate(browser, site):
    with evening_at(browser, site) as evening:
        page = evening.screen("/new/world")
        page.get_by_text("More options").click()
        with page.expect_response(lambda r: len(r.request.post_data or "") > 16000) as asked:
            page.get_by_label("House rules").fill("星" * 2000)
            page.get_by_label("House rules").blur()
        assert asked.value.ok
        expect(page.locator(".estimate")).to_be_visible()


def test_the_address_works_without_its_final_slash(site):
    with site.client() as guest:
        assert guest.get(site.sub_path or "/").status_code in (200, 301, 302)
        assert "What shall we play?" in guest.get(f"{site.sub_path}/").text


def test_only_warptable_limits_an_upload(site):
    def upload(size):
        files = {"record": ("ours.json", json.dumps(RACE).ljust(size))}
        return guest.post(f"{site.sub_path}/import", files=files, data={"dice": "real"}).json()

    with site.client() as guest:
        assert upload(3 * MEBIBYTE)["go"].startswith(f"{site.sub_path}/t/")
        too_large = guest.post(f"{site.sub_path}/api/tables", content=b" " * 9 * MEBIBYTE)
        assert "MiB" in too_large.json()["detail"]


def test_one_guest_guessing_codes_does_not_shut_out_another(site):
    path = f"{site.sub_path}/api/tables/AAAAA"
    with site.client("127.0.0.2") as guesser, site.client("127.0.0.3") as other:
        assert is_cut_off(guesser, path)
        assert other.get(path).status_code == 404


@pytest.mark.parametrize("program", ["nginx", "caddy"])
def test_the_page_says_when_the_proxy_cannot_reach_the_server(browser, tmp_path, program):
    with proxied(tmp_path, program, "sub-path") as site, evening_at(browser, site) as evening:
        host = evening.host("Ann", "Bob")
        site.server.kill()
        expect(host.locator("#offline")).to_contain_text("The proxy cannot reach Warptable")
        site.server.start()
        expect(host.locator("#offline")).to_be_hidden()


def test_the_page_says_what_is_wrong_with_nginxs_defaults(browser, tmp_path):
    with (
        proxied(tmp_path, "nginx", "sub-path-stripped", settings="") as site,
        evening_at(browser, site) as evening,
    ):
        page = evening.screen("/")
        page.get_by_text("Import a record").click()
        record = {"name": "a.json", "mimeType": "text/plain", "buffer": b" " * 2 * MEBIBYTE}
        page.locator("[name=record]").set_input_files(record)
        press(page, "Import")
        expect(page.locator(".problem", has_text="client_max_body_size")).to_be_visible()
        page.goto(f"{site.url}/new/world")
        press(page, START)
        expect(headline(page)).to_be_visible()
        expect(page.locator("#offline")).to_contain_text("does not pass WebSockets")


def test_the_page_says_when_the_proxy_hides_its_address(browser, tmp_path):
    with (
        proxied(tmp_path, "nginx", "root", settings="", public_url=False) as site,
        evening_at(browser, site) as evening,
    ):
        page = evening.screen("/new/world")
        press(page, START)
        expect(page.locator(".problem")).to_contain_text("--public-url")
        with site.client() as program:
            del program.headers["Origin"]
            code = program.post("/api/tables", json=RACE).json()["code"]
        page.goto(f"/t/{code}")
        expect(page.locator("#offline")).to_contain_text("pass on the Host and Origin")


@one_way
def test_a_tv_follows_a_rematch(browser, site):
    with evening_at(browser, site) as evening:
        host = host_of(evening, played("smash", length=3))
        tv, first = connected(evening.screen(f"{host.url}/tv")), host.url
        press(host, "Rematch")
        expect(host).not_to_have_url(first)
        expect(tv).to_have_url(f"{host.url}/tv")
