"""The one import that a game from outside needs. docs/new-game.md builds one with it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from warptable.engine.capabilities.answers import FollowUps, HostOnlyAnswers
from warptable.engine.capabilities.commands import Commands
from warptable.engine.capabilities.cooperative import Cooperative
from warptable.engine.capabilities.game_master import GameMaster
from warptable.engine.capabilities.revisions import Revisions
from warptable.engine.capabilities.roster import Attendance, Roster
from warptable.engine.capabilities.secrets import Secrets, Viewer
from warptable.engine.errors import IllegalAnswerError, MalformedAnswerError, SetupError
from warptable.engine.game import Event, Game, NoOptions
from warptable.engine.prompts import DIE, Answer, Prompt
from warptable.kit.bots import Bots
from warptable.kit.file_kinds import FileKind
from warptable.kit.lab_model import Model
from warptable.kit.plugin import Plugin
from warptable.kit.presenter import Line, Presenter, Standing

__all__ = [
    "DIE",
    "Annotated",
    "Answer",
    "Any",
    "Attendance",
    "Bots",
    "Commands",
    "Cooperative",
    "Event",
    "FileKind",
    "FollowUps",
    "Game",
    "GameMaster",
    "HostOnlyAnswers",
    "IllegalAnswerError",
    "Line",
    "Literal",
    "MalformedAnswerError",
    "Meta",
    "Model",
    "NoOptions",
    "Plugin",
    "Presenter",
    "Prompt",
    "Revisions",
    "Roster",
    "Secrets",
    "SetupError",
    "Standing",
    "Struct",
    "Viewer",
    "replace",
]
