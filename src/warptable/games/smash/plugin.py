"""Joins the character race's parts."""

from pathlib import Path

from warptable.games.smash.lab import SmashModel
from warptable.games.smash.rules.game import Smash
from warptable.games.smash.screens.presenter import SmashPresenter
from warptable.games.smash.screens.set_up import SmashSetUp
from warptable.games.smash.screens.terminal_text import SmashTerminalText
from warptable.games.smash.slippi.results import SlippiResults
from warptable.games.smash.upgrades import UPGRADES
from warptable.kit.plugin import Plugin

plugin = Plugin(
    Smash,
    title="The Character Race",
    pitch="The Smash Bros. select screen is the board. Play who you stand on, and win to move.",
    needs="any edition of Super Smash Bros",
    folder=Path(__file__).parent,
    presenter=SmashPresenter,
    terminal_text=SmashTerminalText,
    set_up=SmashSetUp(),
    lab=SmashModel,
    results=SlippiResults(),
    upgrades=UPGRADES,
)
