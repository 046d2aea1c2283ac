"""What players are offered when the table is the GM."""

from msgspec.structs import replace

from warptable.engine.prompts import Answer, Prompt
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.characters.sheet import sheet_of
from warptable.games.rpg.rules.commands.base import Session
from warptable.games.rpg.rules.content import effects
from warptable.games.rpg.rules.play.tactics import approach
from warptable.games.rpg.rules.story.format import ABSTAIN as ABSTAIN
from warptable.games.rpg.rules.table_gm.prompts import FLOURISH, NO_CLASS
from warptable.games.rpg.rules.table_gm.prompts import TIMINGS as TIMINGS
from warptable.games.rpg.rules.table_gm.prompts import voters as voters
from warptable.games.rpg.screens.choices import RollView, roll_view
from warptable.games.rpg.screens.sheets import SheetView, sheet_view

STATS_ARE_FOR = {
    "heart": "More HP, and more nerve.",
    "smarts": "Noticing things, machines and magic.",
    "coolness": "Getting your way with people.",
    "power": "More damage, and more to carry.",
    "defense": "Less damage from every hit.",
    "speed": "Hitting, dodging and moving.",
}
REACTIONS = {
    "pose": "Strike a pose",
    "look-modest": "Look modest",
    "groan": "Groan",
    "play-dead": "Play dead",
}
VOICES = (
    "as a sports commentator would",
    "in rhyme",
    "as a nature film would",
    "in a whisper",
    "as you will tell it to your grandchildren",
    "with sound effects",
    "as an advertisement",
    "as the other side sees it",
)


def label(session: Session, prompt: Prompt, option: Answer) -> str:
    growth = session.progress.growth
    if prompt.topic == "timing":
        return "Describe it, +1" if option == FLOURISH else f"{option.title()}, +{TIMINGS[option]}"
    if prompt.topic == "aftermath":
        return REACTIONS[option]
    if prompt.topic != "level" or not growth:
        return str(option)
    if option not in effects.STATS:
        return "No new class" if option == NO_CLASS else session.library.classes[option].name
    now = session.sheet(session[growth.who]).lasting[option] + growth.raises.count(option)
    return f"{effects.label(option)} {now} → {now + 1}"


def gain(session: Session, option: str) -> str:
    """What a level's point or class is good for."""
    library = session.library
    if option in effects.STATS or option == NO_CLASS:
        return STATS_ARE_FOR.get(option, "")
    career = library.classes[option]
    granted = (library.abilities[each.grant] for each in career.effects if each.grant)
    return " ".join([career.text, *(f"{each.name}." for each in granted)])


def closing_in(session: Session, prompt: Prompt) -> Answer:
    """The move to offer as a button, to one who has an action and no enemy to aim it at."""
    me = session[session.battle.turn or ""]
    aimed_at = (option[2] for option in prompt.options if option[0] in ("ability", "item"))
    can_strike = any(name and session[name].is_against(me) for name in aimed_at)
    return None if can_strike or session.battle.has_acted else approach(session, me, prompt.options)


def ready_hero(session: Session, hero: Character) -> SheetView:
    return sheet_view(sheet_of(session.library, hero))


def steady_roll(session: Session) -> RollView:
    """The next roll, with the Timed Hit that its player can be sure of."""
    roll = session.campaign.rolls[0]
    boost = replace(roll.boost, timed=roll.boost.timed + TIMINGS["steady"])
    return roll_view(session, replace(roll, boost=boost), is_gm=False)


def voice(step: int) -> str:
    """A way to describe a roll."""
    return VOICES[step % len(VOICES)]
