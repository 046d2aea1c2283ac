"""Joins the role-playing game's parts."""

from pathlib import Path

from warptable.games.rpg.bots import BOTS
from warptable.games.rpg.file_kinds import ADVENTURE, CHARACTER, MAP, PACK
from warptable.games.rpg.lab.fights import FightModel
from warptable.games.rpg.rules.game import Rpg
from warptable.games.rpg.screens.presenter import RpgPresenter
from warptable.games.rpg.screens.set_up import RpgSetUp
from warptable.games.rpg.screens.terminal_text import RpgTerminalText
from warptable.games.rpg.screens.uploads import read_upload
from warptable.games.rpg.screens.workshop.pages import visit
from warptable.games.rpg.upgrades import UPGRADES
from warptable.kit.pages import Pages
from warptable.kit.plugin import Plugin

plugin = Plugin(
    Rpg,
    title="Mario World",
    pitch="A light role-playing game. You are the minions, and someone has to run the castle.",
    needs="nothing: the table can be the game master",
    folder=Path(__file__).parent,
    presenter=RpgPresenter,
    terminal_text=RpgTerminalText,
    set_up=RpgSetUp(),
    lab=FightModel,
    bots=BOTS,
    pages=Pages("Characters and packs", visit),
    file_kinds=(CHARACTER, PACK, ADVENTURE, MAP),
    read_upload=read_upload,
    upgrades=UPGRADES,
)
