"""One fight in a terminal. It is a campaign that nobody saves."""

from collections.abc import Sequence
from random import Random

import rich_click as click
from msgspec import to_builtins

from warptable.engine.errors import AnswerError
from warptable.engine.position import Played, Position
from warptable.games.rpg.bots import BOTS
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.packs import CORE, EXTRAS
from warptable.games.rpg.rules.game import Rpg
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.screens.presenter import RpgPresenter
from warptable.games.rpg.screens.terminal_text import RpgTerminalText
from warptable.kit.console import complain, say


def set_up(
    library: Library,
    options: Options,
    party: Sequence[Character],
    enemies: Sequence[Character],
    bots: str,
) -> Position:
    homebrew = (pack for name, pack in library.packs.items() if name not in (CORE, EXTRAS))
    commands = [{"do": "add-pack", "pack": to_builtins(pack)} for pack in homebrew]
    commands += [{"do": "bring", "character": to_builtins(each)} for each in party]
    commands += [{"do": "summon", "character": to_builtins(each)} for each in enemies]
    position = Position.opening(Rpg((), options))
    for command in commands:
        position = position.play(command).position
    for figure in position.state.stage.figures:
        if bots in ("all", figure.side):
            position = position.play({"do": "direct", "who": figure.name, "bot": True}).position
    return position.play({"do": "fight"}).position


def play(position: Position, random: Random, *, has_real_dice: bool) -> None:
    game = position.game
    assert isinstance(game, Rpg)
    presenter = RpgPresenter(game)
    while (prompt := position.pending()).topic != "next":
        campaign, bot = position.state, BOTS.to_play(position, None, False)
        if not bot and (figure := campaign.asked) and figure.is_bot:
            return say(f"After {campaign.stage.battle.round - 1} rounds, it is a stalemate.")
        if prompt.is_forced or (prompt.kind == "chance" and (bot or not has_real_dice)):
            played = position.play(random.choice(prompt.options))
        elif bot:
            played = position.play(BOTS.by_name[bot](game, campaign, prompt, random))
        else:
            played = _ask(presenter, position)
        position = played.position
        for line in (line for event in played.events for line in presenter.tell(event)):
            say(f"  {line.text.removesuffix(' (GM only)')}")
    for text in RpgTerminalText(presenter).board(position.state):
        say(text)
    return say(presenter.hint(position.state, prompt))


def _ask(presenter: RpgPresenter, position: Position) -> Played:
    campaign, prompt, terminal = position.state, position.pending(), RpgTerminalText(presenter)
    board = terminal.board(campaign) if prompt.topic == "turn" else ()
    for text in (
        "",
        *board,
        presenter.headline(campaign, prompt),
        *terminal.menu(campaign, prompt),
    ):
        say(text)
    while True:
        typed = click.prompt(f"[{terminal.typing_help(campaign, prompt)}]", prompt_suffix=" > ")
        try:
            return position.play(terminal.read_typed(campaign, prompt, typed.strip()))
        except AnswerError as error:
            complain(str(error))
