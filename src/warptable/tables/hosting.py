"""A table's life: opening, starting, a rematch, its record, and closing."""

import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from warptable.engine.capabilities.commands import is_command
from warptable.engine.capabilities.revisions import revision_of
from warptable.engine.capabilities.roster import Roster
from warptable.engine.errors import SetupError
from warptable.engine.game import AnyGame
from warptable.engine.names import read_name, read_new_players
from warptable.engine.position import Position
from warptable.engine.records import Record
from warptable.engine.wording import quote
from warptable.kit import settings
from warptable.kit.registry import find_plugin, set_up, with_stand_ins
from warptable.tables import chains
from warptable.tables.errors import NotAllowedError, TableError
from warptable.tables.line_up import (
    Player,
    in_their_own_colours,
    own_values,
    places_for,
    seat_players,
    settings_to_start,
    usual_holder,
    with_own_values,
)
from warptable.tables.model import COLOURS, Clock, Dice, Seat, Step, Table
from warptable.tables.play import answer_unasked, seat_the_admitted
from warptable.tables.read_back import encoded_state
from warptable.tables.result_memory import memory_of, with_memory
from warptable.tables.secrets import keeps_secrets_from
from warptable.tables.steps import add_step
from warptable.tables.tokens import Actor, new_token
from warptable.tables.transaction import Transaction, no_such_table


def read_dice(dice: object) -> Dice:
    if dice == "table":
        return "table"
    if dice == "real":
        return "real"
    raise SetupError(f'The dice must be "table" or "real", not {quote(dice)}.')


def open_table(
    db: Transaction,
    record: Record,
    dice: Dice,
    watch: Callable[[Sequence[object]], Iterable[object]] = iter,
) -> Table:
    """A table that has started, with the record's answers played as `watch` hands them on.

    That can take minutes. `transfers` imports a long record without holding up the store.
    """
    if record.format is UNSET and not record.answers:  # It is no old game, so its names are new.
        read_new_players(record.players)
    game = set_up(record.game, record.players, record.options)
    seats = zip(game.players, COLOURS, strict=False)
    table = _open(db, game, tuple(Seat(*each, usual_holder(game)) for each in seats), dice)
    return _begin(db, table, record.revision, watch(record.answers), follow_up=False)


def open_game(
    db: Transaction,
    game_id: str,
    players: Sequence[Player],
    options: Mapping[str, object],
    dice: Dice,
    wishes: Mapping[str, object] = {},
) -> Table:
    """A new game that starts at once, for people at the host's screen and bots."""
    seats = seat_players(find_plugin(game_id), players)
    game = set_up(game_id, [seat.name for seat in seats], options)
    table = _open(db, game, _without_phones(game, seats), dice)
    return _begin(db, replace(table, wishes=dict(wishes)))


def open_lobby(
    db: Transaction,
    game_id: str,
    players: Sequence[Player],
    options: Mapping[str, object],
    dice: Dice,
    wishes: Mapping[str, object] = {},
) -> Table:
    """A table that waits for players. Those named at set-up can take their seats by phone.

    A player with no name and no bot is a row that was left blank, whose place a newcomer takes.
    """
    plugin = find_plugin(game_id)
    game = with_stand_ins(plugin, options)
    rows = [number for number, player in enumerate(players) if any(player)]
    if len(rows) > (most := settings.player_counts(plugin, options)[-1]):
        raise SetupError(f"With these options there are seats for {most}, not {len(rows)}.")
    seats = seat_players(plugin, [players[row] for row in rows])
    places = places_for(seats, rows, most)
    return db.save(replace(_open(db, game, seats, dice), places=places, wishes=dict(wishes)))


def set_own_values(
    db: Transaction, code: str, tokens: Collection[str], typed: Mapping[str, Mapping[str, str]]
) -> Table:
    """Give people in a lobby the skills and handicaps that were typed beside their names."""
    table = _hosted_lobby(db, code, tokens)
    places, changed = table.places or table.names, {}
    for name, own in own_values(table).items():
        beside = {setting: str(value) for setting, value in own.items()} | {**typed.get(name, {})}
        changed[places.index(name)] = settings.read_own_values(table.plugin, beside, name)
    return db.save(with_own_values(table, changed))


def start(
    db: Transaction, code: str, tokens: Collection[str], fitted: Mapping[str, object] = {}
) -> Table:
    """Start a lobby's game. `fitted` has the options that the lab has fitted to its wishes."""
    table = _hosted_lobby(db, code, tokens)
    given = settings_to_start(table)
    started = replace(
        table,
        seats=_without_phones(table.rules, table.seats),
        options={**settings.options_in(table.plugin, given), **fitted},
        wishes=settings.wishes_in(table.plugin, given),
        places=(),
    )
    return _begin(db, started)


def rematch(db: Transaction, code: str, tokens: Collection[str]) -> Table:
    """The same game with fresh dice, for those present. They keep their seats, and this stays.

    It follows on from the newest table of the chain. If one is still being played, it is that.
    """
    if not hosted(db, code, tokens).finished:
        raise TableError("A rematch has to wait for this game to end.")
    for found in (chains.current, chains.newest):
        if not (table := db.table(found(db, code) or code)).finished:
            chains.call_to(db, table.code)
            return table

    seats, options, wishes = like(table)
    game = set_up(table.game_id, [seat.name for seat in seats], options)
    fresh = replace(
        _open(db, game, in_their_own_colours(seats), table.dice),
        host_token=table.host_token,
        shows_chances=table.shows_chances,
        pace=table.pace,
        title=table.title,
        wishes=wishes,
        address=table.address,
        arrivals=table.arrivals,
        is_door_open=table.is_door_open,
    )
    if (results := table.plugin.results) and results.works_with(table.settled_options):
        fresh = with_memory(fresh, results.for_a_rematch(memory_of(table), table.position))
    db.copy_to_rematch(table.code, fresh.code)
    db.save(replace(table, arrivals=()))
    chains.extend(db, table.code, fresh.code)
    return _begin(db, fresh)


def gather(db: Transaction, code: str, tokens: Collection[str]) -> Table:
    """Bring everyone here from another table of the chain."""
    table = hosted(db, code, tokens)
    chains.call_to(db, code)
    return db.save(table)


def like(table: Table) -> tuple[list[Seat], dict[str, Any], dict[str, Any]]:
    """The seats, options and wishes for another game like this one, for those who are present."""
    seats, options = [*table.seats], table.options
    if not table.in_lobby and (roster := Roster.of(table.rules)):
        present = roster.present(table.position.state)
        seats = [table.seats[seat] for seat in present]
        options = msgspec.to_builtins(roster.options_for_a_rematch(table.position.state))
    own = own_values(table)
    wishes = settings.with_own_values(table.plugin, table.wishes, [own[s.name] for s in seats])
    return seats, options, settings.wishes_in(table.plugin, wishes)


def rename(db: Transaction, code: str, tokens: Collection[str], title: str) -> Table:
    table = hosted(db, code, tokens)
    return db.save(replace(table, title=title.strip() and read_name(title, "table's name")))


def choose_address(db: Transaction, code: str, tokens: Collection[str], address: str) -> Table:
    return db.save(replace(hosted(db, code, tokens), address=address))


def show_chances(db: Transaction, code: str, tokens: Collection[str], on: bool) -> Table:
    return db.save(replace(hosted(db, code, tokens), shows_chances=on))


def delete(db: Transaction, code: str, tokens: Collection[str]) -> None:
    db.delete(hosted(db, code, tokens).code)


def restore(db: Transaction, code: str, tokens: Collection[str]) -> Table:
    """Bring back a deleted table. To anyone but its host, there is no such table."""
    if code not in db.deleted() or not Actor.at(db.deleted_table(code), tokens).is_host:
        raise no_such_table(code)
    db.restore(code)
    return db.table(code)


def dismiss_repair(db: Transaction, code: str, tokens: Collection[str]) -> Table:
    return db.save(replace(hosted(db, code, tokens), repair=""))


def must_be_able_to_export(table: Table, tokens: Collection[str]) -> None:
    if keeps_secrets_from(table.rules, Actor.at(table, tokens).viewer):
        raise NotAllowedError("The whole game has secrets in it, so only the host can export it.")


def hosted(db: Transaction, code: str, tokens: Collection[str]) -> Table:
    """The table, if these tokens are its host's."""
    table = db.table(code)
    Actor.at(table, tokens).must_be_host()
    return table


def _hosted_lobby(db: Transaction, code: str, tokens: Collection[str]) -> Table:
    table = hosted(db, code, tokens)
    if not table.in_lobby:
        raise TableError("The game has already started.")
    return table


def _without_phones(game: AnyGame, seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """The seats once those that no phone has taken have gone to their usual holder."""
    return tuple(replace(s, holder=usual_holder(game)) if s.holder == "free" else s for s in seats)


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
            state_format=find_plugin(game.id).state_format,
        )
    )


def _begin(
    db: Transaction,
    table: Table,
    revision: int | None = None,
    answers: Iterable[object] = (),
    *,
    follow_up: bool = True,
) -> Table:
    opening = Position.opening(set_up(table.game_id, table.names, table.options), revision)
    step = Step(number=0, state=encoded_state(opening))
    db.add_step(table.code, step)
    table = replace(table, first_revision=revision_of(opening.game, opening.state)).at(
        step, opening
    )
    for played in opening.play_through(answers):
        is_unasked = played.prompt.is_forced and not is_command(played.answer)
        table = add_step(db, table, played, by="table" if is_unasked else "host")
    if not table.step:
        table = table.but(clock=Clock(last=time.time()))
    table = answer_unasked(db, table, follow_up=follow_up and table.dice == "table")
    return seat_the_admitted(db, table, follow_up=follow_up)
