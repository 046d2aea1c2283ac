"""What a network adapter is for, as far as its name and its address tell."""

import re
from enum import IntEnum
from ipaddress import IPv4Address, ip_network

_VIRTUAL = re.compile(
    r"^(docker|br-|veth(?!ernet)|virbr|vboxnet|vmnet|lx[cd]br|cni|podman|bridge\d|bnep|pan\d)"
    r"|^(u?tun|tap|wg|zt|ppp|ipsec)|\btap-|wintun|tunnel|loopback|bluetooth|virtualbox|vmware"
    r"|vpn|tailscale|wireguard|zerotier|hamachi|nordlynx|anyconnect|\bwarp\b"
    r"|wsl|\((default switch|(docker)?nat|internal.*)\)",
    re.IGNORECASE,
)
_HYPER_V = re.compile(r"hyper-v|vethernet", re.IGNORECASE)
_HOTSPOT = re.compile(r"wi-?fi direct|hosted network|virtual wi-?fi|^u?ap\d", re.IGNORECASE)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|802\.11", re.IGNORECASE)
# Docker's default bridge as a container sees it, and the range that mesh VPNs use.
_VIRTUAL_NETWORKS = [ip_network(net) for net in ("172.17.0.0/16", "100.64.0.0/10")]
# What Windows and NetworkManager call themselves when they share a connection.
_HOTSPOT_ADDRESSES = {IPv4Address("192.168.137.1"), IPv4Address("10.42.0.1")}


class Kind(IntEnum):
    """The likeliest to have phones on it first."""

    REAL = 0
    HOTSPOT = 1
    """A network that this computer offers. It keeps its address even while nobody is on it."""
    VIRTUAL = 2


def kind_of(adapter: str, ip: IPv4Address) -> Kind:
    if _VIRTUAL.search(adapter) or any(ip in net for net in _VIRTUAL_NETWORKS):
        return Kind.VIRTUAL
    if _HYPER_V.search(adapter):
        # An external switch takes over the real adapter's address. On any other, this computer is
        # its virtual machines' router, and so has the first address.
        return Kind.VIRTUAL if ip.packed[-1] == 1 else Kind.REAL
    if _HOTSPOT.search(adapter) or ip in _HOTSPOT_ADDRESSES:
        return Kind.HOTSPOT
    return Kind.VIRTUAL if "virtual" in adapter.lower() else Kind.REAL


def is_wireless(adapter: str) -> bool:
    return bool(_WIRELESS.search(adapter))


def full_name(device: str, connection: str) -> str:
    """Windows has two names for an adapter, and only the connection's tells switches apart."""
    return device if connection == device else f"{connection}, {device}"
