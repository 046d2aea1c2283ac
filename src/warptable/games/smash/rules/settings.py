"""The options, settled for an edition and a number of players: rules 1, 2, 17, 22, 27 and 28."""

from functools import lru_cache

from msgspec import Struct

from warptable.engine.errors import SetupError
from warptable.games.smash.rules.editions import EDITIONS, Edition
from warptable.games.smash.rules.moving import MOVES, Course
from warptable.games.smash.rules.options import Options
from warptable.games.smash.rules.screen import RANDOM, Tile, fighters_in_order, read_screen, without


class Settings(Struct, frozen=True, kw_only=True):
    edition: Edition
    screen: tuple[Tile, ...]
    fighters: tuple[str, ...]
    """All that the players have, however short the track."""
    track: tuple[str, ...]
    """A shuffle has only "Space 0" and so on here. `Smash.track` has the fighters that it drew."""
    starts: tuple[int, ...]
    course: Course
    stages: tuple[str, ...]
    stocks: int
    customs: bool
    picks: int


@lru_cache(maxsize=256)
def settle(options: Options, players: int) -> Settings:
    edition = EDITIONS[options.edition]
    _must_suit(edition, options, players)
    screen = read_screen(edition, options.rows)
    fighters = without(fighters_in_order(screen, options.direction), options.skip, "fighter")
    stages = without(edition.stages, options.skip_stages, "stage")
    if not options.dlc:
        fighters = [name for name in fighters if name not in edition.dlc_fighters]
        stages = [name for name in stages if name not in edition.dlc_stages]
    if not fighters or not stages:
        raise SetupError(f"That leaves no {'stage' if fighters else 'fighter'} to play.")

    spaces = [f"Space {space}" for space in range(len(fighters))] if options.shuffle else fighters
    track = (*spaces[: options.length], RANDOM)
    starts = options.head_starts or (0,) * players
    course = Course(
        len(track) - 1, options.moves or MOVES[players], options.overshoot, options.mercy
    )
    _must_reach_random(course, track, starts)
    return Settings(
        edition=edition,
        screen=tuple(screen),
        fighters=tuple(fighters),
        track=track,
        starts=starts,
        course=course,
        stages=tuple(stages),
        stocks=options.stocks or (3 if players <= 4 else 2),
        customs=edition.customs if options.customs is None else options.customs,
        picks=options.picks or (2 if players == 8 else 3),
    )


def _must_suit(edition: Edition, options: Options, players: int) -> None:
    if players > edition.most_players:
        raise SetupError(
            f"{edition.name} takes {edition.most_players} players at most, not {players}."
        )
    for (name, value), what in edition.lacks().items():
        if getattr(options, name) == value:
            setting = name if value is True else value
            raise SetupError(f'{edition.name} has no {what}, so "{setting}" cannot be used.')
    if options.moves and len(options.moves) != players:
        raise SetupError(
            f'"moves" has {len(options.moves)} places, but there are {players} players.'
        )
    if options.head_starts and len(options.head_starts) != players:
        raise SetupError(
            f'"head_starts" has {len(options.head_starts)} spaces, but there are {players} players.'
        )


def _must_reach_random(course: Course, track: tuple[str, ...], starts: tuple[int, ...]) -> None:
    if max(starts) > course.random:
        raise SetupError(
            f'"head_starts" has space {max(starts)}, but the board ends with Random on space '
            f"{course.random}."
        )
    if not any(course.moves):
        raise SetupError("With these moves nobody moves, so Random cannot be reached.")
    if (stuck := course.dead_end(starts)) is not None:
        raise SetupError(f"With these moves, Random cannot be reached from {track[stuck]}.")
