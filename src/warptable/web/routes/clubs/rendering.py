"""What every page of a club is given."""

from typing import Any

from litestar import Response

from warptable.clubs.history import History
from warptable.clubs.points import POINTS, points_for
from warptable.web.host_computer import is_host_computer
from warptable.web.rating_chart import rating_chart
from warptable.web.responses import page
from warptable.web.routes.clubs.live import news_of
from warptable.web.routes.requests import AnyRequest, live_tables_of
from warptable.web.visitor import Visitor


def club_page(request: AnyRequest, name: str, history: History, **more: Any) -> Response[str]:
    live_tables, visitor, club = live_tables_of(request), Visitor.of(request), history.club
    with live_tables.store.reading() as db:
        news = news_of(db, club.code)
        table = db.table(news.in_play) if news.in_play else None
    context: dict[str, Any] = {
        "tab": name,
        "club": {"code": club.code, "name": club.name},
        "history": history,
        "news": news,
        "in_play": table and {"code": table.code, "title": table.plugin.title},
        "is_host": club.is_hosted_by(visitor.browser),
        "own": club.member_at(visitor.browser),
        "asked": club.request_from(visitor.browser),
        "network": live_tables.network,
        "is_host_computer": is_host_computer(request.scope, live_tables.network),
        "points": POINTS,
        "points_for": points_for,
        "rating_chart": rating_chart,
    }
    return page(f"club/{name}.html", visitor, **context | more)
