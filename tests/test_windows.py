"""What Windows does differently, acted out on any system."""

import mimetypes
import os
import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from ifaddr import IP, Adapter
from litestar.testing import TestClient

from tests.serving import WARPTABLE
from warptable.lab import workers
from warptable.web import addresses
from warptable.web.addresses import Network
from warptable.web.app import create_app

HYPER_V = "Hyper-V Virtual Ethernet Adapter"
REAL = [
    ("Ethernet", "Realtek PCIe GbE Family Controller", "10.0.0.23"),
    ("WLAN", "Intel(R) Wi-Fi 6 AX201 160MHz", "172.20.10.4"),
    ("vEthernet (External)", f"{HYPER_V} #2", "192.168.1.20"),
    ("vEthernet (New Virtual Switch)", HYPER_V, "10.1.4.77"),
]
HOTSPOTS = [
    ("Local Area Connection* 10", "Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
    ("Local Area Connection* 2", "Microsoft Wi-Fi Direct Virtual Adapter", "192.168.49.12"),
    ("LAN-Verbindung* 3", "Microsoft Hosted Network Virtual Adapter", "192.168.173.1"),
    ("wlp2s0", "wlp2s0", "10.42.0.1"),
]
VIRTUAL = [
    ("vEthernet (Default Switch)", HYPER_V, "192.168.96.1"),
    ("vEthernet (Commutateur par défaut)", HYPER_V, "172.29.64.1"),
    ("vEthernet (WSL (Hyper-V firewall))", f"{HYPER_V} #3", "172.24.16.1"),
    ("vEthernet (Internal)", f"{HYPER_V} #4", "192.168.0.254"),
    ("Bluetooth-Netzwerkverbindung", "Bluetooth Device (Personal Area Network)", "192.168.44.9"),
    ("Ethernet 2", "VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
    ("VMware Network Adapter VMnet8", "VMware Virtual Ethernet Adapter for VMnet8", "192.168.5.1"),
    ("Ethernet 3", "TAP-Windows Adapter V9", "10.8.0.6"),
    ("Ethernet 4", "PANGP Virtual Ethernet Adapter Secure", "10.20.1.9"),
    ("Office", "Wintun Userspace Tunnel", "10.6.0.2"),
    ("Npcap Loopback Adapter", "Npcap Loopback Adapter", "192.168.200.5"),
]


@pytest.fixture
def qr_code_with(monkeypatch):
    def address(*adapters):
        found = [Adapter("{0}", device, [IP(ip, 24, name)]) for name, device, ip in adapters]
        monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)
        addresses._adapters.cache_clear()
        return addresses.host_name(Network(8064, lan=True).for_phones() or "")

    yield address
    addresses._adapters.cache_clear()


@pytest.mark.parametrize("real", REAL)
def test_a_real_network_beats_hotspots_and_virtual_adapters(qr_code_with, real):
    assert qr_code_with(*VIRTUAL, *HOTSPOTS, real) == real[2]


@pytest.mark.parametrize("hotspot", HOTSPOTS)
def test_a_hotspot_serves_when_there_is_no_other_network(qr_code_with, hotspot):
    assert qr_code_with(*VIRTUAL, hotspot) == hotspot[2]


def test_virtual_adapters_alone_are_no_network(qr_code_with):
    assert qr_code_with(*VIRTUAL) == ""


@pytest.mark.parametrize(
    ("path", "media_type"),
    [
        ("shell/js/page.js", "text/javascript"),
        ("games/kong/board.css", "text/css"),
        ("shell/icon.svg", "image/svg+xml"),
    ],
)
def test_static_files_have_their_types_whatever_the_registry_says(store, path, media_type):
    mimetypes.add_type("text/plain", Path(path).suffix)
    client = TestClient(create_app(store, Network(8064)), base_url="http://127.0.0.1")
    assert client.get(f"/static/{path}").headers["content-type"].split(";")[0] == media_type


def in_a_code_page(*arguments, typing=b""):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = [*WARPTABLE, *arguments]
    return subprocess.run(command, input=typing, env=environment, capture_output=True, timeout=60)


def test_pipes_carry_utf_8_both_ways_and_may_begin_with_a_mark(tmp_path):
    typing = f"{chr(0xFEFF)}join ゆき\r\n".encode()
    done = in_a_code_page("play", "smash", "Łucja", "Zoë", "--data", tmp_path, typing=typing)
    assert "Łucja" in done.stdout.decode()
    assert "ゆき joins" in done.stdout.decode()


def test_errors_are_utf_8_even_before_a_command_is_chosen():
    assert "ゆき" in in_a_code_page("ゆき").stderr.decode()


def test_more_jobs_than_windows_allows_are_cut_down(monkeypatch):
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    with workers.workers(256, None) as (pool, at_once):
        assert (pool._max_workers, at_once) == (61, 61)


def test_the_readmes_commands_for_windows_mean_the_same_in_cmd_and_powershell():
    readme = (Path(__file__).parents[1] / "README.md").read_text("utf-8")
    lines = "".join(re.findall(r"```bat\n(.*?)```", readme, re.S)).splitlines()
    assert lines
    # cmd has no ; # ' or ~, and PowerShell 5 has no &&, and takes `.venv\x` for a module's command.
    assert [line for line in lines if re.search(r"[;#'~&$%`]|^\.\w", line)] == []
