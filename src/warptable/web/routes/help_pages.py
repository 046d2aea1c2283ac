"""The manual, under /help."""

from litestar import Response, get
from litestar.params import FromPath

from warptable.web import manual
from warptable.web.responses import page
from warptable.web.routes.requests import AnyRequest
from warptable.web.visitor import Visitor


@get("/help", sync_to_thread=True)
def contents(request: AnyRequest) -> Response[str]:
    return page("help.html", Visitor.of(request), shown=manual.contents(), is_contents=True)


@get("/help/{name:str}", sync_to_thread=True)
def help_page(request: AnyRequest, name: FromPath[str]) -> Response[str]:
    return page("help.html", Visitor.of(request), shown=manual.page_called(name))


@get("/help/files/{path:path}", sync_to_thread=True)
def example_file(request: AnyRequest, path: FromPath[str]) -> Response[str]:
    return page("help.html", Visitor.of(request), shown=manual.example_at(path.lstrip("/")))


ROUTES = [contents, help_page, example_file]
