"""Cues as a page takes them. A moment goes as HTML, since scripts write no words or markup."""

from warptable.kit.cues import Cue, Moment
from warptable.tables.views import TableView
from warptable.web.templating import render


def for_a_page(cue: Cue, table: TableView) -> object:
    if not isinstance(cue, Moment):
        return cue
    return {
        "cue": "moment",
        "html": str(render("moment.html", moment=cue, seats=table.seats)),
        "milliseconds": cue.milliseconds,
    }
