import pytest

from warptable import WarptableError
from warptable.web import addresses
from warptable.web.addresses import Network, rank, read_public_url

VIRTUAL = [
    ("docker0", "172.17.0.1"),
    ("br-5f2a", "192.168.16.1"),
    ("tun0", "10.8.0.2"),
    ("utun3", "100.101.5.9"),
    ("eth0", "172.17.0.2"),
    ("Hyper-V Virtual Ethernet Adapter", "192.168.80.1"),
]
USELESS = [("lo", "127.0.0.1"), ("eth1", "169.254.3.4")]
REAL = [("wlan0", "192.168.1.20"), ("enp3s0", "192.168.0.7"), ("eth2", "10.0.0.5")]


def with_adapters(monkeypatch, adapters, **reach):
    monkeypatch.setattr(addresses, "_adapters", lambda _: adapters)
    return Network(8064, **{"lan": True, **reach})


def test_home_networks_rank_first_and_containers_and_vpns_last():
    ranked = rank(VIRTUAL + USELESS + REAL[::-1], 8064)
    assert [address.label for address in ranked[:3]] == ["wlan0", "enp3s0", "eth2"]
    assert [address.virtual for address in ranked[3:]] == [True] * len(VIRTUAL)


def test_the_qr_code_holds_a_virtual_address_only_if_the_host_chooses_it(monkeypatch):
    reach = with_adapters(monkeypatch, VIRTUAL + USELESS)
    assert reach.for_phones() is None
    assert reach.for_phones("http://10.8.0.2:8064") == "http://10.8.0.2:8064"


def test_a_chosen_address_that_is_not_ours_gives_way_to_the_best(monkeypatch):
    reach = with_adapters(monkeypatch, REAL)
    assert reach.for_phones("http://stranger.test") == "http://192.168.1.20:8064"


def test_a_public_url_comes_first(monkeypatch):
    reach = with_adapters(monkeypatch, REAL, public_url="https://games.test")
    assert reach.for_phones() == "https://games.test"


def test_without_lan_no_address_is_offered(monkeypatch):
    assert with_adapters(monkeypatch, REAL, lan=False).addresses() == []


@pytest.mark.parametrize(
    ("host", "alone", "on_lan"),
    [
        ("localhost:8064", True, True),
        ("[::1]:8064", True, True),
        ("games.test", True, True),
        ("192.168.1.20:8064", False, True),
        ("localhost.stranger.test", False, False),
        ("[", False, False),
        ("", False, False),
    ],
)
def test_which_host_headers_are_ours(host, alone, on_lan):
    answers = [Network(8064, lan, "https://games.test").answers_to(host) for lan in (False, True)]
    assert answers == [alone, on_lan]


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("Games.test:9000/", "http://games.test:9000"),
        ("https://a.test:443", "https://a.test"),
        ("HTTPS://A.test:443/Games//x y/", "https://a.test/Games/x%20y"),
    ],
)
def test_a_public_url_is_tidied_into_what_a_browser_would_send(typed, url):
    assert read_public_url(typed) == url


@pytest.mark.parametrize(
    "typed", ["ftp://a.test", "a.test/x#y", "a.test/../x", "localhost:80", "127.0.0.1"]
)
def test_a_public_url_that_no_phone_could_use_is_refused(typed):
    with pytest.raises(WarptableError, match=typed):
        read_public_url(typed)
