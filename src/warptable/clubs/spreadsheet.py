"""A club's results as CSV, with a row for each seat of each finished game."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from datetime import datetime

from warptable.clubs.history import History
from warptable.clubs.points import points_for

HEADINGS = "ended,night,season,cup,game,table,table name,player,is,place,won,left early,points"
_STARTS_A_FORMULA = ("=", "+", "-", "@")


def results_csv(history: History) -> bytes:
    """Every text is quoted, so a semicolon or a tab splits nothing. The mark tells Excel UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(HEADINGS.split(","))
    writer.writerows([_as_text(c) if isinstance(c, str) else c for c in r] for r in _rows(history))
    return text.getvalue().encode("utf-8-sig")


def _rows(history: History) -> Iterator[list[object]]:
    cups = {game.code: each.cup.name for each in history.cups for game in each.games}
    nights = {game.code: night[0].at for night in history.nights for game in night}
    for season in range(1, history.this_season + 1):
        for game in history.season_games(season):
            result = game.result
            about = [
                f"{datetime.fromtimestamp(game.at):%Y-%m-%d %H:%M}",
                f"{datetime.fromtimestamp(nights[game.code]):%Y-%m-%d}",
                history.season_name(season),
                cups.get(game.code, ""),
                *(result.game_id, game.code, result.title),
            ]
            seats = zip(game.who, history.people_in(game), result.entrants, strict=True)
            for who, person, seat in sorted(seats, key=lambda each: each[2].place):
                kind = "bot" if who is None else "member" if person.id else "guest"
                points = points_for(game.places[who]) if who and who in game.places else ""
                outcome = [seat.place or "", int(seat.has_won), int(seat.has_left), points]
                yield [*about, person.name, kind, *outcome]


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running it. Some read full-width signs as plain."""
    plain = unicodedata.normalize("NFKC", cell)
    seen = "".join(c for c in plain if unicodedata.category(c) != "Cf").lstrip()
    guarded = f"'{cell}" if seen.startswith(_STARTS_A_FORMULA) else cell
    # Where the semicolon is the separator, the quotation marks are ignored and a cell starts here.
    return re.sub(r";(?=[\s\"]*[=+\-@])", ";'", guarded)
