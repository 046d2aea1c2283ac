"""Which controller port each player is on. A port follows the person, whoever comes and goes."""

from collections.abc import Mapping, Sequence

PORTS = range(1, 5)


def ports_of(
    chosen: Mapping[str, int], present: Sequence[str], players: Sequence[str]
) -> dict[str, int]:
    """Each present player's port: the one chosen for them, else their seat's, else a free one."""
    ports: dict[str, int] = {}
    for name in sorted(present, key=lambda name: name not in chosen):
        port = chosen.get(name, players.index(name) + 1)
        if port in PORTS and port not in ports.values():
            ports[name] = port
    free = (port for port in PORTS if port not in ports.values())
    return {name: ports.get(name) or next(free) for name in present}
