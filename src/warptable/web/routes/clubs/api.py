"""The public HTTP API for clubs."""

from litestar import get, post
from litestar.params import FromPath
from msgspec import Struct

from warptable.clubs import hosting
from warptable.clubs.history import Rung
from warptable.engine.errors import SetupError
from warptable.web.routes.api import GUESSING, NOT_JSON, body_of
from warptable.web.routes.club_requests import club_at, history_of
from warptable.web.routes.requests import AnyRequest, live_tables_of
from warptable.web.routes.schemas import Opened, responses, taking
from warptable.web.visitor import Visitor


class NewClub(Struct, forbid_unknown_fields=True):
    name: str


class GameRecord(Struct):
    played: int
    won: int
    rating: int | None
    """Null until they have finished a game against another member."""
    uncertainty: int | None

    @classmethod
    def of(cls, rung: Rung) -> "GameRecord":
        rating = rung.rating
        return cls(rung.played, rung.won, rating and rating.points, rating and rating.doubt)


class ClubMember(Struct):
    name: str
    colour: str
    games: dict[str, GameRecord]


class ClubSummary(Struct):
    code: str
    name: str
    season: int
    members: list[ClubMember]


@post(
    "/api/clubs",
    operation_id="found_club",
    operation_class=taking(NewClub),
    responses=responses(
        201,
        Opened,
        when_400=NOT_JSON,
        when_401="The server has a passphrase, and the Warptable-Passphrase header lacks it.",
        when_422="The name is wrong.",
        when_429="Too many new clubs, new tables or wrong passphrases from this address.",
    ),
)
async def found_club(request: AnyRequest) -> Opened:
    """Found a club. The token makes its holder the host."""
    live_tables = live_tables_of(request)
    live_tables.new_tables.spend(Visitor.of(request).client)
    body = await body_of(request)
    if not isinstance(body, dict) or body.keys() != {"name"}:
        raise SetupError('Send an object with only the club\'s "name".')
    club = await live_tables.write(lambda db: hosting.found(db, body["name"]))
    return Opened(club.code, club.token)


@get(
    "/api/clubs/{code:str}",
    operation_id="get_club",
    responses=responses(200, ClubSummary, when_404="No club has this code.", when_429=GUESSING),
)
async def get_club(request: AnyRequest, code: FromPath[str]) -> ClubSummary:
    """Its members, with their record this season in each game that they have finished."""
    history = await history_of(request, club_at(request, code))
    club, season = history.club, history.this_season
    members = {each.id: ClubMember(each.name, each.colour, {}) for each in club.members}
    for ladder in history.ladders(season):
        for rung in ladder.rungs:
            members[rung.member.id].games[ladder.game_id] = GameRecord.of(rung)
    return ClubSummary(club.code, club.name, season, [*members.values()])


ROUTES = [found_club, get_club]
