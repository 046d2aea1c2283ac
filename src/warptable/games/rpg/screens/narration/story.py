"""Words for scenes, days, maps, notes, and what the GM prepares."""

from warptable.engine.options import describe
from warptable.engine.wording import listing
from warptable.games.rpg.rules.maps.squares import square_name
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.rules.play.events import story as did
from warptable.games.rpg.screens.narration.sentences import about
from warptable.kit.presenter import Line

PREPARATIONS = {
    did.EncounterSaved: "saves the encounter",
    did.PackAdded: "adds the pack",
    did.EntryMade: "writes up",
    did.StoryLoaded: "opens the adventure",
}


def line(event: did.StoryEvent) -> Line:
    match event:
        case did.SceneSet(title, climate):
            weather = f" It is {listing(each.lower() for each in climate)}." if climate else ""
            return Line(f"Scene: {title or 'somewhere'}.{weather}")
        case did.DayDawned(day):
            return Line(f"Day {day} dawns, and everyone has all their HP and FP.", rule=17)
        case did.NoteShared(author, text):
            return Line(f"{author or 'The GM'} notes: {text}")
        case did.HouseRuleSet(option, is_on):
            rule = describe(Options)[option]
            words = f"on. {rule.description}" if is_on else "off."
            return Line(f"{rule.title} is now {words}")
        case did.EncounterSaved() | did.PackAdded() | did.EntryMade() | did.StoryLoaded():
            return Line(f"The GM {PREPARATIONS[type(event)]} {event.name}.")
        case _:
            return _on_the_map(event)


def _on_the_map(event: did.MapEvent) -> Line:
    match event:
        case did.MapSet(size):
            return Line(
                f"The map is {size[0]} squares by {size[1]}." if size else "The map is put away."
            )
        case did.FogSet(is_on):
            return Line(
                "Fog hides what the party has not seen." if is_on else "The fog lifts.", rule=28
            )
        case did.PartyPlaced(square):
            return Line(f"The party gathers at {square_name(square)}.")
        case did.DoorUsed(who, is_open):
            verb = "opens" if is_open else "shuts"
            return about(who, f"{verb} a door") if who else Line(f"A door {verb}.")
        case did.DoorTried(who):
            return Line(f"{who.name} tries a door. It is locked.", who.seat, is_news=True)
