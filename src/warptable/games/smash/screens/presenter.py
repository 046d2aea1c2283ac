"""The game on a screen."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from warptable.engine.game import Event
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.wording import count, listing, suggestion
from warptable.games.smash.rules import events as did
from warptable.games.smash.rules.game import Smash
from warptable.games.smash.rules.screen import known_names
from warptable.games.smash.rules.state import Race
from warptable.games.smash.screens import narration
from warptable.games.smash.screens.layout import Layout
from warptable.games.smash.screens.show import SmashShow
from warptable.games.smash.slippi.results import is_melee
from warptable.kit.cues import Cue, Leg, Point, Sound, Travel
from warptable.kit.forms import Form
from warptable.kit.presenter import Line, Presenter, Standing

MOST_HOPS_SHOWN = 8


class SmashPresenter(Presenter[Smash, Race]):
    turn_names = ("match", "matches")
    round_name = "match"
    roster_rules = (24, 25, 26)
    show_type = SmashShow

    def doubts(self) -> Iterator[str]:
        edition = self.game.settings.edition
        known = known_names(edition)
        for tile in self.game.settings.screen:
            if tile.name not in known:
                hint = suggestion(tile.name, known)
                yield f"{tile.name} is not in {edition.name}, so it counts as a mod. {hint}"

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.game.settings, self.game.options)

    @property
    def view_box(self) -> str:
        return f"0 0 {self.layout.width} {self.layout.height}"

    def task(self, race: Race, prompt: Prompt) -> str:
        match prompt.topic:
            case "item-pick" | "stage-pick" if prompt.kind == "chance":
                return f"draw the {prompt.topic.replace('-', ' ')} of someone who has left"
            case "item-pick":
                return (
                    f"pick an item to switch {'ON' if self.game.item_list.picks_allow else 'OFF'}"
                )
            case "stage-pick":
                return f"pick a stage to {'ADD' if self.game.stage_list.picks_allow else 'BAN'}"
            case "stage":
                return "draw the next stage" if prompt.kind == "chance" else "choose the next stage"
            case "shuffle":
                return "shuffle the fighters"
            case "fighter":
                return "draw a fighter"
        return f"fight on {self.stage(race)}"

    def hint(self, race: Race, prompt: Prompt) -> str:
        if prompt.topic.endswith("-pick"):
            picked = race.item_picks if prompt.topic == "item-pick" else race.stage_picks
            return (
                f"Pick {len(picked) // len(self.game.starters) + 1} of {self.game.settings.picks}."
            )
        if prompt.topic == "shuffle":
            return f"Draw fighter {len(race.shuffled) + 1} of {self.game.settings.course.random}."
        if prompt.topic == "fighter":
            return f"{self.game.settings.edition.name} has no random pick."
        if prompt.kind == "choice":
            return "The loser picks. After a tie at the bottom, the earliest seat does."
        replays = " Slippi can do it for you: see Menu." if is_melee(self.game.options) else ""
        return f"Then report the finishing order.{replays}" if prompt.kind == "report" else ""

    def tell(self, event: Event) -> Iterator[Line]:
        return narration.tell(self.game, event)

    def story(self, events: Sequence[Event]) -> Iterator[Line]:
        return narration.story(self.game, events)

    def standings(self, race: Race) -> list[Standing]:
        random = self.game.settings.course.random
        standings = [
            Standing(
                seat,
                place=self.game.fighter(race, seat),
                score=self.flag(race, seat) or self.to_go(race, seat),
                progress=runner.space / random,
            )
            for seat, runner in enumerate(race.runners)
        ]
        return sorted(
            standings, key=lambda each: (each.seat not in race.winners, -(each.progress or 0))
        )

    def cues(self, event: Event) -> Iterator[Cue]:
        if isinstance(event, did.Placed) and event.path:
            legs = (Leg(self.layout.centre(s), "hop") for s in event.path[-MOST_HOPS_SHOWN:])
            yield Travel(f"pawn-{event.seat}", self.layout.centre(event.start), tuple(legs))
        elif isinstance(event, did.Won):
            yield Sound("win")
        elif isinstance(event, did.Shuffled | did.StageChosen | did.PickedItem | did.PickedStage):
            yield Sound("bonus")

    def roll_label(self, prompt: Prompt) -> str:
        what = prompt.topic.removesuffix("-pick")
        return "Shuffle the fighters" if what == "shuffle" else f"Draw the {what}"

    def label(self, race: Race, prompt: Prompt, option: Answer) -> str:
        return str(option)

    def read_form(self, form: Form) -> object:
        if "by-places" in form:  # The form for a page with no script.
            placed = list(
                zip(form.repeats.get("place", []), form.repeats.get("racer", []), strict=False)
            )
            return [[name for at, name in placed if at == place] for place in sorted(dict(placed))]
        return {"strike": form["strike"]} if "strike" in form else super().read_form(form)

    def spot(self, fighter: str) -> Point:
        return self.layout.centre(self.game.settings.track.index(fighter))

    def stage(self, race: Race) -> str:
        return f"{race.stage}{' (Ω form)' if self.game.options.stages == 'random-omega' else ''}"

    @property
    def console_settings(self) -> list[str]:
        settings = self.game.settings
        customs = [f"customs {'on' if settings.customs else 'off'}"] * settings.edition.customs
        return [
            count(settings.stocks, "stock"),
            count(self.game.options.minutes, "minute"),
            *customs,
        ]

    def item_switches(self, race: Race) -> str:
        on = self.game.items(race)
        off = [item for item in self.game.item_list.names if item not in on]
        if not on or not off:
            return "all on" if on else "all off"
        if self.game.item_list.picks_allow:
            return f"all off except {listing(on)}"
        return f"all on except {listing(off)}"

    def to_go(self, race: Race, seat: int) -> str:
        spaces = self.game.settings.course.random - race.runners[seat].space
        return f"{spaces} to go" if spaces else "On Random"

    def flag(self, race: Race, seat: int) -> str:
        if race.winners:
            return "Winner" if seat in race.winners else ""
        if seat in race.attendance.away:
            return "Away"
        if self.game.is_on_random(race, seat):
            return "Match point"
        return "One loss from mercy" if race.runners[seat].owed_mercy else ""
