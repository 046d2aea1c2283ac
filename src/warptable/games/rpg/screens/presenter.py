"""A campaign on a screen. The state that it is given is filtered already."""

from collections.abc import Iterator
from typing import ClassVar

from warptable.engine.game import Event
from warptable.engine.ids import slug
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.wording import listing
from warptable.games.rpg.rules.characters.files import character_text
from warptable.games.rpg.rules.commands.base import Session
from warptable.games.rpg.rules.commands.goods import traded
from warptable.games.rpg.rules.content.effects import NUMBERS, STATS, label
from warptable.games.rpg.rules.content.packs import Item
from warptable.games.rpg.rules.game import Rpg
from warptable.games.rpg.rules.maps.grid import Grid, Square, square_name
from warptable.games.rpg.rules.play.boosts import has_timed_hits
from warptable.games.rpg.rules.play.events.fights import Attacked, Moved
from warptable.games.rpg.rules.play.events.rolls import Checked
from warptable.games.rpg.rules.play.stage import Figure
from warptable.games.rpg.rules.state import Campaign, Encounter, Trade
from warptable.games.rpg.screens import narration
from warptable.games.rpg.screens.choices import Choice, RollView, choices, roll_view
from warptable.games.rpg.screens.narration.sheets import terms
from warptable.games.rpg.screens.sheets import SheetView, sheet_view
from warptable.kit.cues import Cue, Leg, Point, Shout, Sound, Travel
from warptable.kit.drawing import initial
from warptable.kit.forms import Form
from warptable.kit.presenter import Line, Presenter, Standing

SQUARE = 80
_REGIONS = ("scene", "cast", "controls", "desk", "notes")


class RpgPresenter(Presenter[Rpg, Campaign]):
    throws: ClassVar = {"check": "Die", "attack": "Die"}
    keeps_old_dice_in_view = False
    roster_rules = (26, 27, None)
    own_regions: ClassVar = {"host": _REGIONS, "phone": _REGIONS, "tv": _REGIONS[:2]}

    square = SQUARE
    stats: ClassVar = [(stat, label(stat)) for stat in STATS]
    numbers: ClassVar = [(number, label(number)) for number in NUMBERS]
    square_name = staticmethod(square_name)
    has_timed_hits = staticmethod(has_timed_hits)

    def asked(self, campaign: Campaign, prompt: Prompt) -> str:
        figure = self.game.asked(campaign)
        return figure.name if figure and prompt.topic != "secret-check" else "GM"

    def task(self, campaign: Campaign, prompt: Prompt) -> str:
        battle = campaign.stage.battle
        if check := campaign.check:
            for_whom = f" in secret for {check.who}" if check.is_secret else ""
            return f"roll {label(check.stat)}{for_whom}"
        if battle and battle.attack and prompt.topic == "attack":
            return f"roll to hit {battle.attack.target}".strip()
        tasks = {
            "turn": "take a turn",
            "initiative": "roll initiative",
            "dice-off": "roll off the tie",
        }
        return tasks.get(prompt.topic, "what next?")

    def hint(self, campaign: Campaign, prompt: Prompt) -> str:
        battle = campaign.stage.battle
        for roll in campaign.rolls:
            if vote := roll.boost.vote:
                return f"+3 for {roll.who}? {vote.ayes} for, {vote.noes} against so far."
        if check := campaign.check:
            return check.about
        if battle and prompt.topic == "turn":
            moves = campaign.stage.grid and not battle.has_moved
            left = ["an usage"] * (not battle.has_acted) + ["a move"] * bool(moves)
            return f"Round {battle.round}. {f'{listing(left).capitalize()} left.' if left else ''}"
        if battle and prompt.topic == "next":
            victor = "party" if "party" in campaign.stage.sides_standing else "enemy"
            return f"The {victor} has won the fight."
        return ""

    def tell(self, event: Event) -> Iterator[Line]:
        return narration.tell(event)

    def standings(self, campaign: Campaign) -> list[Standing]:
        session = self.game.session(campaign)
        return [
            Standing(
                hero.seat,
                hero.name,
                f"♥ {hero.hp}",
                hero.hp / session.sheet(hero)["hp"],
                not hero.hp,
            )
            for hero in campaign.stage.figures
            if hero.is_hero and hero.seat is not None
        ]

    def cues(self, event: Event) -> Iterator[Cue]:
        match event:
            case Moved(who, square) if who.at:
                yield Travel(who.name, self.centre(who.at), (Leg(self.centre(square), "slide"),))
            case Attacked(target=target, is_hit=is_hit):
                yield Sound("smash" if is_hit else "bad")
                if target.at:
                    yield Shout("Hit!" if is_hit else "Miss", self.centre(target.at), is_hit)
            case Checked(degree=degree, is_secret=False) if degree:
                yield Sound("good" if degree in ("success", "triumph") else "bad")

    def label(self, campaign: Campaign, prompt: Prompt, option: Answer) -> str:
        match option:
            case ("move", x, y):
                return f"Move to {square_name((x, y))}"
            case ("drop", status):
                return f"Stop being {status}"
            case ("end",):
                return "End turn"
        return str(option)

    def read_form(self, form: Form) -> object:
        return form.data(without=["seq"]) if "do" in form else super().read_form(form)

    def download(self, campaign: Campaign, name: str) -> tuple[str, bytes] | None:
        for hero in self.played(campaign):
            if hero.name == name:
                return f"character-{slug(name)}.toml", character_text(hero.character)
        return None

    def cast(self, campaign: Campaign) -> list[Figure]:
        """In a fight, in turn order."""
        stage = campaign.stage
        shown = (
            stage.order if stage.battle else sorted(stage.present, key=lambda f: f.side != "party")
        )
        return [*shown, *(each for each in stage.figures if each.is_hidden)]

    def played(self, campaign: Campaign) -> list[Figure]:
        """Those whose sheets this viewer has."""
        if self.viewer.is_host:
            return [each for each in campaign.stage.figures if each.is_hero]
        return [
            f for f in campaign.stage.figures if f.seat is not None and f.seat == self.viewer.seat
        ]

    def choices(self, session: Session, figure: Figure) -> list[Choice]:
        """Those that can be made come first, and attacks first among them."""
        every = choices(session, figure, is_gm=self.viewer.is_host)
        return sorted(every, key=lambda each: (not each.aims, not each.action.usage.is_attack))

    def rolls(self, session: Session) -> list[RollView]:
        """The rolls that this viewer can prepare, the next one first."""
        campaign, is_gm = session.campaign, self.viewer.is_host
        mine = {each.name for each in self.played(campaign)}
        return [
            roll_view(session, r, is_gm=is_gm) for r in campaign.rolls if is_gm or r.who in mine
        ]

    def goods(self, session: Session) -> list[Item]:
        """What could be asked for in a trade."""
        carried = {stack.id for figure in session.stage.present for stack in figure.character.items}
        return [item for item in session.library.items.values() if item.id in carried]

    def terms(self, session: Session, trade: Trade) -> str:
        return terms(traded(session, trade, is_an_offer=True))

    def next_encounter(self, campaign: Campaign) -> Encounter | None:
        titles = [encounter.scene.title for encounter in campaign.encounters]
        after = titles.index(campaign.scene.title) + 1 if campaign.scene.title in titles else 0
        return next(iter(campaign.encounters[after:]), None)

    def letters(self, figure: Figure) -> str:
        """For its token: "Gu2" for the second Toad Guard."""
        kind = figure.character.name
        word = kind if figure.seat is not None else kind.split()[-1]
        second = "" if figure.seat is not None else word[1:2].lower() * word[1:2].isalpha()
        return initial(word) + second + "".join(filter(str.isdigit, figure.name.removeprefix(kind)))

    def columns(self, grid: Grid) -> list[tuple[int, str]]:
        return [(x, square_name((x, 0))[0]) for x in range(grid.width)]

    def rows(self, grid: Grid) -> list[tuple[int, int]]:
        return [(y, y + 1) for y in range(grid.height)]

    def sheet(self, session: Session, figure: Figure) -> SheetView:
        return sheet_view(session.sheet(figure))

    def centre(self, square: Square) -> Point:
        return (square[0] + 0.5) * SQUARE, (square[1] + 0.5) * SQUARE
