"""A maker's form gives back the entry that it was opened on."""

from html.parser import HTMLParser

import pytest
from msgspec.structs import replace

from warptable.engine.capabilities.secrets import HOST
from warptable.engine.lenient import read_as
from warptable.engine.position import Position
from warptable.games.rpg.rules.content.loading import library_of
from warptable.games.rpg.rules.play.actions import Action
from warptable.games.rpg.screens.forms.entries import BLANKS
from warptable.kit.forms import Form
from warptable.kit.registry import presenter_for, set_up
from warptable.web.templating import render

OPENING = Position.opening(set_up("rpg", [], {}))
PRESENTER = presenter_for(OPENING.game, HOST)


class Untouched(HTMLParser):
    """A page's fields, as a browser would send them."""

    def __init__(self, html):
        super().__init__()
        self.fields, self._is_prose = [], False
        self.feed(str(html))

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self._is_prose = tag == "textarea"
        if tag == "option" and ("selected" in given or self.fields[-1][1] is None):
            self.fields[-1][1] = given["value"]
        elif tag in ("select", "textarea"):
            self.fields.append([given["name"], None if tag == "select" else ""])
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.fields.append([given["name"], given.get("value", "")])

    def handle_endtag(self, tag):
        self._is_prose = False

    def handle_data(self, data):
        if self._is_prose:
            self.fields[-1][1] += data


def copied(kind, entry):
    page = PRESENTER.panel(OPENING.state, "maker", Form([("kind", kind), ("copy", entry.id)]))
    screen = {
        "presenter": PRESENTER,
        "table": {"code": "CODE"},
        "role": "host",
        "state": OPENING.state,
    }
    command = PRESENTER.read_form(
        Form(Untouched(render(page.template, **screen | page.context)).fields)
    )
    OPENING.play(command)
    return read_as(type(entry), command[kind][0])


def in_substance(entry):
    changes = {"id": "", "name": "", "effects": sorted(map(repr, entry.effects))}
    changes |= {each: None for each in ("drawing", "everyone") if hasattr(entry, each)}
    if use := getattr(entry, "use", None):
        changes["use"] = replace(use, fp=Action(entry, use).fp)
    return replace(entry, **changes)


@pytest.mark.parametrize("kind", BLANKS)
def test_a_copy_of_any_built_in_entry_loses_nothing(kind):
    for entry in library_of().all(kind).values():
        assert in_substance(copied(kind, entry)) == in_substance(entry)
