import pytest

from tests.web.crawling import Page
from tests.web.visiting import Person

BROWSER = {"Accept": "text/html,*/*"}


@pytest.mark.parametrize("headers", [BROWSER, {"Sec-Fetch-Mode": "navigate"}])
def test_a_browser_is_redirected_where_a_program_gets_json(server, headers):
    person, form = Person(server), {"dice": "real"}
    reply = person.request("POST", "/new/world", data=form, headers=headers)
    assert (reply.status_code, reply.headers["location"][:3]) == (303, "/t/")
    assert person.request("POST", "/new/world", data=form).json()["go"].startswith("/t/")


def test_a_refusal_keeps_what_was_typed_as_text_and_leads_back(server):
    typed, page = '"><b>Ann', f"{server.url}/new/world"
    form = {"dice": "real", "player-0": typed, "player-1": typed}
    reply = Person(server).request(
        "POST", "/new/world", data=form, headers=BROWSER | {"Referer": page}
    )
    (tags,) = Page(reply.text).forms
    assert reply.status_code == 422
    kept = [(tag["name"], tag["value"]) for tag in tags if "name" in tag]
    assert kept == [("came-from", page), *form.items()]


def test_a_form_never_leads_to_another_site(server):
    headers = BROWSER | {"Referer": "http://stranger.test/"}
    form = {"dice": "real", "came-from": f"{server.url}.stranger.test/"}
    reply = Person(server).request("POST", "/new/world/form", data=form, headers=headers)
    assert reply.headers["location"] == "/"


def test_a_form_from_another_site_gets_a_page_that_leaves_the_cookie_alone(client):
    reply = client.post("/new/world", headers=BROWSER | {"Origin": "http://stranger.test"})
    assert (reply.status_code, "<h1>" in reply.text) == (403, True)
    assert "set-cookie" not in reply.headers


def test_a_browser_at_a_name_that_is_not_ours_is_told_in_plain_words(client):
    reply = client.get("/", headers=BROWSER | {"Host": "upstream:8064"})
    assert reply.text.startswith("Warptable does not answer to the name")
    assert "Host header" in reply.text


def test_a_smash_result_can_be_given_as_places(server):
    host = Person(server).host("Ann", "Bob", "Cy", game="smash", stages="in-order")
    assert 'name="by-places"' in host.sees()
    form = {"racer": ["Ann", "Bob", "Cy"], "place": [2, 1, 2], "by-places": ""}
    host.do("answer", seq=host.summary["seq"], **form)
    assert host.request("GET", f"{host.page}/record").json()["answers"] == [["Bob", ["Ann", "Cy"]]]
