import shutil
import socket
import webbrowser

import msgspec
import pytest

from tests.serving import Server
from warptable.web.instances import Instance, find_running


@pytest.fixture
def opened(monkeypatch):
    urls = []
    monkeypatch.setenv("BROWSER", "none")
    monkeypatch.setattr(webbrowser, "open", urls.append)
    return urls


def test_a_second_start_opens_the_first_ones_page(run, server, opened):
    for flags in ([], ["--port", server.port], ["--no-browser"]):
        result = run("serve", "--data", server.data, *flags)
        assert result.exit_code == 0
        assert f"already running at {server.url}" in result.stdout
    assert opened == [server.url] * 2


def test_a_second_start_says_that_lan_has_not_taken_effect(run, server, opened):
    assert "Let phones join" in run("--data", server.data, "--lan").stdout


@pytest.mark.parametrize("flag", ["--passphrase", "--public-url"])
def test_a_second_start_does_not_pretend_to_have_added_a_safeguard(run, server, opened, flag):
    result = run("--data", server.data, flag, "games.test")
    assert (result.exit_code, opened) == (1, [])
    assert "but not with that" in result.stderr


def test_another_port_is_another_server_on_the_same_folder(server):
    with Server(server.data) as second:
        assert second.port != server.port
        second.interrupt()
    assert find_running(server.data, None)[0].port == server.port


def test_a_copy_of_the_folder_is_not_the_one_that_is_running(run, server, tmp_path):
    shutil.copytree(server.data, tmp_path / "copy")
    result = run("--data", tmp_path / "copy", "--port", server.port)
    assert result.exit_code == 1
    assert f"Port {server.port} is in use" in result.stderr


def test_a_stale_note_is_not_believed(server, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        dead = spare.getsockname()[1]
    for port in (dead, server.port):
        (tmp_path / f"running-{port}.json").write_bytes(msgspec.json.encode(Instance(port)))
    (tmp_path / "running-1.json").write_bytes(b"\xff{")
    assert find_running(tmp_path, None) is None
    assert not (tmp_path / f"running-{dead}.json").exists()
