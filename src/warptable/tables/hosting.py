"""A table's life: opening, starting, a rematch, its record, and closing."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from warptable.engine.errors import SetupError
from warptable.engine.game import AnyGame
from warptable.engine.names import read_name
from warptable.engine.position import Position
from warptable.engine.records import Record, write_record
from warptable.engine.wording import quote
from warptable.kit.registry import find_game, set_up, with_stand_ins
from warptable.tables.errors import NotAllowedError, TableError
from warptable.tables.line_up import Player, seat_players
from warptable.tables.model import Dice, Seat, Step, Table
from warptable.tables.play import add_step, answer_unasked, must_have_started
from warptable.tables.tokens import Actor, new_token
from warptable.tables.transaction import Transaction


def read_dice(dice: object) -> Dice:
    if dice == "table":
        return "table"
    if dice == "real":
        return "real"
    raise SetupError(f'The dice must be "table" or "real", not {quote(dice)}.')


def open_table(db: Transaction, record: Record, dice: Dice) -> Table:
    """A table that has started, with the record's answers played."""
    game = set_up(record.game, record.players, record.options)
    seats = _starting_seats(type(game), [*map(Player, game.players)])
    return _deal(db, _open(db, game, seats, dice), record.answers, follow_up=False)


def open_game(
    db: Transaction,
    game_id: str,
    players: Sequence[Player],
    options: Mapping[str, object],
    dice: Dice,
) -> Table:
    """A new game that starts at once, for people at the host's screen and bots."""
    seats = _starting_seats(find_game(game_id), players)
    game = set_up(game_id, [seat.name for seat in seats], options)
    return _deal(db, _open(db, game, seats, dice))


def open_lobby(
    db: Transaction,
    game_id: str,
    players: Sequence[Player],
    options: Mapping[str, object],
    dice: Dice,
) -> Table:
    """A table that waits for players. Those named at set-up can take their seats by phone."""
    game = with_stand_ins(find_game(game_id), options)
    if len(players) > (most := game.players_for(game.options)[-1]):
        raise SetupError(f"With these options there are seats for {most}, not {len(players)}.")
    return _open(db, game, seat_players(type(game), players, "free"), dice)


def start(db: Transaction, code: str, tokens: Collection[str]) -> Table:
    table = hosted(db, code, tokens)
    if not table.in_lobby:
        raise TableError("The game has already started.")
    seats = (replace(s, holder="host") if s.holder == "free" else s for s in table.seats)
    return _deal(
        db, table if table.game_type.has_game_master else replace(table, seats=tuple(seats))
    )


def rematch(db: Transaction, code: str, tokens: Collection[str]) -> Table:
    """The same game with fresh dice. Everyone keeps their seat, and this one stays on file."""
    table = hosted(db, code, tokens)
    if not table.finished:
        raise TableError("A rematch has to wait for this game to end.")
    if table.rematch and db.exists(table.rematch) and not db.table(table.rematch).finished:
        return db.table(table.rematch)

    fresh = _open(db, table.position.game, table.seats, table.dice)
    fresh = replace(
        fresh,
        host_token=table.host_token,
        shows_chances=table.shows_chances,
        ports=table.ports,
        title=table.title,
        address=table.address,
    )
    db.copy_to_rematch(code, fresh.code)
    db.save(replace(table, rematch=fresh.code))
    return _deal(db, fresh)


def latest_rematch(db: Transaction, table: Table) -> Table:
    while table.rematch and db.exists(table.rematch):
        table = db.table(table.rematch)
    return table


def rename(db: Transaction, code: str, tokens: Collection[str], title: str) -> Table:
    table = hosted(db, code, tokens)
    return db.save(replace(table, title=title.strip() and read_name(title, "table's name")))


def choose_address(db: Transaction, code: str, tokens: Collection[str], address: str) -> Table:
    return db.save(replace(hosted(db, code, tokens), address=address))


def show_chances(db: Transaction, code: str, tokens: Collection[str], on: bool) -> Table:
    return db.save(replace(hosted(db, code, tokens), shows_chances=on))


def delete(db: Transaction, code: str, tokens: Collection[str]) -> None:
    db.delete(hosted(db, code, tokens).code)


def record_of(db: Transaction, code: str) -> dict[str, Any]:
    table = db.table(code)
    must_have_started(table)
    answers = [step.answer for step in db.steps(table.code, 1, table.step)]
    return write_record(table.position.game, answers)


def must_be_able_to_export(table: Table, tokens: Collection[str]) -> None:
    if table.game_type.has_game_master and not Actor.at(table, tokens).is_host:
        raise NotAllowedError(
            "The whole game has the game master's secrets in it, so only they can export it."
        )


def hosted(db: Transaction, code: str, tokens: Collection[str]) -> Table:
    """The table, if these tokens are its host's."""
    table = db.table(code)
    Actor.at(table, tokens).must_be_host()
    return table


def _starting_seats(game: type[AnyGame], players: Sequence[Player]) -> tuple[Seat, ...]:
    """With no lobby the host plays every seat, unless they are the game master."""
    return seat_players(game, players, "free" if game.has_game_master else "host")


def _open(db: Transaction, game: AnyGame, seats: tuple[Seat, ...], dice: Dice) -> Table:
    return db.save(
        Table(
            code=db.unused_code(),
            game_id=game.id,
            options=msgspec.to_builtins(game.options),
            dice=dice,
            seed=new_token(),
            host_token=new_token(),
            seats=seats,
            state_format=game.state_format,
        )
    )


def _deal(
    db: Transaction, table: Table, answers: Sequence[object] = (), *, follow_up: bool = True
) -> Table:
    opening = Position.opening(set_up(table.game_id, table.names, table.options))
    table = replace(table, state=Raw(opening.save()))
    db.add_step(table.code, Step(number=0, state=table.state))
    for played in opening.play_through(answers):
        is_unasked = played.prompt.is_forced and not opening.game.is_command(played.answer)
        table = add_step(db, table, played, by="table" if is_unasked else "host")
    return db.save(answer_unasked(db, table, follow_up=follow_up and table.dice == "table"))
