"""The lab's page."""

from collections.abc import Mapping
from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath

from warptable.engine.errors import SetupError
from warptable.engine.wording import whole_number
from warptable.kit.plugin import Plugin
from warptable.lab.quick import Comparison
from warptable.lab.studies import settings, variants
from warptable.web import saved_files
from warptable.web.form_replies import wants_a_page
from warptable.web.lab_charts import charts
from warptable.web.routes.requests import AnyRequest, form_of, game_at, live_tables_of
from warptable.web.set_up_entries import options_sent
from warptable.web.templating import page
from warptable.web.visitor import Visitor

MOST_GAMES = 20_000


@get("/lab/{game_id:str}")
async def lab_page(request: AnyRequest, game_id: FromPath[str]) -> Response[str]:
    return _lab_page(request, game_at(game_id), {}, {}, "")


def _lab_page(
    request: AnyRequest,
    game: Plugin,
    asked: Mapping[str, str],
    options: Mapping[str, object],
    report: str,
) -> Response[str]:
    offered = [
        each for each in settings(game).values() if each.form not in ("text", "names", "rows")
    ]
    with live_tables_of(request).store.reading() as db:
        files = saved_files.on_offer(db, game, Visitor.of(request).browser)
    return page(
        "lab/page.html",
        Visitor.of(request),
        game=game,
        offered=offered,
        most_games=MOST_GAMES,
        asked=asked,
        saved_files=files,
        options=options,
        report=report,
    )


@post("/lab/{game_id:str}", status_code=200)
async def compare(request: AnyRequest, game_id: FromPath[str]) -> Response[Any]:
    """A report is kept nowhere that a redirect could lead to, so a browser gets the page too."""
    game, sent = game_at(game_id), await form_of(request)
    games, values = whole_number(sent["games"]), sent["to"].strip()
    if games not in range(1, MOST_GAMES + 1):
        raise SetupError(
            f"This page plays from 1 to {MOST_GAMES:,} games. For more, use warptable sim."
        )
    change = f"{sent['change']}={values}" if sent["change"] else ""
    option = settings(game).get(sent["change"])
    is_a_sweep = ".." in values or (
        "," in values and option and option.form not in ("list", "files")
    )
    versus, sweep = ([], change) if is_a_sweep or not change else ([change], "")
    options = options_sent(settings(game), sent)
    studies = variants(game, options, versus, sweep)
    report = await live_tables_of(request).lab.run_cached(Comparison(tuple(studies), int(games)))
    html = charts(report, studies[0])
    if wants_a_page(request.scope):
        return _lab_page(request, game, sent, options, html)
    return Response({"html": str(html)})


ROUTES = [lab_page, compare]
