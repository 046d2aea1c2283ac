"""What opens over a campaign's screen: stat blocks, the search, and the editors."""

from typing import Any

from msgspec.structs import replace

from warptable.engine.capabilities.secrets import Viewer
from warptable.games.rpg.rules.commands.base import Session
from warptable.games.rpg.rules.content.library import KINDS, id_of
from warptable.games.rpg.rules.content.references import SINGULAR
from warptable.games.rpg.rules.story import plot
from warptable.games.rpg.rules.story.format import (
    Aside,
    Choice,
    Handout,
    Outcome,
    Story,
    StoryScene,
)
from warptable.games.rpg.screens.forms.entries import BLANKS, EntryForm
from warptable.games.rpg.screens.search import described, search, with_numbers
from warptable.games.rpg.screens.story_graph import graph_of
from warptable.kit.forms import Form
from warptable.kit.pages import Page

Context = dict[str, Any] | None


def panel(session: Session, viewer: Viewer, name: str, query: Form) -> Page | None:
    panels = _Panels(session, viewer, query)
    offered = {
        "search": panels.search,
        "entry": panels.entry,
        "figure": panels.figure,
        "handout": panels.handout,
        "idea": panels.idea,
    }
    if viewer.is_host:
        offered |= {
            "maker": panels.maker,
            "story": panels.story,
            "scene": panels.scene,
            "choice": panels.choice,
            "aside": panels.aside,
            "graph": panels.graph,
            "write-handout": panels.write_handout,
        }
    context = offered[name]() if name in offered else None
    shared = {"session": session, "library": session.library}
    return None if context is None else Page(f"rpg/panels/{name}.html", shared | context)


class _Panels:
    """Each gives its template's context, or None if there is no such thing to show."""

    def __init__(self, session: Session, viewer: Viewer, query: Form) -> None:
        self._campaign, self._library = session.campaign, session.library
        self._viewer, self._query = viewer, query
        self._kind = next((kind for kind in KINDS if kind == query.get("kind")), None)
        in_view = {each.character.creature or "" for each in session.stage.figures}
        self._unveiled = None if viewer.is_host else in_view

    def search(self) -> Context:
        words = self._query.get("q", "")
        return {"words": words, "found": search(self._library, words, self._unveiled)}

    def entry(self) -> Context:
        kind, library = self._kind, self._library
        if not kind or not (entry := library.all(kind).get(self._query.get("id", ""))):
            return None
        return {"each": with_numbers(library, described(library, kind, entry), self._unveiled)}

    def figure(self) -> Context:
        figure = self._campaign.stage.named.get(self._query.get("name", ""))
        return {"figure": figure} if figure else None

    def handout(self) -> Context:
        handouts = self._campaign.journal.handouts
        found = next((each for each in handouts if each.title == self._query.get("title")), None)
        return {"handout": found} if found else None

    def idea(self) -> Context:
        """A player's blank form, or the GM's with what was proposed."""
        who = self._query.get("who", "")
        waiting = next((each for each in self._campaign.ideas if each.who == who), None)
        figure = self._campaign.stage.named.get(who)
        is_theirs = figure and self._viewer.seat is not None and figure.seat == self._viewer.seat
        if not (is_theirs or (figure and self._viewer.is_host)):
            return None
        is_judged = bool(waiting and self._viewer.is_host)
        form = EntryForm(waiting.ability if waiting else BLANKS["abilities"])
        return {
            "who": who,
            "form": form,
            "bonus": waiting and waiting.bonus,
            "is_judged": is_judged,
        }

    def maker(self) -> Context:
        kind, library = self._kind, self._library
        if kind is None or kind not in BLANKS:
            return None
        form = EntryForm(BLANKS[kind])
        if original := library.all(kind).get(self._query.get("copy", "")):
            form = EntryForm.copy_of(original)
        elif "id" in self._query:
            entry = library.all(kind).get(self._query["id"])
            if not entry or not library.is_homebrew(entry):
                return None
            written = library.packs[library.origin(entry)]
            own = next(each for each in getattr(written, kind) if id_of(each) == entry.id)
            form = EntryForm(replace(own, id=entry.id))
        ability = EntryForm(BLANKS["abilities"])
        return {"kind": kind, "sort": SINGULAR[kind], "form": form, "new_ability": ability}

    def story(self) -> Context:
        return {"story": self._campaign.story or Story(name="")}

    def scene(self) -> Context:
        if "id" not in self._query:
            return {"scene": StoryScene(name="")}
        scene = self._campaign.story and self._campaign.story.scene(self._query["id"])
        return {"scene": scene} if scene else None

    def choice(self) -> Context:
        return self._part_of_a_scene("choices", Choice(text=""))

    def aside(self) -> Context:
        return self._part_of_a_scene("asides", Aside(text=""))

    def _part_of_a_scene(self, kind: str, blank: Choice | Aside) -> Context:
        story, number = self._campaign.story, self._query.get("number", "")
        if not story or not (scene := story.scene(self._query.get("id", ""))):
            return None
        parts = {"": blank} | {str(n): each for n, each in enumerate(getattr(scene, kind), start=1)}
        found = {"scene": scene, "number": number, "flags": sorted(plot.flags_in(story))}
        return found | {"part": parts[number], "nothing": Outcome()} if number in parts else None

    def graph(self) -> Context:
        story = self._campaign.whole_story
        if not story or not story.scenes:
            return None
        return {"graph": graph_of(story), "problems": plot.problems(self._library, story)}

    def write_handout(self) -> Context:
        return self.handout() if "title" in self._query else {"handout": Handout(title="")}
