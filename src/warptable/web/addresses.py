"""The addresses that reach this server, and which of them a phone is likeliest to manage."""

import re
import socket
import time
from collections.abc import Iterable
from functools import lru_cache
from ipaddress import IPv4Address, ip_address, ip_network
from urllib.parse import quote as percent_encode
from urllib.parse import unquote, urlsplit

import ifaddr
from msgspec import Struct

from warptable.engine.errors import WarptableError
from warptable.engine.wording import quote
from warptable.web.adapters import Kind, full_name, is_wireless, kind_of

LOOPBACK = "127.0.0.1"
SECONDS_BETWEEN_LOOKS = 5

_HOME_NETWORKS = [ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


class Address(Struct, frozen=True):
    url: str
    label: str
    virtual: bool = False
    """A container's or a VPN's, which is offered but never picked unasked."""


class Network(Struct):
    """How the server can be reached. The host can change `lan` while it runs."""

    port: int
    lan: bool = False
    public_url: str | None = None
    trusted_proxies: tuple[str, ...] = ()
    """Whose forwarded addresses are believed. With none, a public address trusts loopback."""

    @property
    def local_url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    @property
    def has_a_proxy(self) -> bool:
        return bool(self.public_url or self.trusted_proxies)

    @property
    def sub_path(self) -> str:
        """The public address's path, such as "/games". At the root it is empty."""
        return urlsplit(self.public_url or "").path

    @property
    def public_origin(self) -> str | None:
        return self.public_url and self.public_url.removesuffix(self.sub_path)

    def addresses(self) -> list[Address]:
        """The best first. None is loopback."""
        public = [Address(self.public_url, "the public address")] if self.public_url else []
        if not self.lan:
            return public
        return public + rank(_adapters(int(time.monotonic() / SECONDS_BETWEEN_LOOKS)), self.port)

    def for_phones(self, chosen: str = "") -> str | None:
        addresses = self.addresses()
        if any(address.url == chosen for address in addresses):
            return chosen
        return next((address.url for address in addresses if not address.virtual), None)

    def answers_to(self, host: str) -> bool:
        """Is this Host header ours? A stranger's name that resolves to us is DNS rebinding."""
        name = host_name(f"//{host}")
        if name == "localhost" or (self.public_url and name == host_name(self.public_url)):
            return True
        try:
            return ip_address(name).is_loopback or self.lan
        except ValueError:
            machine = socket.gethostname().lower()
            return self.lan and name in (machine, f"{machine.partition('.')[0]}.local")


def rank(adapters: Iterable[tuple[str, str]], port: int) -> list[Address]:
    """Order (adapter, IPv4 address) pairs: by kind, then home ranges first, then Wi-Fi."""
    ranked = []
    for adapter, text in adapters:
        ip = IPv4Address(text)
        if ip.is_loopback or ip.is_link_local or ip.is_unspecified:
            continue
        kind = kind_of(adapter, ip)
        home = next((n for n, net in enumerate(_HOME_NETWORKS) if ip in net), len(_HOME_NETWORKS))
        order = (kind, home, not is_wireless(adapter), ip)
        ranked.append((order, Address(f"http://{ip}:{port}", adapter, kind is Kind.VIRTUAL)))
    return [address for _, address in sorted(ranked, key=lambda pair: pair[0])]


def read_public_url(typed: str) -> str:
    """The address as a browser would write it, without a final slash."""
    whole = typed.strip() if "://" in typed else f"http://{typed.strip()}"
    scheme, _, rest = whole.partition("://")
    site, _, path = rest.partition("/")
    url = f"{scheme}://{site}".lower()
    folders = [folder for folder in unquote(path).split("/") if folder]
    is_plain_path = not re.search(r"[?#\\]", path) and not {".", ".."} & set(folders)
    shape = re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:(\d{1,5}))?", url)
    if not shape or int(shape[3] or 0) > 65535 or not is_plain_path:
        raise WarptableError(
            f"The public address {quote(typed)} should look like http://192.168.1.20:8064, "
            "https://games.example.org or https://example.org/games/."
        )
    if re.fullmatch(r"localhost|127(\.\d+){3}|::1|0\.0\.0\.0", host_name(url)):
        raise WarptableError(f"A phone cannot reach {quote(typed)}: it names only this computer.")
    origin = re.sub(r"(?<=^http://)(.*):80$|(?<=^https://)(.*):443$", r"\1\2", url)
    return "/".join([origin, *(percent_encode(folder, safe="@:+,=&!$'()*") for folder in folders)])


def read_proxy(typed: str) -> str:
    """The address, or the network, of a proxy whose word on who is visiting is believed."""
    try:
        return str(ip_network(typed, strict=False))
    except ValueError:
        raise WarptableError(
            f"The trusted proxy {quote(typed)} should be an address such as 172.17.0.1, or a "
            "network such as 172.17.0.0/16."
        ) from None


def host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


@lru_cache(maxsize=1)
def _adapters(_moment: int) -> list[tuple[str, str]]:
    return [
        (full_name(adapter.nice_name, ip.nice_name), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
