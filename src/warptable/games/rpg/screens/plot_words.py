"""An adventure's choices, as the GM reads them."""

from warptable.engine.wording import count, listing
from warptable.games.rpg.rules.commands.base import Session
from warptable.games.rpg.rules.commands.plot import open_choices as open_choices
from warptable.games.rpg.rules.content.effects import label
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.packs import Kind
from warptable.games.rpg.rules.story.format import Choice, Outcome, When
from warptable.games.rpg.rules.story.plot import scene_meant as scene_meant


def test(choice: Choice) -> str:
    if check := choice.check:
        return f"{label(check.stat)} {check.difficulty}{', the party’s average' * check.everyone}"
    return "A fight" if choice.fight else ""


def condition(library: Library, when: When) -> str:
    named: dict[Kind, str | None] = {
        "races": when.race,
        "classes": when.career,
        "hometowns": when.hometown,
        "items": when.item,
    }
    needs = [_name(library, kind, each) for kind, each in named.items() if each]
    needs += [count(when.coins, "coin")] * bool(when.coins) + [f"“{f}”" for f in when.flags]
    needs += [f"no “{flag}”" for flag in when.unless]
    return f"Needs {listing(needs)}." if needs else ""


def outcome(session: Session, what: Outcome) -> str:
    story, library = session.campaign.story, session.library
    scene = story and scene_meant(story, what.to)
    numbers = ((what.xp, "XP"), (what.coins, "coins"), (what.hp, "HP"))
    parts = [f"{number:+d} {unit}" for number, unit in numbers if number]
    parts += [f"+{_name(library, 'items', what.item)}"] if what.item else []
    parts += [f"−{_name(library, 'items', what.take)}"] if what.take else []
    parts += ["a rest"] * what.rest + [f"sets “{flag}”" for flag in what.set]
    parts += [f"clears “{flag}”" for flag in what.clear]
    parts += [f"hands out “{what.handout}”"] * bool(what.handout)
    where = f"To {scene.name if scene else what.to}" if what.to else "Stays here"
    return ", ".join([where, *parts])


def _name(library: Library, kind: Kind, wanted: str) -> str:
    entry = library.all(kind).get(wanted)
    return entry.name if entry else wanted
