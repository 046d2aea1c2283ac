"""Every route of a club."""

from litestar.types import ControllerRouterHandler

from warptable.web.routes.clubs import actions, api, files, live, next_game, pages

ROUTES: list[ControllerRouterHandler] = [
    *pages.ROUTES,
    *actions.ROUTES,
    *next_game.ROUTES,
    *files.ROUTES,
    live.watch,
]
API_ROUTES = api.ROUTES
