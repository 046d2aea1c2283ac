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


def values(reply):
    """What each named field of the page's one form holds, less the boxes that are not ticked."""
    (tags,) = Page(reply.text).forms
    sent = (t for t in tags if "checked" in t or t.get("type") not in ("radio", "checkbox"))
    return {tag["name"]: tag.get("value") for tag in sent if "name" in tag}


def test_a_refusal_keeps_what_was_typed_as_text_and_leads_back(server):
    host = Person(server).host("Ann", where="phones")
    typed, page = '"><b>' + "n" * 40, server.url + host.page
    form, headers = {"name": typed, "is-ticked": "false"}, BROWSER | {"Referer": page}
    reply = host.request("POST", f"{host.page}/do/add", data=form, headers=headers)
    assert reply.status_code == 422
    assert values(reply) == {"came-from": page, **form}
    assert "Is ticked" not in reply.text


def test_a_stale_answer_is_not_offered_again(server):
    host = Person(server).host("Ann", "Bob")
    form = {"seq": "99", "answer": '"cleared"', "one_ups": "2"}
    reply = host.request("POST", f"{host.page}/do/answer", data=form, headers=BROWSER)
    assert reply.status_code == 409
    assert ("Go back" in reply.text, "Try again" in reply.text) == (True, False)


def test_a_refused_set_up_comes_back_as_the_form_with_all_that_was_on_it(server):
    form = {"dice": "real", "player-0": '"><b>Ann', "head_starts-0": "2", "edition": "melee"}
    form |= {"skip": "Roy", "moves": "3, lots"}
    reply = Person(server).request("POST", "/new/smash", data=form, headers=BROWSER)
    assert reply.status_code == 422
    assert form.items() <= values(reply).items()
    assert "Moves&#34; must be" in reply.text


def test_a_preset_is_saved_and_loaded(server):
    def press(**fields):
        form = {"dice": "real", **fields}
        return Person(server).request("POST", "/new/world/form", data=form, headers=BROWSER)

    assert values(press(save="", preset="Plain", lives=2))["load"] == "Plain"
    loaded = press(load="Plain", lives=9)
    assert values(loaded)["lives"] == "2"
    assert 'class="estimate"' in loaded.text


def test_surprise_me_gives_the_builder_filled_in(server):
    form = {"surprise": "", "method": "points"}
    reply = Person(server).request("POST", "/w/rpg/new/draft", data=form, headers=BROWSER)
    assert values(reply)["name"]
    assert values(reply)["race"]


def test_a_form_never_leads_to_another_site(server):
    headers = BROWSER | {"Referer": "http://stranger.test/"}
    form = {"came-from": f"{server.url}.stranger.test/"}
    reply = Person(server).request("POST", "/lab/world/how-long", data=form, headers=headers)
    assert values(reply)["came-from"] == "/"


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
