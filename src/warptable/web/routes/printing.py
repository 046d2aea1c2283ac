"""A game on paper, for those that can be played so."""

from litestar import Response, get
from litestar.exceptions import NotFoundException
from litestar.params import FromPath
from msgspec import to_builtins

from warptable.engine.options import describe
from warptable.kit.registry import presenter_for, with_stand_ins
from warptable.web.responses import off_the_loop, page
from warptable.web.routes.requests import AnyRequest, game_at, view_at
from warptable.web.templating import has_template
from warptable.web.visitor import Visitor


@get("/print/{game_id:str}")
async def print_view(request: AnyRequest, game_id: FromPath[str]) -> Response[str]:
    """The printable page, with the options in the query, or with `?like=CODE` a table's."""
    game, visitor = game_at(game_id), Visitor.of(request)
    if not has_template(f"{game.id}/print.html"):
        raise NotFoundException
    query, declared = request.query_params, describe(game.rules.options_type)
    options = {name: declared[name].parse([query[name]]) for name in declared if name in query}
    if code := query.get("like"):
        options = to_builtins(view_at(request, code).options)
    presenter = presenter_for(with_stand_ins(game, options))
    return await off_the_loop(
        page, f"{game.id}/print.html", visitor, game=game, presenter=presenter
    )
