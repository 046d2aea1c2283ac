"""A campaign on a screen. The state that it is given is filtered already."""

from collections.abc import Container, Iterator, Sequence
from hashlib import blake2b
from typing import Any, ClassVar, get_args

from msgspec import to_builtins
from msgspec.structs import replace

from warptable.engine.capabilities.commands import Command, signed
from warptable.engine.capabilities.secrets import Viewer
from warptable.engine.game import Event
from warptable.engine.ids import slug
from warptable.engine.lenient import read_as
from warptable.engine.prompts import Answer, Prompt
from warptable.games.rpg.rules.characters.files import character_text
from warptable.games.rpg.rules.commands.base import Session
from warptable.games.rpg.rules.commands.exploring import Walk
from warptable.games.rpg.rules.commands.goods import traded
from warptable.games.rpg.rules.content.effects import NUMBERS, STATS, label
from warptable.games.rpg.rules.content.library import id_of
from warptable.games.rpg.rules.content.looks import Scenery
from warptable.games.rpg.rules.content.packs import Item, pack_text
from warptable.games.rpg.rules.content.references import SINGULAR
from warptable.games.rpg.rules.game import Rpg
from warptable.games.rpg.rules.maps.squares import square_name
from warptable.games.rpg.rules.play.boosts import has_timed_hits
from warptable.games.rpg.rules.play.stage import Figure
from warptable.games.rpg.rules.play.stalemates import plain_mismatches
from warptable.games.rpg.rules.state import Campaign, Encounter, Trade
from warptable.games.rpg.rules.story.reading import BUILT_IN
from warptable.games.rpg.screens import art, decisions, narration, plot_words, regions
from warptable.games.rpg.screens.adventure_files import adventure_text
from warptable.games.rpg.screens.battle_map.plans import plan
from warptable.games.rpg.screens.battle_map.view import MapView
from warptable.games.rpg.screens.choices import Choice, RollView, choices, roll_view
from warptable.games.rpg.screens.cues import cues
from warptable.games.rpg.screens.facts import TARGETS, facts
from warptable.games.rpg.screens.forms.commands import ROLES, read_command
from warptable.games.rpg.screens.forms.entries import BLANKS
from warptable.games.rpg.screens.handouts import handout_html
from warptable.games.rpg.screens.headlines import Headline, headline
from warptable.games.rpg.screens.narration.sheets import terms
from warptable.games.rpg.screens.panels import panel
from warptable.games.rpg.screens.pictures import picture_named
from warptable.games.rpg.screens.sheets import SheetView, sheet_view
from warptable.games.rpg.screens.tokens import Token, token_of
from warptable.games.rpg.screens.warnings import warning
from warptable.kit.cues import Cue
from warptable.kit.forms import Form
from warptable.kit.pages import Download, Page
from warptable.kit.pictures import Cutout, ReadPicture
from warptable.kit.presenter import Line, Presenter, Standing


class RpgPresenter(Presenter[Rpg, Campaign]):
    throws: ClassVar = dict.fromkeys(("check", "attack", "table-check", "table-attack"), "Die")
    keeps_old_dice_in_view = False
    roster_rules = (26, 27, None)
    own_regions: ClassVar = regions.REGIONS

    sceneries: ClassVar = [
        (each, each.replace("-", " ").capitalize()) for each in sorted(get_args(Scenery))
    ]
    stats: ClassVar = [(stat, label(stat)) for stat in STATS]
    numbers: ClassVar = [(number, label(number)) for number in NUMBERS]
    square_name = staticmethod(square_name)
    has_timed_hits = staticmethod(has_timed_hits)
    facts, handout_html = staticmethod(facts), staticmethod(handout_html)
    decisions, plot_words = decisions, plot_words
    as_data, id_of = staticmethod(to_builtins), staticmethod(id_of)
    targets: ClassVar = list(TARGETS.items())
    makers: ClassVar = [(kind, SINGULAR[kind]) for kind in BLANKS]
    roles: ClassVar = list(ROLES.items())
    built_in_stories: ClassVar = BUILT_IN

    def is_gm(self, campaign: Campaign) -> bool:
        """The host is, unless the table is."""
        return self.viewer.is_host and not campaign.progress.is_run_by_table

    def asked(self, campaign: Campaign, prompt: Prompt) -> str:
        return self._headline(campaign, prompt).asked

    def task(self, campaign: Campaign, prompt: Prompt) -> str:
        return self._headline(campaign, prompt).task

    def hint(self, campaign: Campaign, prompt: Prompt) -> str:
        may_walk = prompt.topic == "next" and self.viewer.seat is not None and self.map(campaign)
        walking = "Drag your token, or tap a door." if may_walk else ""
        return self._headline(campaign, prompt).hint or walking

    def _headline(self, campaign: Campaign, prompt: Prompt) -> Headline:
        return headline(self.game.session(campaign), prompt, is_gm=self.is_gm(campaign))

    def ending(self, campaign: Campaign) -> str:
        ending = campaign.progress.ending
        return "A happy ending!" if ending and ending.is_good else "It could have gone better."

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
        return cues(event)

    def label(self, campaign: Campaign, prompt: Prompt, option: Answer) -> str:
        match option:
            case ("move", x, y):
                return f"Move to {square_name((x, y))}"
            case ("drop", status):
                return f"Stop being {status}"
            case ("ability" | "item", used, target):
                return f"{label(used)}: {target}" if target else label(used)
            case ("end",):
                return "End turn"
        return decisions.label(self.game.session(campaign), prompt, option)

    def read_form(self, form: Form) -> object:
        return read_command(form) if "do" in form else super().read_form(form)

    def warning(self, campaign: Campaign, command: Command) -> str:
        if not self.viewer.is_host and self.viewer.seat is not None:
            command = signed(command, self.game.players[self.viewer.seat])
        return warning(self.game, campaign, command)

    def panel(self, campaign: Campaign, name: str, query: Form) -> Page | None:
        return panel(self.game.session(campaign), self._as_a_player(campaign), name, query)

    def download(self, campaign: Campaign, name: str, read: ReadPicture) -> Download | None:
        for hero in self.played(campaign):
            if hero.name == name:
                return Download(f"character-{slug(name)}.toml", character_text(hero.character))
        for pack in campaign.packs if self.is_gm(campaign) else ():
            if name == f"packs/{id_of(pack)}":
                return Download(f"pack-{id_of(pack)}.toml", pack_text(pack))
        if name == "adventure/" and (story := campaign.whole_story):
            return Download(f"adventure-{slug(story.name)}.toml", adventure_text(story, read))
        return None

    def region_inputs(self, campaign: Campaign) -> dict[str, object]:
        return regions.inputs(campaign, self.map(campaign))

    def picture(self, campaign: Campaign, name: str) -> Cutout | None:
        return picture_named(campaign, name, is_gm=self.is_gm(campaign))

    def preview(self, campaign: Campaign, query: Form) -> object:
        move = read_as(Walk, query.data())
        viewer = self._as_a_player(campaign, move.who)
        return plan(self.game.session(campaign), viewer, move.who, (move.x, move.y))._asdict()

    def _as_a_player(self, campaign: Campaign, who: str = "") -> Viewer:
        """A host who is not the GM can do for a figure only what its player could."""
        if self.is_gm(campaign) or not self.viewer.is_host:
            return self.viewer
        figure = campaign.stage.named.get(who)
        return Viewer(seat=figure.seat if figure else None)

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

    def seats_at_hand(self, seats: Sequence[Any]) -> list[int]:
        """Those that are played from this screen. The host's are all that nobody else has."""
        if not self.viewer.is_host:
            return [] if self.viewer.seat is None else [self.viewer.seat]
        return [n for n, seat in enumerate(seats) if seat.holder != "phone" and not seat.bot]

    def choices(self, session: Session, figure: Figure) -> list[Choice]:
        """Those that can be made come first, and attacks first among them."""
        every = choices(session, figure, is_gm=self.is_gm(session.campaign))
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

    def mismatches(self, campaign: Campaign) -> list[str]:
        """Who could not hurt whom with a plain attack, if a fight began now."""
        session = self.game.session(campaign)
        session.stage = replace(session.stage, figures=(*campaign.offstage, *session.stage.figures))
        return plain_mismatches(session)

    def tokens(self, campaign: Campaign, pictures: Container[str]) -> list[Token]:
        session, is_gm = self.game.session(campaign), self.is_gm(campaign)
        return [token_of(session, each, pictures, is_gm=is_gm) for each in self.cast(campaign)]

    def map(self, campaign: Campaign) -> MapView | None:
        """Players see the scene while the GM has the map aside, or none of it is out of the fog."""
        stage, is_gm = campaign.stage, self.is_gm(campaign)
        is_withheld = stage.is_map_aside or (stage.fog and not stage.fog.seen)
        return MapView(campaign, is_gm=is_gm) if stage.grid and (is_gm or not is_withheld) else None

    def line_up(self, campaign: Campaign) -> str:
        """It changes when the party's chances would."""
        figures = [replace(each, at=None) for each in campaign.stage.figures]
        return blake2b(repr([figures, campaign.stage.climate]).encode(), digest_size=6).hexdigest()

    def scenery(self, campaign: Campaign) -> Scenery:
        return art.scenery_of(campaign.scene, campaign.stage.climate)

    @property
    def drawings(self) -> list[tuple[str, str]]:
        return [(each, each.replace("-", " ").title()) for each in art.drawings()]

    def sheet(self, session: Session, figure: Figure) -> SheetView:
        return sheet_view(session.sheet(figure))
