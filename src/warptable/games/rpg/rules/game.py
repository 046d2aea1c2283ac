"""A campaign. It asks for any check that is waiting, then for the fight's prompt, and otherwise
"what next?". Commands may come at any time. Rule numbers are those of rulebook.md.
"""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from warptable.engine.capabilities.answers import FollowUps
from warptable.engine.capabilities.commands import Command, Commands
from warptable.engine.capabilities.cooperative import Cooperative
from warptable.engine.capabilities.game_master import GameMaster
from warptable.engine.capabilities.revisions import Revisions
from warptable.engine.capabilities.roster import Roster
from warptable.engine.capabilities.secrets import ANYBODY, Secrets, Viewer
from warptable.engine.errors import IllegalAnswerError, MalformedAnswerError, SetupError
from warptable.engine.game import Capability, Event, Game
from warptable.engine.prompts import DIE, Answer, Prompt
from warptable.engine.wording import quote, span
from warptable.games.rpg.rules import secrets
from warptable.games.rpg.rules.commands import dispatch, rolls
from warptable.games.rpg.rules.commands.base import Session
from warptable.games.rpg.rules.commands.plot import stop_running
from warptable.games.rpg.rules.content.loading import library_of
from warptable.games.rpg.rules.corrections import Correction
from warptable.games.rpg.rules.opening import opening
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.rules.play import checks, fight, turns
from warptable.games.rpg.rules.play.events import PlayEvent
from warptable.games.rpg.rules.play.stage import NO_BOOST, Figure
from warptable.games.rpg.rules.progress import WITH_NO_GM
from warptable.games.rpg.rules.revisions import NEWEST, REVISIONS
from warptable.games.rpg.rules.secrets import for_a_playing_host, without_secrets
from warptable.games.rpg.rules.state import Campaign
from warptable.games.rpg.rules.story.reading import id_if_built_in
from warptable.games.rpg.rules.table_gm import prompts, running
from warptable.games.rpg.rules.table_gm.commands import acting_seat


class Rpg(
    Game[Options, Campaign],
    GameMaster,
    Cooperative,
    Commands[Campaign],
    Roster[Options, Campaign],
    Secrets[Options, Campaign],
    Revisions[Campaign],
    FollowUps,
):
    id = "rpg"
    player_counts = range(9)
    options_type = Options
    state_type = Campaign
    event_type = PlayEvent
    turn_topic = "turn"
    follow_up_topics = frozenset(
        ("initiative", "dice-off", "secret-check", *prompts.ROLLED_UNASKED)
    )
    can_call_time = False
    newest_revision = NEWEST

    def __init__(self, players: tuple[str, ...], options: Options) -> None:
        super().__init__(players, options)
        if len(players) not in self.players_for(options):
            raise SetupError(
                f"With no GM it is for {span(WITH_NO_GM)} players, not {len(players)}."
            )
        self._opening = opening(players, options)

    @classmethod
    def players_for(cls, options: Options) -> range:
        return WITH_NO_GM if options.gm == "table" else cls.player_counts

    @property
    def present_counts(self) -> range:
        return self.players_for(self.options)

    def has(self, capability: type[Capability]) -> bool:
        return self.options.gm == "host" if capability is GameMaster else super().has(capability)

    def session(self, campaign: Campaign, seat: int | None = None) -> Session:
        return Session(self.players, self.options, campaign, seat)

    def fight(self, campaign: Campaign) -> fight.Fight:
        library = library_of(campaign.packs, self.options.extras)
        options = campaign.house_rules.over(self.options)
        return fight.Fight(self.players, options, library, campaign.stage, campaign.revision)

    def opening(self) -> Campaign:
        return self._opening

    def prompt(self, campaign: Campaign) -> Prompt | None:
        """Rule 27: the GM answers for anyone who is away."""
        if campaign.progress.is_run_by_table:
            return prompts.prompt(self.fight(campaign), campaign, list(self.present(campaign)))
        prompt = self._prompt(campaign)
        if prompt.seat in campaign.attendance.away:
            return replace(prompt, seat=None, player=None, is_for_the_host=True)
        return prompt

    def _prompt(self, campaign: Campaign) -> Prompt:
        game = self.fight(campaign)
        if check := campaign.check:
            if check.is_secret:
                return game.ask_for(None, "chance", "secret-check", DIE)
            return game.ask_for(campaign.asked, "chance", "check", DIE)
        asked = campaign.stage.battle and _fights_prompt(self, _fight_alone(campaign))
        return asked or game.ask_for(None, "report", "next", ())

    def question(self, campaign: Campaign) -> Hashable:
        is_run = campaign.progress.is_run_by_table
        return self._roll_or_turn(campaign), is_run and self.prompt(campaign)

    def _roll_or_turn(self, campaign: Campaign) -> Hashable:
        if campaign.check:
            return replace(campaign.check, boost=NO_BOOST)
        battle, question = campaign.stage.battle, fight.question(campaign.stage)
        if not battle or not question:
            return None
        attack = battle.attack and replace(battle.attack, boost=NO_BOOST)
        return question[0], question[1].name, replace(battle, attack=attack, done=(), newcomers=())

    def read(self, campaign: Campaign, prompt: Prompt, answer: object) -> Answer:
        if prompt.topic == "next":
            raise MalformedAnswerError(
                f"Nothing is being rolled, so {quote(answer)} answers nothing. "
                'Give a command, such as {"do": "new-day"}.'
            )
        return self.fight(campaign).read(campaign.stage, prompt, answer)

    def step(self, campaign: Campaign, answer: Answer) -> tuple[Campaign, list[Event]]:
        session = self.session(campaign)
        if campaign.progress.is_run_by_table and not running.is_in_play(campaign):
            running.take(session, self.prompt(campaign), answer)
        elif check := campaign.check:
            waiting = tuple(each for each in campaign.checks if each is not check)
            session.update(checks=checks.roll(session, check, answer, waiting))
        else:
            session.stage, session.events = self.fight(campaign).step(campaign.stage, answer)
        return _finished(session)

    def read_command(self, campaign: Campaign, command: Command) -> Command:
        accepted = dispatch.read_command(command, self.players)
        if "by" in accepted and self.players.index(accepted["by"]) in campaign.attendance.away:
            raise IllegalAnswerError(f"{accepted['by']} has left, and must come back first.")
        return accepted

    def carry_out(self, campaign: Campaign, command: Command) -> tuple[Campaign, list[Event]]:
        if dispatch.is_for_the_draft(campaign, command):
            return self._carry_out_backstage(campaign, command), []
        if command["do"] == "propose-idea":
            self._try_as_its_player_knows(campaign, command)
        try:
            return self._carry_out(campaign, command)
        except IllegalAnswerError:
            self._try_as_its_player_knows(campaign, command)
            raise

    def _try_as_its_player_knows(self, campaign: Campaign, command: Command) -> None:
        """A refusal that comes from this names no homebrew that they have yet to meet."""
        if "by" in command and campaign.packs:
            seen = self.state_for(campaign, Viewer(seat=self.players.index(command["by"])))
            self._carry_out(replace(campaign, packs=seen.packs, draft=None), command)

    def _carry_out(self, campaign: Campaign, command: Command) -> tuple[Campaign, list[Event]]:
        session = self.session(
            campaign, self.players.index(command["by"]) if "by" in command else None
        )
        if campaign.progress.is_run_by_table:
            session.seat = acting_seat(session, command)
        dispatch.carry_out(session, command)
        return _finished(session)

    def _carry_out_backstage(self, campaign: Campaign, command: Command) -> Campaign:
        session, stage = self.session(campaign.backstage), campaign.stage
        before, built = session.library, dispatch.carry_out_backstage(session, command)
        if session.library is not before and session.revision.corrects_creatures:
            stage = Correction(before, session.library).stage(stage)
        here = stage.named  # A correction may have renamed someone.
        trades = tuple(each for each in campaign.trades if each.who in here and each.to in here)
        checks = tuple(each for each in campaign.checks if each.who in here)
        ideas = tuple(each for each in built.ideas if each.who in here)
        return replace(
            built, stage=stage, scene=campaign.scene, checks=checks, trades=trades, ideas=ideas
        )

    def under_revision(self, campaign: Campaign, revision: int) -> Campaign:
        stage, was, now = campaign.stage, REVISIONS[campaign.revision], REVISIONS[revision]
        if stage.battle and now.counts_turns and not was.counts_turns:
            stage = replace(stage, battle=replace(stage.battle, done=turns.places_gone_by(stage)))
        if self.options.adventure and campaign.revision < revision and not campaign.story:
            campaign = replace(campaign, story=self._opening.story)  # It was saved without one.
            campaign = replace(campaign, bookmark=campaign.bookmark_by_title)
        return replace(campaign, stage=stage, revision=revision)

    def options_for_a_rematch(self, campaign: Campaign) -> Options:
        """It is the adventure that was played, which may have been opened at the table."""
        story = campaign.whole_story
        return (
            replace(self.options, story=id_if_built_in(story) or story) if story else self.options
        )

    def seat_latecomer(self, campaign: Campaign, seat: int, events: list[Event]) -> Campaign:
        """Rule 26: they bring a character of their own, or the GM gives them one."""
        return self._after_the_roster_changes(self.session(campaign), events)

    def after_leaving(self, campaign: Campaign, seat: int, events: list[Event]) -> Campaign:
        """Rule 27."""
        session = self.session(campaign)
        rolls.leave_votes(session, seat)
        if campaign.progress.is_run_by_table and not session.present:
            stop_running(session)
        return self._after_the_roster_changes(session, events)

    def after_returning(self, campaign: Campaign, seat: int, events: list[Event]) -> Campaign:
        return self._after_the_roster_changes(self.session(campaign), events)

    def _after_the_roster_changes(self, session: Session, events: list[Event]) -> Campaign:
        session.players = self.starters + session.campaign.attendance.latecomers
        is_run = session.progress.is_run_by_table
        campaign, happened = _finished(session) if is_run else (session.campaign, session.events)
        events += happened
        return campaign

    def state_for(self, campaign: Campaign, viewer: Viewer) -> Campaign:
        if not viewer.is_host:
            return without_secrets(campaign, viewer.seat, extras=self.options.extras)
        if campaign.progress.is_run_by_table:
            return for_a_playing_host(campaign, extras=self.options.extras)
        if not campaign.draft:
            return campaign
        party = (each for each in campaign.stage.figures if each.is_the_players)
        return replace(campaign.backstage, offstage=tuple(party))

    def options_for(self, options: Options, viewer: Viewer) -> Options:
        is_the_gm = viewer.is_host and options.gm == "host"
        is_secret = not is_the_gm and not isinstance(options.story, str)
        return replace(options, story="") if is_secret else options

    def event_for(self, event: Event, viewer: Viewer) -> Event | None:
        return secrets.event_for(event, viewer)

    def shows_answer(self, events: Sequence[Event]) -> bool:
        return secrets.shows_die(events)

    def winners(self, campaign: Campaign) -> tuple[int, ...]:
        ending = campaign.progress.ending
        return self.present(campaign) if ending and ending.is_good else ()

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
            **({"ending": ending.id} if (ending := campaign.progress.ending) else {}),
        }


def _finished(session: Session) -> tuple[Campaign, list[Event]]:
    """With no GM, the log holds no secrets, since the host reads all of it."""
    dispatch.tidy(session)
    if not session.progress.is_run_by_table:
        return session.campaign, session.events
    running.carry_on(session)
    known = (secrets.event_for(event, ANYBODY) for event in session.events)
    return session.campaign, [event for event in known if event]


def _fight_alone(campaign: Campaign) -> Campaign:
    return Campaign(stage=campaign.stage, packs=campaign.packs, revision=campaign.revision)


@lru_cache(maxsize=64)
def _fights_prompt(game: Rpg, campaign: Campaign) -> Prompt | None:
    """A table asks for it on each load and for each viewer, and most viewers see the same."""
    return game.fight(campaign).prompt(campaign.stage)


def _figure_summary(figure: Figure) -> dict[str, Any]:
    numbers = {} if figure.is_stand_in else {"hp": figure.hp, "fp": figure.fp}
    effects = [condition.status.name for condition in figure.conditions]
    return {
        "name": figure.name,
        "side": figure.side,
        "out": not figure.hp,
        **numbers,
        "at": figure.at,
        "effects": effects,
    }
