"""Serves the app under the public address's path, whether or not a proxy has stripped it."""

from urllib.parse import unquote

from litestar import Litestar
from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.enums import ScopeType
from litestar.exceptions import HTTPException
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from litestar.utils import normalize_path

from warptable.web.urls import SUB_PATH, url


class SubPath:
    """Every link has the sub-path, and every request may come with it or without.

    So one rendering of a page serves the proxy, the LAN and the host's own computer alike.
    """

    def __init__(self, app: ASGIApp, routes: Litestar, sub_path: str) -> None:
        self._app = app
        self._router = routes.asgi_router
        self._sub_path = sub_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._sub_path or scope["type"] not in (ScopeType.HTTP, ScopeType.WEBSOCKET):
            return await self._app(scope, receive, send)

        async def send_with_location(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableScopeHeaders.from_message(message)
                if location := headers.get("location"):
                    headers["location"] = url(location)
            await send(message)

        scope["path"] = self._own_path(scope)
        before = SUB_PATH.set(self._sub_path)
        try:
            await self._app(scope, receive, send_with_location)
        finally:
            SUB_PATH.reset(before)

    def _own_path(self, scope: Scope) -> str:
        """The path without the sub-path.

        A sub-path such as /t may be the start of one of our routes too, so the reading that
        is a route wins. If both are, the proxy's X-Forwarded-Prefix says that it has stripped.
        """
        whole, prefix = scope["path"], unquote(self._sub_path)
        if not f"{whole}/".startswith(f"{prefix}/"):
            return whole
        rest = whole.removeprefix(prefix)
        is_stripped = "x-forwarded-prefix" in Headers.from_scope(scope) or (
            not rest and scope["query_string"]  # /join?code=… under /join. Home has its slash.
        )
        if self._is_route(scope, whole) and (is_stripped or not self._is_route(scope, rest)):
            return whole
        return rest or "/"

    def _is_route(self, scope: Scope, path: str) -> bool:
        try:
            self._router.handle_routing(normalize_path(path), scope.get("method"))
        except HTTPException:
            return False
        return True
