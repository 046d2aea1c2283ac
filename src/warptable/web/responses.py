"""Pages and files as replies. This is apart from `templating`, so that workers need no Litestar."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, ParamSpec, TypeVar

from anyio import to_thread
from litestar import MediaType, Response

from warptable.web.templating import render
from warptable.web.visitor import Visitor

P = ParamSpec("P")
T = TypeVar("T")


def page(template: str, visitor: Visitor, status: int = 200, **context: Any) -> Response[str]:
    html = str(render(template, **context))
    return Response(html, media_type=MediaType.HTML, status_code=status, cookies=[visitor.cookie])


async def off_the_loop(draw: Callable[P, T], /, *args: P.args, **context: P.kwargs) -> T:
    """For `render` or `page`, with a board that a user made and that may be slow to draw."""
    return await to_thread.run_sync(partial(draw, *args, **context))


def download(name: str, saved: bytes) -> Response[bytes]:
    """A file to save. Whatever name was typed, only plain letters reach the header."""
    plain = re.sub(r"[^A-Za-z0-9.-]", "", name).lstrip(".-")
    headers = {"Content-Disposition": f'attachment; filename="{plain}"'}
    return Response(saved, media_type="application/octet-stream", headers=headers)
