"""How an adventure's scenes lead to one another, and what is wrong with that."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from warptable.engine.ids import find_id
from warptable.engine.names import matching
from warptable.engine.wording import quote, suggestion
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.packs import Kind
from warptable.games.rpg.rules.story.format import ABSTAIN, Choice, Outcome, Story, StoryScene, When


def with_a_plot(story: Story) -> Story:
    """One that has no choices at all goes from scene to scene, with a fight for each enemy cast."""
    if not story.scenes or any(scene.choices or scene.ending for scene in story.scenes):
        return story
    last, scenes = story.scenes[-1], list(story.scenes)
    if _has_enemies(last):
        scenes.append(StoryScene(name="Victory", id=f"{last.id}/won", scenery=last.scenery))
    beaten = StoryScene(name="Defeat", id=f"{last.id}/lost", scenery=last.scenery, ending="bad")
    plotted = []
    for scene, after in pairwise(scenes):
        onward = Outcome(to=after.id, rest=_has_enemies(scene))
        lost = Outcome(to=beaten.id) if scene is last else onward
        fight = Choice(text="Fight!", fight=True, then=onward, otherwise=lost)
        choice = fight if _has_enemies(scene) else Choice(text="Onward", then=onward)
        plotted.append(replace(scene, choices=(choice,)))
    endings = [replace(scenes[-1], ending="good"), *[beaten] * _has_enemies(last)]
    return replace(story, scenes=(*plotted, *endings))


def scene_meant(story: Story, to: str | None) -> StoryScene | None:
    return story.scene(find_id(to, [each.id for each in story.scenes]) or "") if to else None


def links(story: Story) -> dict[str, list[str]]:
    """For each scene, the others that it can lead to."""
    return {
        scene.id: list(
            dict.fromkeys(
                found.id
                for outcome in _outcomes([] if scene.ending else [scene])
                if (found := scene_meant(story, outcome.to)) and found is not scene
            )
        )
        for scene in story.scenes
    }


def flags_in(story: Story) -> set[str]:
    return {flag for outcome in _outcomes(story.scenes) for flag in outcome.set}


def problems(library: Library, story: Story) -> list[str]:
    return [*breaks(library, story), *unreachable(story)]


def unreachable(story: Story) -> Iterator[str]:
    story = with_a_plot(story)
    found = reached(story)
    return (f"Nothing leads to {quote(s.name)}." for s in story.scenes if s.id not in found)


def reached(story: Story) -> set[str]:
    return _spread([scene.id for scene in story.scenes[:1]], links(story))


def breaks(library: Library, story: Story) -> Iterator[str]:
    """What would stop the table from running it: dead ends, and names that mean nothing."""
    story = with_a_plot(story)
    if not story.scenes:
        yield "It has no scenes."
    onward = links(story)
    back = {scene: [each for each in onward if scene in onward[each]] for scene in onward}
    can_end = _spread([scene.id for scene in story.scenes if scene.ending], back)
    flags = flags_in(story)
    for scene in story.scenes:
        found = [*_dead_end(scene, can_end), *_slips(scene)]
        for when in (each.when for part in (scene.choices, scene.asides) for each in part):
            found += _unknown_in_condition(library, when, flags)
        for outcome in _outcomes([scene]):
            found += _unknown_in_outcome(library, story, outcome, flags)
        yield from (f"In scenes {quote(scene.name)}: {each}" for each in dict.fromkeys(found))


def _dead_end(scene: StoryScene, can_end: set[str]) -> Iterator[str]:
    if scene.ending:
        return
    if not scene.choices:
        yield "It is a dead end. Give it a choice, or make it an ending."
    elif all(choice.can_stay or choice.when != When() for choice in scene.choices):
        yield "It can be a dead end. Give it a choice that has no condition, and always leads on."
    elif scene.id not in can_end:
        yield "No ending can be reached from it."


def _slips(scene: StoryScene) -> Iterator[str]:
    for text, times in Counter(choice.text for choice in scene.choices).items():
        yield from [f"Two choices are {quote(text)}."] * (times > 1)
    fights = [choice for choice in scene.choices if choice.fight]
    if fights[1:] and not all(choice.then.to for choice in fights):
        yield "It has two fights, but nobody is left for the second. Have each win lead on."
    for choice in scene.choices:
        if choice.text == ABSTAIN:
            yield f"{quote(choice.text)} is offered in every vote already."
        if choice.fight and choice.check:
            yield f"{quote(choice.text)} is both a fight and a check."
        if choice.fight and not _has_enemies(scene):
            yield f"{quote(choice.text)} is a fight, but the cast has no enemy."


def _unknown_in_condition(library: Library, when: When, flags: set[str]) -> Iterator[str]:
    named: dict[Kind, str | None] = {
        "items": when.item,
        "races": when.race,
        "classes": when.career,
        "hometowns": when.hometown,
    }
    for kind, wanted in named.items():
        if wanted and wanted not in library.all(kind):
            yield library.no_such(kind, wanted)
    yield from _unknown_flags((*when.flags, *when.unless), flags)


def _unknown_in_outcome(
    library: Library, story: Story, outcome: Outcome, flags: set[str]
) -> Iterator[str]:
    if outcome.to and not scene_meant(story, outcome.to):
        hint = suggestion(outcome.to, [each.id for each in story.scenes])
        yield f"There is no scene {quote(outcome.to)}. {hint}"
    for item in (outcome.item, outcome.take):
        if item and item not in library.items:
            yield library.no_such("items", item)
    if outcome.handout and not matching(outcome.handout, [h.title for h in story.handouts]):
        yield f"There is no handout called {quote(outcome.handout)}."
    yield from _unknown_flags(outcome.clear, flags)


def _unknown_flags(named: Iterable[str], flags: set[str]) -> Iterator[str]:
    for flag in named:
        if flag not in flags:
            hint = suggestion(flag, sorted(flags)) if flags else ""
            yield f"Nothing sets the flag {quote(flag)}. {hint}".strip()


def _outcomes(scenes: Iterable[StoryScene]) -> Iterator[Outcome]:
    return (each for scene in scenes for choice in scene.choices for each in choice.outcomes)


def _has_enemies(scene: StoryScene) -> bool:
    return any(member.side == "enemy" for member in scene.cast)


def _spread(starts: list[str], steps: dict[str, list[str]]) -> set[str]:
    found = set(starts)
    while starts:
        new = set(steps[starts.pop()]) - found
        found |= new
        starts += new
    return found
