"""A table's whole log, a page at a time."""

from litestar import Response, get
from litestar.params import FromPath

from warptable.commentary.log import entries
from warptable.engine.wording import whole_number
from warptable.kit.registry import presenter_for
from warptable.tables.play import must_have_started
from warptable.tables.tokens import Actor
from warptable.tables.views import TableView, read_log
from warptable.web.responses import page
from warptable.web.routes.requests import AnyRequest, live_tables_of, table_at
from warptable.web.visitor import Visitor

STEPS_A_PAGE = 500


@get("/t/{code:str}/log")
async def whole_log(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    """Opened from a TV, it shows what anybody may know, even in the host's browser."""
    table, tokens = table_at(request, code)
    must_have_started(table)
    is_on_a_tv = request.query_params.get("view") == "tv"
    view = TableView(table, Actor.at(table, () if is_on_a_tv else tokens).viewer)
    until = whole_number(request.query_params.get("until", ""))
    last = table.step if isinstance(until, str) else max(0, min(until, table.step))
    with live_tables_of(request).store.reading() as db:
        steps, notices = read_log(db, table, view.viewer, last, STEPS_A_PAGE)
    presenter = presenter_for(view.position.game, view.viewer)
    return page(
        "whole-log.html",
        Visitor.of(request),
        table=view,
        entries=list(entries(presenter, steps, notices))[::-1],
        earlier=steps[0].number - 1 if steps and steps[0].number else None,
        is_on_a_tv=is_on_a_tv,
    )
