"""Joins the climb's parts."""

from pathlib import Path

from warptable.games.kong.bots import BOTS
from warptable.games.kong.lab import KongModel
from warptable.games.kong.rules.game import Kong
from warptable.games.kong.scorekeeper import KongScorekeeper
from warptable.games.kong.screens.presenter import KongPresenter
from warptable.games.kong.screens.set_up import KongSetUp
from warptable.games.kong.screens.terminal_text import KongTerminalText
from warptable.games.kong.upgrades import UPGRADES
from warptable.kit.file_kinds import FileKind
from warptable.kit.plugin import Plugin

BOARD = FileKind(
    "a board for The Girder Climb",
    "Load it when you set that game up, or with `warptable play kong --board FILE`.",
    shape=lambda fields: "girders" in fields,
    taken_by=("board",),
)

plugin = Plugin(
    Kong,
    title="The Girder Climb",
    pitch="The 1982 Donkey Kong board game. Jump barrels, hammer fireballs and reach the top.",
    needs="nothing else, and bots can fill the seats",
    folder=Path(__file__).parent,
    presenter=KongPresenter,
    terminal_text=KongTerminalText,
    set_up=KongSetUp(),
    lab=KongModel,
    scorekeeper=KongScorekeeper(),
    bots=BOTS,
    file_kinds=(BOARD,),
    upgrades=UPGRADES,
)
