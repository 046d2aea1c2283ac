"""`warptable odds`."""

import json
from typing import Any

import rich_click as click

from warptable.cli.flags import flags_for, options_given
from warptable.cli.games import for_each_game
from warptable.engine.errors import WarptableError
from warptable.kit.console import say
from warptable.kit.plugin import Plugin

PLACES_LISTED = 8


def _command_for(game: Plugin) -> click.Command:
    from warptable.kit.lab_model import RaceModel
    from warptable.lab.studies import settings, study_of

    is_solvable = issubclass(game.model, RaceModel)
    about = f"Solve {game.title}." if is_solvable else "This has no exact odds."

    @click.command(game.id, help=about, params=flags_for(settings(game)))
    @click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    def command(as_json: bool, **given: Any) -> None:
        from warptable.lab.estimates import percentiles
        from warptable.lab.exact import solve

        race = study_of(game, options_given(settings(game), given)).model
        if not isinstance(race, RaceModel):
            raise WarptableError(
                f"In {game.id} the players affect each other, so it has no exact odds. "
                f"Try: warptable sim {game.id}"
            )
        odds = solve(race)
        if as_json:
            return say(json.dumps({"win": odds.win, "turns": odds.turns}))
        for side, chance in zip(race.sides, odds.win, strict=True):
            say(f"{side} wins {chance:.2%} of games{', going first' * (side == race.sides[0])}.")
        short, usual, long = percentiles(odds.lengths, 0.1, 0.5, 0.9)
        say()
        say(f"A game has {odds.turns:.2f} {race.length_unit} on average.")
        say(f"Half are over in {usual}, and eight in ten take from {short} to {long}.")
        say()
        for ending, chance in zip(
            race.endings, (odds.by_finishing, 1 - odds.by_finishing), strict=True
        ):
            say(f"{max(chance, 0):7.2%}  {ending}")
        say()
        say(f"{race.places_title}, in tries a game:")
        for place, visits in list(odds.places.items())[:PLACES_LISTED]:
            say(f"{visits:7.2f}  {race.place_name(place)}")
        return None

    return command


@click.group(cls=for_each_game(_command_for), subcommand_metavar="GAME")
def odds() -> None:
    """Work out exact odds, as in: warptable odds world --clear 0.7,0.6

    A game in which the players affect each other has none. Use sim for that.
    """
