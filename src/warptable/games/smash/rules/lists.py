"""Whitelists and blacklists: rules 14 to 18, and 20."""

from msgspec import Struct

from warptable.games.smash.rules.editions import SMASH_BALL


class PickList(Struct, frozen=True):
    """Items or stages, and how the players' picks change which are allowed."""

    names: tuple[str, ...]
    picks_allow: bool
    """Picks switch things on, and not off."""
    picks: int
    """How many the table makes in all."""
    always: tuple[str, ...] = ()
    """These are on, and nobody can pick them."""

    def to_pick(self, picked: tuple[str, ...]) -> tuple[str, ...]:
        """What the next picker may choose from. Nothing, once the picking is over."""
        if len(picked) >= self.picks:
            return ()
        return tuple(name for name in self.names if name not in picked and name not in self.always)

    def allowed(self, picked: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(n for n in self.names if n in self.always or (n in picked) == self.picks_allow)


def item_list(items: tuple[str, ...], mode: str, picks: int) -> PickList:
    """All on is a blacklist with no picks, and the other two plain modes are such whitelists."""
    return PickList(
        items,
        picks_allow=mode not in ("all-on", "blacklist"),
        picks=picks if mode in ("whitelist", "blacklist") else 0,
        always=() if mode == "all-off" else (SMASH_BALL,),
    )


def stage_list(stages: tuple[str, ...], mode: str, picks: int) -> PickList:
    """A blacklist stops when it is down to one stage."""
    picks = {"all": 0, "whitelist": picks, "blacklist": min(picks, len(stages) - 1)}[mode]
    return PickList(stages, picks_allow=mode == "whitelist", picks=picks)
