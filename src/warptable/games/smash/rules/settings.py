"""The options, settled for an edition and a number of players: rules 1, 2, 17 and 22."""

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
    course: Course
    stages: tuple[str, ...]
    stocks: int
    customs: bool
    picks: int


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

    track = (*fighters[: options.length], RANDOM)
    course = Course(
        len(track) - 1, options.moves or MOVES[players], options.overshoot, options.mercy
    )
    if not any(course.moves):
        raise SetupError("With these moves nobody moves, so Random cannot be reached.")
    if (stuck := course.dead_end()) is not None:
        raise SetupError(f"With these moves, Random cannot be reached from {track[stuck]}.")
    return Settings(
        edition=edition,
        screen=tuple(screen),
        fighters=tuple(fighters),
        track=track,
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
