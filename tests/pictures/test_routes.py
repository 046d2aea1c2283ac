"""Uploading to a real server, and what each viewer can then fetch."""

import sqlite3
from contextlib import closing

import pytest

from tests.pictures.samples import BLUE, GREEN, RED, halves, is_clear, looks, saved
from tests.web.visiting import Person
from warptable.kit.files import MEBIBYTE
from warptable.kit.pictures import prepare

PNG = saved(halves())
LEFT, RIGHT = (8, 16), (56, 16)


@pytest.fixture
def host(server):
    return Person(server).host("Ann", "Bob", game="album")


@pytest.fixture
def guest(server, host):
    person = Person(server, host.page)
    host.do("hand-over", name="Bob", to="free").raise_for_status()
    person.do("claim", name="Bob").raise_for_status()
    return person


def send(person, file=PNG, kind="map", do="hang", **more):
    form = {"data": {"kind": kind, "do": do}, "files": {"picture": ("my map.png", file)}}
    return person.request("POST", f"{person.page}/upload", **form, **more)


def hang(person, file=PNG, kind="map"):
    reply = send(person, file, kind)
    assert reply.status_code == 200, reply.text
    return prepare(file, kind, 64).id


def fetch(person, name, **query):
    return person.request("GET", f"{person.page}/picture/{name}", params=query)


def stored(server, person):
    with closing(sqlite3.connect(server.data / "warptable.sqlite3")) as db:
        return [
            row[0] for row in db.execute("SELECT id FROM pictures WHERE code = ?", [person.code])
        ]


def test_an_uploaded_picture_is_served_as_an_image_that_a_browser_may_keep(host):
    reply = fetch(host, hang(host))
    assert reply.content == prepare(PNG, "map", 64).saved
    assert reply.headers["content-type"] == "image/webp"
    assert reply.headers["x-content-type-options"] == "nosniff"
    assert reply.headers["cache-control"].startswith("private, max-age=")


def test_a_guest_and_the_hosts_tv_get_only_what_is_shown(host, guest):
    name = hang(host)
    assert looks(fetch(host, name).content, RIGHT, BLUE)
    for reply in (fetch(guest, name), fetch(host, name, view="tv")):
        assert looks(reply.content, LEFT, RED)
        assert is_clear(reply.content, RIGHT)


def test_a_secret_picture_looks_like_one_that_does_not_exist(host, guest):
    name = hang(host, kind="secret")
    assert fetch(host, name).status_code == 200
    replies = fetch(guest, name), fetch(host, name, view="tv"), fetch(guest, "nothing")
    assert {(r.status_code, r.content, r.headers["cache-control"]) for r in replies} == {
        (404, b"", "no-store")
    }


def test_looking_back_shows_that_steps_pictures_and_never_an_undone_one(host):
    first = hang(host)
    host.answer({"do": "clear"})
    assert [fetch(host, first, at=step).status_code for step in (0, 1, 2)] == [404, 200, 404]
    second = hang(host, saved(halves(GREEN)))
    assert fetch(host, second).status_code == 200
    host.do("undo", seq=host.summary["seq"]).raise_for_status()
    assert fetch(host, second).status_code == fetch(host, second, at=3).status_code == 404
    assert fetch(host, first, at="soon").status_code == 400


def test_naming_another_tables_picture_does_not_fetch_it(server, host):
    name = hang(host)
    assert fetch(host, name).status_code == 200
    other = Person(server).host("Cy", game="album")
    other.answer({"do": "hang", "picture": name})
    assert fetch(other, name).status_code == 404


def test_a_refused_command_stores_nothing(server, host):
    reply = send(host, do="burn")
    assert (reply.status_code, reply.json()) == (422, {"detail": "A picture can only be hung."})
    assert stored(server, host) == []


def test_a_file_that_is_no_picture_is_named(host):
    reply = send(host, b"%PDF-1.7")
    assert reply.status_code == 400
    assert reply.json()["detail"].startswith('"my map.png" could not be used. It is a PDF, not')


def test_a_guest_uploads_and_a_watcher_does_not(server, host, guest):
    assert send(Person(server, host.page)).status_code == 403
    name = hang(guest, kind="portrait")
    assert stored(server, host) == [name]


def test_a_guest_has_a_lower_limit_whether_or_not_the_size_is_announced(host, guest):
    padded = PNG + bytes(33 * MEBIBYTE)
    head = b'--x\r\nContent-Disposition: form-data; name="picture"; filename="a"\r\n\r\n'
    unannounced = guest.request(
        "POST",
        f"{guest.page}/upload",
        content=iter([head, padded, b"\r\n--x--\r\n"]),
        headers={"Content-Type": "multipart/form-data; boundary=x"},
    )
    for reply in (send(guest, padded), unannounced):
        assert (reply.status_code, reply.json()["detail"]) == (413, "That is larger than 32 MiB.")
    assert send(host, padded).status_code == 200


def test_without_a_script_an_upload_leads_back_and_a_refusal_asks_for_the_file_again(host):
    browsing = {"headers": {"Accept": "text/html"}}
    assert send(host, **browsing).headers["location"] == host.page
    refusal = send(host, b"words", **browsing).text
    assert "It is text, not a PNG" in refusal
    assert 'type="file"' in refusal


def test_a_preview_comes_from_the_viewers_own_state(host, guest):
    name = hang(host, kind="secret")

    def preview(person, **query):
        accept = {"Accept": "application/json"}
        return person.request("GET", f"{host.page}/preview", params=query, headers=accept)

    assert preview(host, of="wall").json() == {"hung": [name]}
    assert preview(guest, of="wall").json() == {"hung": []}
    assert preview(host, of="door").json() == {"detail": "There is only the wall."}
    assert preview(host).status_code == 400


def test_a_game_without_pictures_has_none_of_these_pages(server):
    host = Person(server).host("Ann", "Bob")
    replies = send(host), fetch(host, "any"), host.request("GET", f"{host.page}/preview")
    assert [reply.status_code for reply in replies] == [404] * 3


def test_a_bundle_from_the_page_brings_its_pictures_back(server, host):
    name, other = hang(host), Person(server)
    bundle = host.request("GET", f"{host.page}/bundle").content
    other.page = other.request("POST", "/import", files={"record": ("a", bundle)}).json()["go"]
    assert fetch(other, name).content == prepare(PNG, "map", 64).saved
