from contextlib import suppress
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tests.tables.sitting import HOST, Sitting
from warptable.engine.capabilities.secrets import ANYBODY
from warptable.tables import play
from warptable.tables.errors import TableError
from warptable.web import recent_log
from warptable.web.patches import patch
from warptable.web.snapshot import Snapshot

texts = st.lists(st.sampled_from(["", "a", "b", "\r", "🍄\u2028"])).map("\n".join)


def shown(snapshot):
    return snapshot.log.steps, snapshot.log.html(snapshot.log.everything)


def test_a_log_that_is_carried_over_is_the_one_that_would_be_read_afresh(store, monkeypatch):
    monkeypatch.setattr(recent_log, "STEPS_IN_THE_LOG", 6)
    sitting, random, before = Sitting(store, options={"lives": 99}), Random(1), None

    def answer(_):
        prompt = sitting.table.position.pending()
        given = "died" if prompt.kind == "report" else random.choice(prompt.options)
        sitting.do(HOST, play.answer, sitting.table.seq, given)

    for _ in range(60):
        for move in random.choices([answer, sitting.undo, sitting.redo], [5, 2, 1], k=3):
            with suppress(TableError):
                move(HOST)
        with store.reading() as db:
            table = db.table(sitting.code)
            before = Snapshot(db, table, ANYBODY, before=before)
            assert shown(before) == shown(Snapshot(db, table, ANYBODY))
    assert table.rewinds > 10 < table.step


@given(texts, texts)
def test_a_patch_turns_the_old_text_into_the_new(old, new):
    first, kept, last = patch(old, new)
    assert "\n".join([*first, *old.split("\n")[:kept], *last]) == new


def test_a_patch_leaves_out_what_stays():
    assert patch("3\n2\n1\nend", "4\n3\n2\nend") == (["4"], 2, ["end"])
