"""The forms on a table's pages. The result reaches every screen, this one too, by its socket."""

import json
from collections.abc import Callable

from litestar import Response, post
from litestar.exceptions import ClientException, NotFoundException
from litestar.params import FromPath
from msgspec import UNSET

from warptable.clubs import seating
from warptable.clubs.playing import lead
from warptable.engine.wording import whole_number
from warptable.kit.files import naming
from warptable.kit.forms import Form
from warptable.kit.registry import presenter_for
from warptable.kit.wrong_files import read_file_for
from warptable.tables import bots, hosting, pace, play, reported_results, roster, seats, undo
from warptable.tables.model import Table
from warptable.tables.tokens import Actor
from warptable.tables.transaction import Transaction
from warptable.tables.views import TableView
from warptable.web.live_tables import LiveTables
from warptable.web.routes.requests import AnyRequest, form_of, live_tables_of, table_at, warn_of
from warptable.web.visitor import Visitor


@post("/t/{code:str}/do/{action:str}", status_code=200)
async def act(
    request: AnyRequest, code: FromPath[str], action: FromPath[str]
) -> Response[dict[str, str]]:
    visitor, live_tables, form = (
        Visitor.of(request),
        live_tables_of(request),
        await form_of(request),
    )
    table, tokens = table_at(request, code)
    code = table.code
    if action == "skip":
        Actor.at(table, tokens).must_take_part()
        live_tables.bots.hurry(code)
        live_tables.subscribers.skip(code)
        return Response({})
    if action == "hint":
        return Response(await _hint(live_tables, table, tokens))
    changes: dict[str, Callable[[Transaction], Table | None]] = {
        "answer": lambda db: play.answer(
            db, code, tokens, _seq(form), _answer(table, tokens, form), follow_up=True
        ),
        "undo": lambda db: _undo(db, code, tokens, form),
        "redo": lambda db: undo.redo(db, code, tokens, _seq(form)),
        "join": lambda db: roster.join(
            db, code, visitor.browser, form["name"], form.get("colour", "")
        ),
        "claim": lambda db: roster.claim(db, code, visitor.browser, form["name"]),
        "stop-asking": lambda db: roster.stop_asking(db, code, tokens),
        "arrival": lambda db: roster.answer_the_door(
            db, code, tokens, form["name"], let_in="let-in" in form
        ),
        "door": lambda db: roster.set_door(db, code, tokens, is_open="on" in form),
        "add": lambda db: roster.add(db, code, tokens, form.get("name", ""), form.get("bot", "")),
        "go-away": lambda db: roster.leave(db, code, tokens, form["name"]),
        "come-back": lambda db: roster.come_back(db, code, tokens, form["name"]),
        "call-time": lambda db: roster.call_time(db, code, tokens),
        "redeem": lambda db: seats.redeem(db, code, visitor.browser, _token(form)),
        "leave": lambda db: seats.give_up(db, code, tokens),
        "remove": lambda db: seats.remove(db, code, tokens, form["name"]),
        "hand-over": lambda db: seats.hand_over(db, code, tokens, form["name"], form["to"]),
        "mind": lambda db: seats.let_a_bot_mind(db, code, tokens, form["name"]),
        "autoplay": lambda db: seats.set_autoplay(db, code, tokens, form["name"], "on" in form),
        "address": lambda db: hosting.choose_address(db, code, tokens, form["address"][:200]),
        "rename": lambda db: hosting.rename(db, code, tokens, form["title"]),
        "chances": lambda db: hosting.show_chances(db, code, tokens, "on" in form),
        "pace": lambda db: pace.set_pace(db, code, tokens, form["pace"]),
        "rematch": lambda db: seating.rematch(db, code, tokens),
        "gather": lambda db: seating.gather(db, code, tokens),
        "repair-seen": lambda db: hosting.dismiss_repair(db, code, tokens),
        "delete": lambda db: hosting.delete(db, code, tokens),
    }
    if (results := table.plugin.results) and action in results.forms:
        changes[action] = lambda db: reported_results.take_form(
            db, code, tokens, action, form.repeats
        )
    if action not in changes:
        raise NotFoundException
    if action == "rematch":
        live_tables.new_tables.spend(visitor.client)
    changed = await live_tables.change(code, changes[action])

    if action == "answer":
        return Response({})

    live_tables.followers.refresh()
    reply = {}
    if changed is None:
        with live_tables.store.reading() as db:
            reply["go"] = f"/{lead(db, code)}"
    elif changed.code != code or action == "redeem":
        reply["go"] = f"/t/{changed.code}"
    return Response(reply, cookies=[visitor.cookie])


def _undo(db: Transaction, code: str, tokens: list[str], form: Form) -> Table:
    seating.must_be_able_to_undo(db, db.table(code), tokens)
    return undo.undo(db, code, tokens, _seq(form), _seq(form, "step") if "step" in form else None)


async def _hint(live_tables: LiveTables, table: Table, tokens: list[str]) -> dict[str, str]:
    advice = await live_tables.bots.think(table, bots.adviser(table, tokens))
    viewer = Actor.at(table, tokens).viewer
    position = TableView(table, viewer).position
    words = presenter_for(position.game, viewer).label(position.state, position.pending(), advice)
    return {"advice": json.dumps(advice), "words": f"Hint: {words}"}


def _seq(form: Form, field: str = "seq") -> int:
    seq = whole_number(form[field])
    if isinstance(seq, str):
        raise ClientException(f'The form\'s "{field}" is not a number.')
    return seq


def _token(form: Form) -> str:
    """Without a script, the whole link is pasted in."""
    return form["token"].strip().rpartition("#")[2]


def _answer(table: Table, tokens: list[str], form: Form) -> object:
    play.must_have_started(table)
    for field, upload in form.uploads.items():
        with naming(upload.name):
            read_file_for(field, upload.saved)
    given = UNSET if "roll" in form else presenter_for(table.position.game).read_form(form)
    if "do" in form:
        warn_of(table, tokens, form, given)
    return given
