"""Asks the lab about a game being set up: what fits, how long it takes, and how even it is."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from warptable.engine.options import describe, read_options
from warptable.kit.lab_model import Fit
from warptable.kit.plugin import Plugin
from warptable.kit.settings import Settings, options_in, options_to_fit, wishes_in
from warptable.lab.quick import GUESSED, Fitting, Forecast, HowLong, Measured
from warptable.lab.studies import Study, study_of
from warptable.web.workers import Lab


class Outlook(NamedTuple):
    players: int
    fit: Fit
    options: dict[str, Any]
    """With those that were fitted."""
    forecast: Forecast
    measured: Measured


async def fit(
    lab: Lab, game: Plugin, settings: Settings, players: int, measured: Measured = GUESSED
) -> Fit:
    """The options that follow from the wishes. The lab is asked only if there are any."""
    if not options_to_fit(game, wishes_in(game, settings)):
        return Fit()
    study = _study(game, options_in(game, settings), players, measured)
    return await lab.run_cached(Fitting(study, _wish(game, settings), measured.pace))


async def outlook(
    lab: Lab, game: Plugin, settings: Settings, names: Sequence[str], measured: Measured = GUESSED
) -> Outlook:
    fitted = await fit(lab, game, settings, len(names), measured)
    options = {**options_in(game, settings), **fitted.options}
    study = _study(game, options, len(names), measured)
    job = HowLong(study, _wish(game, settings), tuple(names), measured.pace)
    return Outlook(len(names), fitted, options, await lab.run_cached(job), measured)


async def for_the_lab(
    lab: Lab, game: Plugin, settings: Settings, players: int, measured: Measured
) -> dict[str, Any]:
    """The options and skills that the lab's page needs, to play the game that is being set up."""
    fitted = await fit(lab, game, settings, players, measured)
    options = {**options_in(game, settings), **fitted.options}
    seats = describe(game.model.skills_type).get("players")
    if not seats or not (seats.least or 0) <= players <= (seats.most or players):
        return options  # A game master may begin with nobody.
    model = _study(game, options, players, measured).model.wished(_wish(game, settings))
    return {**options, **asdict(model.skills), "players": players}


def _study(game: Plugin, options: Settings, players: int, measured: Measured) -> Study:
    return study_of(game, {**options, **dict(measured.skills), "players": players})


def _wish(game: Plugin, settings: Settings) -> Struct | None:
    wish_type = game.model.wish_type
    return read_options(wish_type, wishes_in(game, settings)) if wish_type else None
