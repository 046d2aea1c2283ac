"""Joins the character race's parts."""

import re
from pathlib import Path

from warptable.games.smash.lab import SmashModel
from warptable.games.smash.rules.game import Smash
from warptable.games.smash.scorekeeper import SmashScorekeeper
from warptable.games.smash.screens.presenter import SmashPresenter
from warptable.games.smash.screens.set_up import SmashSetUp
from warptable.games.smash.screens.terminal_text import SmashTerminalText
from warptable.games.smash.slippi.replay_file import OPENING
from warptable.games.smash.slippi.results import SlippiResults
from warptable.games.smash.upgrades import UPGRADES
from warptable.kit.file_kinds import FileKind
from warptable.kit.plugin import Plugin

REPLAY = FileKind(
    "a Slippi replay",
    "Drop it on the page of a Melee table, or read it with `warptable slippi read FILE`.",
    signature=re.escape(OPENING),
)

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
    scorekeeper=SmashScorekeeper(),
    results=SlippiResults(),
    file_kinds=(REPLAY,),
    upgrades=UPGRADES,
)
