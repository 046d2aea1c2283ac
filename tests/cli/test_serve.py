import errno
import socket

import httpx
import pytest

from tests.serving import Server


def test_a_port_in_use_is_explained(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("--port", port, "--no-browser")
    assert result.exit_code == 1
    assert f"Port {port} is in use" in result.stderr


def test_a_data_folder_that_cannot_be_written_is_explained(run, tmp_path):
    (tmp_path / "file").touch()
    result = run("serve", "--port", 0, "--data", tmp_path / "file" / "tables")
    assert result.exit_code == 1
    assert "a file is in the way" in result.stderr


def test_ctrl_c_stops_it_cleanly(tmp_path):
    with Server(tmp_path) as server:
        assert httpx.get(server.url, trust_env=False).status_code == 200
        assert server.interrupt() == 0
        assert "Every table is saved" in server.output


@pytest.mark.parametrize(("flags", "address"), [([], "127.0.0.1"), (["--lan"], "0.0.0.0")])
def test_it_listens_on_loopback_unless_lan_is_given(run, monkeypatch, flags, address):
    asked = []

    def refuse(address, **_):
        asked.append(address[0])
        raise PermissionError(errno.EACCES, "")

    monkeypatch.setattr(socket, "create_server", refuse)
    assert "permission denied" in run(*flags).stderr
    assert asked == [address]
