"""Joins the race's parts."""

from pathlib import Path

from warptable.games.world.file_kinds import MAP
from warptable.games.world.lab import WorldModel
from warptable.games.world.rules.game import World
from warptable.games.world.scorekeeper import WorldScorekeeper
from warptable.games.world.screens.editor.pages import visit
from warptable.games.world.screens.presenter import WorldPresenter
from warptable.games.world.screens.set_up import WorldSetUp
from warptable.games.world.screens.terminal_text import WorldTerminalText
from warptable.games.world.snes.results import SnesResults
from warptable.games.world.upgrades import UPGRADES
from warptable.kit.pages import Pages
from warptable.kit.plugin import Plugin

plugin = Plugin(
    World,
    title="The World Race",
    pitch="Roll your way across Super Mario World or a hack, and play every level you land on.",
    needs="Super Mario World or a ROM hack, with every level open",
    folder=Path(__file__).parent,
    presenter=WorldPresenter,
    terminal_text=WorldTerminalText,
    set_up=WorldSetUp(),
    lab=WorldModel,
    pages=Pages("Your maps", visit),
    file_kinds=(MAP,),
    results=SnesResults(),
    scorekeeper=WorldScorekeeper(),
    upgrades=UPGRADES,
)
