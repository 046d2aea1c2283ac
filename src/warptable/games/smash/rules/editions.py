"""What each edition has, read from editions.toml."""

import msgspec
from msgspec import Struct

from warptable.games.smash.rules import DATA

SMASH_BALL = "Smash Ball"


class Edition(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    most_players: int
    omega_stages: bool
    customs: bool
    random_pick: bool
    rows: tuple[tuple[str, ...], ...]
    dlc_fighters: frozenset[str]
    stages: tuple[str, ...]
    dlc_stages: frozenset[str]
    items: tuple[str, ...]

    def lacks(self) -> dict[tuple[str, object], str]:
        """Rule 22: each option and value that it cannot play, and what is missing."""
        settings: dict[tuple[str, object], tuple[str, bool]] = {
            ("stages", "random-omega"): ("Omega stages", self.omega_stages),
            ("items", "smash-balls"): ("Smash Balls", SMASH_BALL in self.items),
            ("customs", True): ("customs", self.customs),
        }
        return {setting: what for setting, (what, has) in settings.items() if not has}


EDITIONS = msgspec.toml.decode((DATA / "editions.toml").read_bytes(), type=dict[str, Edition])
