"""A campaign. It asks for any check that is waiting, then for the fight's prompt, and otherwise
"what next?". Commands may come at any time. Rule numbers are those of rulebook.md.
"""

from collections.abc import Hashable
from random import Random
from typing import Any, ClassVar

from msgspec.structs import replace

from warptable.engine.errors import MalformedAnswerError, SetupError
from warptable.engine.game import Event, Game, Viewer
from warptable.engine.prompts import DIE, Answer, Prompt
from warptable.engine.wording import quote
from warptable.games.rpg.bots import tactician
from warptable.games.rpg.rules import adventure
from warptable.games.rpg.rules.commands import dispatch
from warptable.games.rpg.rules.commands.base import Session
from warptable.games.rpg.rules.content.loading import library_of
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.rules.play import checks, fight
from warptable.games.rpg.rules.play.events import PlayEvent
from warptable.games.rpg.rules.play.stage import NO_BOOST, Figure
from warptable.games.rpg.rules.play.stalemates import is_a_stalemate
from warptable.games.rpg.rules.secrets import without_secrets
from warptable.games.rpg.rules.state import Campaign


def _run_a_figure(game: "Rpg", campaign: Campaign, prompt: Prompt, random: Random) -> Answer:
    return tactician(game.fight(campaign), campaign.stage, prompt, random)


class Rpg(Game[Options, Campaign]):
    id = "rpg"
    title = "Mario World"
    pitch = "A light role-playing game. You are the minions, and someone has to run the castle."
    needs = "a game master"
    player_counts = range(9)
    options_type = Options
    state_type = Campaign
    event_type = PlayEvent
    turn_topic = "turn"
    lab = "warptable.games.rpg.lab:FightModel"
    presenter = "warptable.games.rpg.screens.presenter:RpgPresenter"
    workshop = "warptable.games.rpg.screens.workshop.pages:visit"
    helpers: ClassVar = {"tactician": _run_a_figure}
    follow_ups = frozenset(("initiative", "dice-off", "secret-check"))
    secret_topics = frozenset(("initiative", "dice-off", "secret-check", "check", "attack"))
    has_game_master = True

    def __init__(self, players: tuple[str, ...], options: Options) -> None:
        super().__init__(players, options)
        if options.adventure and not options.extras:
            raise SetupError("The starter adventure needs the Extras pack.")

    def session(self, campaign: Campaign, seat: int | None = None) -> Session:
        return Session(self.players, self.options, campaign, seat)

    def fight(self, campaign: Campaign) -> fight.Fight:
        library = library_of(campaign.packs, self.options.extras)
        return fight.Fight(self.players, self.options, library, campaign.stage)

    def opening(self) -> Campaign:
        return adventure.begin(self.session(Campaign())) if self.options.adventure else Campaign()

    def prompt(self, campaign: Campaign) -> Prompt:
        game = self.fight(campaign)
        if check := campaign.check:
            if check.is_secret:
                return game.ask_for(None, "chance", "secret-check", DIE)
            return game.ask_for(self.asked(campaign), "chance", "check", DIE)
        return game.prompt(campaign.stage) or game.ask_for(None, "report", "next", ())

    def asked(self, campaign: Campaign) -> Figure | None:
        """The figure that the prompt is about."""
        if campaign.check:
            return campaign.stage.named[campaign.check.who]
        question = fight.question(campaign.stage)
        return question[1] if question else None

    def question(self, campaign: Campaign) -> Hashable:
        if campaign.check:
            return replace(campaign.check, boost=NO_BOOST)
        battle, question = campaign.stage.battle, fight.question(campaign.stage)
        attack = replace(battle.attack, boost=NO_BOOST) if battle and battle.attack else None
        return (
            battle and question and (question[0], question[1].name, replace(battle, attack=attack))
        )

    def is_command(self, answer: object) -> bool:
        return isinstance(answer, dict) and "do" in answer

    def signed(self, command: Any, seat: int) -> object:
        return {**command, "by": self.players[seat]}

    def read(self, campaign: Campaign, prompt: Prompt, answer: object) -> Answer:
        if isinstance(answer, dict) and self.is_command(answer):
            return dispatch.read_command(answer, self.players)
        if prompt.topic == "next":
            raise MalformedAnswerError(
                f"Nothing is being rolled, so {quote(answer)} answers nothing. "
                'Give a command, such as {"do": "new-day"}.'
            )
        return self.fight(campaign).read(campaign.stage, prompt, answer)

    def step(self, campaign: Campaign, answer: Answer) -> tuple[Campaign, list[Event]]:
        if campaign.draft and self.is_command(answer) and "by" not in answer:
            built = dispatch.carry_out_backstage(self.session(campaign.backstage), answer)
            return replace(
                built,
                stage=campaign.stage,
                scene=campaign.scene,
                checks=campaign.checks,
                trades=campaign.trades,
            ), []
        session = self.session(campaign)
        if self.is_command(answer):
            session.seat = self.players.index(answer["by"]) if "by" in answer else None
            dispatch.carry_out(session, answer)
        elif check := campaign.check:
            waiting = tuple(each for each in campaign.checks if each is not check)
            session.update(checks=checks.roll(session, check, answer, waiting))
        else:
            session.stage, session.events = self.fight(campaign).step(campaign.stage, answer)
        dispatch.tidy(session)
        return session.campaign, session.events

    def helper_for(self, campaign: Campaign) -> str | None:
        figure = None if campaign.check else self.asked(campaign)
        if not figure or not figure.is_bot:
            return None
        is_all_bots = all(each.is_bot for each in campaign.stage.present if each.hp)
        return None if is_all_bots and is_a_stalemate(self.session(campaign)) else "tactician"

    def seen_by(self, campaign: Campaign, viewer: Viewer) -> Campaign:
        return campaign.backstage if viewer.is_host else without_secrets(campaign, viewer.seat)

    def winners(self, campaign: Campaign) -> tuple[int, ...]:
        return ()

    def player_summary(self, campaign: Campaign, seat: int) -> dict[str, Any]:
        return {"figures": [each.name for each in campaign.stage.figures if each.seat == seat]}

    def table_summary(self, campaign: Campaign) -> dict[str, Any]:
        stage, battle = campaign.stage, campaign.stage.battle
        return {
            "day": campaign.day,
            "scene": campaign.scene.title,
            "climate": stage.climate,
            "round": battle.round if battle else None,
            "turn": battle.turn if battle else None,
            "figures": [_figure_summary(each) for each in stage.figures],
        }


def _figure_summary(figure: Figure) -> dict[str, Any]:
    numbers = {} if figure.is_veiled else {"hp": figure.hp, "fp": figure.fp}
    effects = [condition.status.name for condition in figure.conditions]
    return {
        "name": figure.name,
        "side": figure.side,
        "out": not figure.hp,
        **numbers,
        "at": figure.at,
        "effects": effects,
    }
