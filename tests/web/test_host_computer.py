import re
import socket
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.pretend_lan import LAN_ADDRESS, SHOWN_ADDRESS, LanServer, needs_linux
from tests.serving import Server
from tests.web.visiting import Person, next_update
from warptable.tables.store import Store
from warptable.web.addresses import Network
from warptable.web.host_computer import is_host_computer
from warptable.web.routes.home import TABLES_A_PAGE

HERE = "127.0.0.1:8064"
PROXIED = {"X-Forwarded-For": "203.0.113.9"}


def counts(network=None, peer="127.0.0.1", method="POST", version="1.1", **changed):
    """Does a browser's own request count, with these changes? A header of None is left out."""
    headers = {"host": HERE, "origin": f"http://{HERE}", "connection": "keep-alive", **changed}
    sent = [(n.replace("_", "-").encode(), v.encode()) for n, v in headers.items() if v is not None]
    scope = {"client": peer and (peer, 50000), "http_version": version, "headers": sent}
    return is_host_computer(
        scope | ({"method": method} if method else {}), network or Network(8064)
    )


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"network": Network(8064, lan=True)},
        {"method": "GET", "origin": None},
        {"host": "localhost:8064", "origin": "http://localhost:8064"},
        {"network": Network(80), "host": "localhost", "origin": "http://localhost"},
        {"method": None, "connection": "Upgrade"},
        {"method": None, "connection": "keep-alive, Upgrade"},
    ],
    ids=str,
)
def test_a_browser_that_talks_straight_to_loopback_is_on_the_hosts_computer(change):
    assert counts(**change)


@pytest.mark.parametrize(
    "change",
    [
        {"peer": "192.168.1.7"},
        {"peer": "127.0.0.2"},
        {"peer": None},
        {"network": Network(8064, trusted_proxies=("10.0.0.1",))},
        {"network": Network(8064, public_url="https://games.test")},
        *({"host": h, "origin": f"http://{h}"} for h in ("127.0.0.1:80", "192.168.1.20:8064", "")),
        {"host": "localhost:8064.games.test", "origin": "http://localhost:8064.games.test"},
        *({name: "x"} for name in ("forwarded", "x_forwarded_for", "x_forwarded_proto", "via")),
        *({name: ""} for name in ("x_real_ip", "cf_connecting_ip", "tailscale_user_login")),
        {"version": "1.0"},
        *({"connection": value} for value in ("close", "upgrade", None)),
        *({"origin": value} for value in ("https://games.test", "null", "http://127.0.0.1", None)),
        {"method": "GET", "origin": "https://games.test"},
        {"method": None, "connection": "upgrade", "origin": None},
    ],
    ids=str,
)
def test_any_one_sign_of_another_device_or_a_proxy_is_enough_to_refuse(change):
    assert not counts(**change)


@pytest.mark.parametrize(
    "path",
    ["/computer/phones", "/computer/host/{code}", "/computer/watch/{code}", "/computer/quit"],
)
def test_nothing_can_be_done_through_a_proxy(server, path):
    host, stranger = Person(server).host(), Person(server)
    refused = stranger.request("POST", path.format(code=host.code), headers=PROXIED)
    assert refused.status_code == 403
    assert "only on the computer that runs Warptable" in refused.text


def test_through_a_proxy_no_table_is_listed_and_a_watcher_is_told_where_to_go(server):
    host, stranger = Person(server).host(), Person(server)
    home, table = (stranger.request("GET", at, headers=PROXIED).text for at in ("/", host.page))
    assert host.code not in home
    assert "/computer/" not in home + table
    assert f"open <b>{server.url}</b>" in table


def test_a_host_with_no_cookie_gets_nothing_until_the_button_is_pressed(server):
    lost = Person(server, Person(server).host("Ann", game="rpg").page)
    button = f"/computer/host/{lost.code}"
    shown = [lost.request("GET", "/").text, lost.sees()]
    with Store(server.data) as store, store.reading() as db:
        token = db.table(lost.code).host_token
    assert all(f'action="{button}"' in page and token not in page for page in shown)
    assert lost.request("GET", button).status_code == 405
    assert lost.request("GET", f"{lost.page}/record").status_code == 403

    assert lost.request("POST", button).json() == {"go": lost.page}
    assert lost.request("GET", f"{lost.page}/record").status_code == 200
    assert button not in lost.request("GET", "/").text + lost.sees()


def test_a_seat_does_not_hide_a_table_from_the_list(server):
    player = Person(server, Person(server).host(where="phones").page)
    player.do("join", name="Bob")
    assert f"/computer/host/{player.code}" in player.request("GET", "/").text


def test_older_tables_are_on_a_later_page(server):
    host, lost = Person(server), Person(server)
    oldest, *_ = [host.host().code for _ in range(TABLES_A_PAGE + 1)]
    first = lost.request("GET", "/").text
    assert oldest not in first
    assert f"?others={TABLES_A_PAGE}" in first
    assert oldest in lost.request("GET", f"/?others={TABLES_A_PAGE}").text


def test_quit_asks_first_and_then_stops_cleanly(tmp_path):
    with Server(tmp_path) as server:
        host = Person(server).host()
        assert "Quit Warptable?" in host.request("GET", "/computer/quit").text
        with host.watch():
            assert "has stopped" in host.request("POST", "/computer/quit").json()["html"]
            assert server.wait() == 0
    assert "Every table is saved" in server.output
    assert not list(tmp_path.glob("running-*"))


def test_with_no_script_quits_last_page_needs_nothing_of_the_server(tmp_path):
    with Server(tmp_path) as server:
        last = Person(server).request("POST", "/computer/quit", headers={"Accept": "text/html"})
        assert server.wait() == 0
    assert "<h1>Warptable has stopped</h1>" in last.text
    assert not re.search("href=|src=|<form", last.text)


def switch(person, **form):
    return person.request("POST", "/computer/phones", data=form)


def invitation(screen):
    return next_update(screen)["regions"]["invite"]


@needs_linux
def test_the_switch_opens_and_closes_the_port_and_keeps_the_hosts_screens(tmp_path):
    with LanServer(tmp_path) as server:
        host, other = (Person(server).host(where="phones") for _ in range(2))
        with host.watch() as screen, other.watch() as other_screen:
            next_update(screen), next_update(other_screen)
            assert not server.listens_to_phones

            assert switch(host, on="on").status_code == 200
            for each in (screen, other_screen):
                assert f"http://{SHOWN_ADDRESS}:{server.port}/t/" in invitation(each)
            phone = Person(SimpleNamespace(url=server.lan_url), host.page)
            assert switch(phone).status_code == 403

            with phone.watch() as phones_screen:
                next_update(phones_screen)
                assert "No phone" not in next_update(screen)["regions"]["no-phone-yet"]
                assert switch(host).status_code == 200
                with pytest.raises(ConnectionClosed):
                    next_update(phones_screen), next_update(phones_screen)
            assert not server.listens_to_phones
            assert all('class="qr"' not in invitation(each) for each in (screen, other_screen))


@needs_linux
def test_the_switch_is_remembered_and_the_flag_is_not(tmp_path):
    with LanServer(tmp_path, "--lan") as server:
        assert server.listens_to_phones
    with LanServer(tmp_path) as server:
        assert not server.listens_to_phones
        switch(Person(server), on="on")
    with LanServer(tmp_path, "--public-url", "https://games.test") as server:
        assert not server.listens_to_phones
    with LanServer(tmp_path) as server:
        assert server.listens_to_phones
        switch(Person(server))
        server.kill()
        assert not server.start().listens_to_phones


@needs_linux
def test_a_port_that_is_taken_on_the_network_is_explained_and_the_server_goes_on(tmp_path):
    with LanServer(tmp_path) as server:
        with socket.create_server((LAN_ADDRESS, server.port)):
            refused = switch(Person(server), on="on")
        assert f"port {server.port} is in use" in refused.json()["detail"]
        assert "Phones cannot join" in httpx.get(server.url, trust_env=False).text
        assert switch(Person(server), on="on").status_code == 200
        assert server.listens_to_phones


def test_a_deleted_table_is_brought_back_from_the_hosts_computer_with_no_cookie(server):
    host = Person(server).host("Ann", "Bob")
    host.do("delete")
    again = Person(server, host.page)
    assert again.request("POST", f"{host.page}/restore", headers=PROXIED).status_code == 404
    assert f"{host.page}/restore" not in again.request("GET", "/", headers=PROXIED).text
    assert f"{host.page}/restore" in again.request("GET", "/").text
    again.request("POST", f"{host.page}/restore")
    assert again.do("rename", title="Mine").status_code == 200
