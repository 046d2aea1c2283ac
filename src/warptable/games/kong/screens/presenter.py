"""The climb on a screen."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import ClassVar

from warptable.engine.game import Event
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.wording import count
from warptable.games.kong.rules import cards
from warptable.games.kong.rules.board import BARRELS, FIREBALLS, OIL, START, Route
from warptable.games.kong.rules.game import Kong
from warptable.games.kong.rules.plans import BUILT_IN
from warptable.games.kong.rules.state import Site
from warptable.games.kong.screens import coach, cues, narration, routes, story
from warptable.games.kong.screens.layout import Layout, layout_of
from warptable.games.kong.screens.narration import card_name
from warptable.games.kong.screens.places import place_name
from warptable.games.kong.screens.show import KongShow
from warptable.kit.cues import Cue, Point
from warptable.kit.presenter import Line, Presenter, Standing

SHOULDER = 38


class KongPresenter(Presenter[Kong, Site]):
    throws: ClassVar = {"order": "White die", "white": "White die", "red": "Red die"}
    roster_rules = (24, 25, 26)
    show_type = KongShow
    is_played_on_the_board = True
    cards = cards
    place_name = staticmethod(place_name)
    supply: ClassVar = {"barrel": BARRELS, "fireball": FIREBALLS}
    built_in_boards = tuple(BUILT_IN)

    @property
    def layout(self) -> Layout:
        return layout_of(self.game.board)

    @property
    def view_box(self) -> str:
        return f"0 0 {self.layout.width} {self.layout.height}"

    def doubts(self) -> Iterator[str]:
        for end, start in pairwise(self.game.board.track[:-1]):
            (girder, column), (below, onto) = end.split("."), start.split(".")
            if girder != below and column != onto:
                yield f"Barrels drop from {end} to {start}, which is not beneath it."

    def task(self, site: Site, prompt: Prompt) -> str:
        if prompt.topic == "card":
            return f"play a card against the {self.game.threat(site)}"
        return {
            "order": "roll to see who starts",
            "white": "roll the dice",
            "red": "roll the red die",
            "route": f"move {count(site.white, 'space')}",
            "draw": "draw a card",
            "forfeit": "lose a scored card at random",
        }[prompt.topic]

    def hint(self, site: Site, prompt: Prompt) -> str:
        if site.dealing:
            return "A latecomer is dealt a hand."
        match prompt.topic:
            case "white" | "red" if self.game.is_arcade and self.game.is_the_last_round(site):
                return "This round is the last. The highest score wins."
            case "order":
                return "The highest roll goes first."
            case "white" | "red":
                return "White moves you. Red moves the obstacles."
            case "route":
                return f"Then the obstacles move {site.red}." if site.red else "Then Kong rests."
            case "card":
                return "Any card scores. A hammer also destroys it."
        return "There is no card in hand to play." if prompt.topic == "forfeit" else ""

    def tell(self, event: Event) -> Iterator[Line]:
        return narration.tell(self.game, event)

    def story(self, events: Sequence[Event]) -> Iterator[Line]:
        return story.story(self.game, events)

    def standings(self, site: Site) -> list[Standing]:
        scores, to_top = self.game.scores(site), self.game.board.steps_to_top
        standings = [
            Standing(
                seat,
                place=f"On {place_name(climber.space)}, {count(sum(climber.hand), 'card')}",
                score=f"{scores[seat]:,}",
                progress=max(1 - to_top[climber.space] / to_top[START], 0),
            )
            for seat, climber in enumerate(site.climbers)
        ]
        return sorted(standings, key=lambda each: (-scores[each.seat], -(each.progress or 0)))

    def cues(self, event: Event) -> Iterator[Cue]:
        return cues.cues(self.layout, event)

    def roll_label(self, prompt: Prompt) -> str:
        labels = {"white": "Roll the dice", "draw": "Draw", "forfeit": "Draw"}
        return labels.get(prompt.topic, "Roll the die")

    def label(self, site: Site, prompt: Prompt, option: Answer) -> str:
        if prompt.topic != "route":
            return card_name(str(option))
        return str(self.route_label(site, option))

    def route_label(self, site: Site, route: Route) -> routes.RouteLabel:
        return routes.describe(self.game, site, route)

    def tip(self, site: Site, prompt: Prompt) -> str:
        return coach.tip(self.game, site, prompt)

    def spot(self, space: str) -> Point:
        return self.layout.at[space]

    def obstacle_at(self, site: Site, space: str, queued: int) -> Point:
        """Fireballs queue on the drum, and an obstacle stands beside the pawns on its space."""
        x, y = self.layout.at[space]
        if space == OIL:
            return x - 22 + 16 * queued, y - 50
        pawns = sum(climber.space == space for climber in site.climbers)
        return x + (SHOULDER * (pawns + 0.6) / 2 if pawns else 0), y

    def pawns(self, site: Site) -> list[Point]:
        """Pawns that share a space stand shoulder to shoulder, and closer if over four do."""
        spaces = [climber.space for climber in site.climbers]
        places = []
        for seat, space in enumerate(spaces):
            x, y = self.layout.at[space]
            aside = spaces[:seat].count(space) - (spaces.count(space) - 1) / 2
            aside *= 3 / max(spaces.count(space) - 1, 3)
            aside -= 0.55 * bool(site.obstacle_on(space))
            places.append((x + aside * SHOULDER * (1.5 if space == START else 1), y))
        return places
