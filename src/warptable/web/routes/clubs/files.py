"""A club's downloads. It is imported on the home page, as a table is."""

from functools import partial

from anyio import to_thread
from litestar import Response, get
from litestar.params import FromPath

from warptable.clubs.club_file import ENDING
from warptable.clubs.spreadsheet import results_csv
from warptable.clubs.transfers import export_club
from warptable.web.responses import download
from warptable.web.routes.club_requests import club_at, history_of, hosted_club
from warptable.web.routes.requests import AnyRequest, live_tables_of


@get("/c/{code:str}/export")
async def download_club(request: AnyRequest, code: FromPath[str]) -> Response[bytes]:
    """It is for the host, since a campaign in it has secrets."""
    club, live_tables = hosted_club(request, code), live_tables_of(request)
    await history_of(request, club)  # Reading repairs any table that it finds damaged.
    job = partial(export_club, live_tables.store.path, club.code)
    return download(f"club-{club.code}{ENDING}", await live_tables.transfers.read(job))


@get("/c/{code:str}/results.csv")
async def download_results(request: AnyRequest, code: FromPath[str]) -> Response[bytes]:
    history = await history_of(request, club_at(request, code))
    saved = await to_thread.run_sync(results_csv, history)
    return download(f"results-{history.club.code}.csv", saved)


ROUTES = [download_club, download_results]
