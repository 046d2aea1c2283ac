"""The lab's page: asking a question, playing it out, and taking the answer away."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from litestar import Response, get, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath
from msgspec.structs import replace

from warptable.engine.errors import SetupError, WarptableError
from warptable.kit.forms import Form
from warptable.kit.pages import NoSuchPageError
from warptable.lab.comparisons import Playable, comparison
from warptable.lab.estimates import FEWEST_TO_TELL
from warptable.web import forecasts, saved_files
from warptable.web.form_replies import wants_a_page
from warptable.web.lab_page.form import FROM_SET_UP, MOST_GAMES, LabForm
from warptable.web.lab_page.results import FORMATS
from warptable.web.lab_page.rows import MOST_ROWS
from warptable.web.lab_page.runs import PageRun, PageRuns
from warptable.web.refusals import status_of
from warptable.web.responses import download, page
from warptable.web.routes.club_requests import measured_for, set_up_form_of
from warptable.web.routes.opening import open_as_entered
from warptable.web.routes.requests import AnyRequest, form_of, game_at, live_tables_of
from warptable.web.set_up_entries import Entries
from warptable.web.set_up_form import SetUpForm
from warptable.web.templating import render
from warptable.web.visitor import Visitor

SECONDS_WITH_NO_SCRIPT = 10


@get("/lab/{game_id:str}")
async def lab_page(request: AnyRequest, game_id: FromPath[str]) -> Response[str]:
    """With `?run=KEY` it has a run's question and results, for as long as those are kept."""
    game = game_at(game_id)
    if not (key := request.query_params.get("run")):
        return _page(request, LabForm(game, Form([])))
    try:
        run = _runs(request).find(game.id, key)
    except NoSuchPageError as error:
        return _refused(request, LabForm(game, Form([])), error)
    return _page(request, run.form, run)


@post("/lab/{game_id:str}/from-set-up", status_code=200)
async def from_set_up(request: AnyRequest, game_id: FromPath[str]) -> Response[str]:
    """The page, for the game that set-up would start now. It keeps who is playing, too."""
    game, sent = game_at(game_id), await set_up_form_of(request)
    set_up = SetUpForm(Entries.sent(game, sent), sent)
    entries = set_up.entries
    kept = Form([each for each in sent.items() if FROM_SET_UP.fullmatch(each[0]) and each[1]])
    try:
        if set_up.problem:
            raise SetupError(set_up.problem)
        settings, lab = entries.settings_for(entries.playing), live_tables_of(request).lab
        measured = await measured_for(request, entries)
        given = await forecasts.for_the_lab(lab, game, settings, len(entries.playing), measured)
    except WarptableError as error:
        return _refused(request, LabForm(game, kept, entries.given), error)
    return _page(request, LabForm(game, kept, given))


@post("/lab/{game_id:str}/form", status_code=200)
async def redraw_form(request: AnyRequest, game_id: FromPath[str]) -> Response[Any]:
    form = LabForm(game_at(game_id), await form_of(request))
    if wants_a_page(request.scope):
        return _page(request, form)
    return Response({"html": str(render("lab/form.html", **_context(request, form)))})


@post("/lab/{game_id:str}", status_code=200)
async def ask(request: AnyRequest, game_id: FromPath[str]) -> Response[Any]:
    form, runs = LabForm(game_at(game_id), await form_of(request)), _runs(request)
    try:
        games, job = (
            form.games(),
            partial(comparison, form.game.id, form.base.given, form.changes()),
        )
        return await _played_on(request, runs.begin(form, await runs.work(job), games), form.sent)
    except WarptableError as error:
        if not wants_a_page(request.scope):
            raise
        return _refused(request, form, error)


@post("/lab/{game_id:str}/runs/{key:str}", status_code=200)
async def play_on(request: AnyRequest, game_id: FromPath[str], key: FromPath[str]) -> Response[Any]:
    """Continue a run. One that is complete is given more games, if `more` is pressed."""
    sent, run = await form_of(request), _runs(request).find(game_id, key)
    if "more" in sent and run.results.is_complete:
        run.results = replace(run.results, games=_more_than(run.results.games))
    return await _played_on(request, run, sent)


@get("/lab/{game_id:str}/runs/{key:str}/{name:str}")
async def save(
    request: AnyRequest, game_id: FromPath[str], key: FromPath[str], name: FromPath[str]
) -> Response[bytes]:
    """The report in one of its formats, or a file that the run's command needs."""
    runs = _runs(request)
    run, form = runs.find(game_id, key), name.removeprefix("report.")
    if name in run.comparison.files:
        return download(name, run.comparison.files[name])
    if form not in FORMATS or not run.results.progress.games:
        raise NotFoundException
    return download(f"lab-{game_id}.{form}", await runs.work(partial(run.results.as_a_file, form)))


@post("/lab/{game_id:str}/runs/{key:str}/table/{number:int}", status_code=200)
async def open_table(
    request: AnyRequest, game_id: FromPath[str], key: FromPath[str], number: FromPath[int]
) -> Response[dict[str, str]]:
    """Play one of a run's variants, with the people whom set-up was told of, if any."""
    sent, run = await form_of(request), _runs(request).find(game_id, key)
    if number not in range(len(run.comparison.playable)):
        raise NotFoundException
    is_a_lobby = sent.get("where") == "phones"
    entries = _entries(run.form, run.comparison.playable[number], is_a_lobby=is_a_lobby)
    return await open_as_entered(request, entries, is_a_lobby=is_a_lobby, settled={})


def _entries(form: LabForm, variant: Playable, *, is_a_lobby: bool) -> Entries:
    entries = Entries.sent(form.game, Form([("dice", "table"), *form.notes.items()]))
    entries = entries.with_options(variant.options)
    return entries if is_a_lobby or not variant.players else entries.for_exactly(variant.players)


async def _played_on(request: AnyRequest, run: PageRun, sent: Mapping[str, str]) -> Response[Any]:
    """The page's script asks for a `slice` at a time. Anyone else waits for longer."""
    await _runs(request).play(run, 0 if "slice" in sent else SECONDS_WITH_NO_SCRIPT)
    return Response(
        {
            "go": f"/lab/{run.form.game.id}?run={run.key}",
            "html": str(render("lab/results.html", **_about(run))),
            "is_complete": run.results.is_complete,
        }
    )


def _more_than(games: int) -> int:
    return min(max(2 * games, FEWEST_TO_TELL), MOST_GAMES)


def _runs(request: AnyRequest) -> PageRuns:
    return live_tables_of(request).lab_runs


def _refused(request: AnyRequest, form: LabForm, error: WarptableError) -> Response[str]:
    form.note(error)
    return _page(request, form, status=status_of(error))


def _page(
    request: AnyRequest, form: LabForm, run: PageRun | None = None, status: int = 200
) -> Response[str]:
    context = _context(request, form) | (_about(run) if run else {"run": None})
    return page("lab/page.html", Visitor.of(request), status, **context)


def _about(run: PageRun) -> dict[str, Any]:
    path = f"/lab/{run.form.game.id}/runs/{run.key}"
    more_games = _more_than(run.results.games)
    return {"run": run, "path": path, "more_games": more_games, "formats": FORMATS}


def _context(request: AnyRequest, form: LabForm) -> dict[str, Any]:
    with live_tables_of(request).store.reading() as db:
        files = saved_files.on_offer(db, form.game, Visitor.of(request).browser)
    limits = {"most_games": MOST_GAMES, "most_rows": MOST_ROWS}
    return {"game": form.game, "form": form, "saved_files": files} | limits


ROUTES = [lab_page, from_set_up, redraw_form, ask, play_on, save, open_table]
