"""Whatever is sent or loaded, the answer is a refusal and never a fault of ours."""

import json
import tomllib
from contextlib import suppress
from itertools import product
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import warptable
from tests.serving import Server
from tests.web.visiting import Person
from warptable.games.rpg.rules.characters.files import read_character
from warptable.games.rpg.rules.commands.dispatch import COMMANDS
from warptable.games.rpg.rules.content.loading import library_of, read_pack
from warptable.kit.files import read_data

RELEASED = Path(__file__).parents[1] / "released"
ODD = [
    "",
    " ",
    "-1",
    "0",
    "1e999",
    "9" * 30,
    "\0",
    "\ud800",
    "<b>",
    "%",
    "../x",
    "{",
    "[]",
    "null",
    "Kip",
    "٣",
]
SCALARS = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(ODD)
    | st.text(max_size=5)
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*ODD, "do", "id", "name"]), inner, max_size=3)
    ),
    max_leaves=6,
)
FILES = {
    "board.toml": lambda data: warptable.start("kong", ["A", "B"], board=data),
    "character.toml": lambda data: read_character(library_of(), data),
    "pack.toml": lambda data: read_pack(library_of(), data),
    **dict.fromkeys(["world.json", "smash.json", "kong.json", "campaign.json"], warptable.replay),
}
quick = settings(max_examples=60, suppress_health_check=list(HealthCheck))


def spoil(data, value):
    """The same, with one thing somewhere inside it changed or gone."""
    if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 5)) == 0:
        return data.draw(VALUES)
    value = value.copy()
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    if data.draw(st.integers(0, 5)) == 0:
        del value[key]
    else:
        value[key] = spoil(data, value[key])
    return value


def outcome(read, given):
    with suppress(warptable.WarptableError):
        return read(given)
    return "refused"


@pytest.mark.parametrize("name", FILES)
@quick
@given(data=st.data())
def test_a_spoilt_file_is_read_or_refused(name, data):
    saved = (RELEASED / name).read_bytes()
    assert outcome(FILES[name], spoil(data, read_data(saved))) is not None
    cut = data.draw(st.integers(0, len(saved)))
    spliced = (
        saved[:cut] + data.draw(st.binary(max_size=4)) + saved[cut + data.draw(st.integers(0, 9)) :]
    )
    assert outcome(lambda each: FILES[name](read_data(each)), spliced) is not None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", FILES)
def test_a_file_as_windows_saves_it_is_the_same_file(name, encoding):
    text = (RELEASED / name).read_text("utf-8")
    clean = json.loads(text) if name.endswith("json") else tomllib.loads(text)
    assert read_data(text.replace("\n", "\r\n").encode(encoding)) == clean


@pytest.fixture(scope="module")
def hosts(tmp_path_factory):
    """Their server is their own, since so many wrong codes shut this address out of it."""
    games = {"world": {}, "kong": {}, "smash": {"edition": "melee"}, "rpg": {"adventure": "true"}}
    with Server(tmp_path_factory.mktemp("forms")) as server:
        yield [Person(server).host("Kip", "Bob", game=game, **more) for game, more in games.items()]


@settings(quick, max_examples=150)
@given(data=st.data())
def test_no_body_is_a_fault_in_the_api(server, client, data):
    record = read_data((RELEASED / data.draw(st.sampled_from(list(FILES)[3:]))).read_bytes())
    record["answers"] = record["answers"][: data.draw(st.integers(0, 12))]
    opened = client.post("/api/tables", content=json.dumps(spoil(data, record)))
    assert opened.status_code < 500, opened.text
    if opened.is_success:
        path, headers = (
            f"/api/tables/{opened.json()['code']}",
            {"Authorization": f"Bearer {opened.json()['token']}"},
        )
        body = {"seq": client.get(path).json()["seq"], "answer": data.draw(VALUES), "id": "0" * 32}
        for route in ("answers", "readings"):
            assert (
                client.post(
                    f"{path}/{route}", content=json.dumps(spoil(data, body)), headers=headers
                ).status_code
                < 500
            )


FIELDS = [
    "seq",
    "step",
    "answer",
    "answer:json",
    "name",
    "to",
    "bot",
    "colour",
    "token",
    "title",
    "address",
    "on",
    "offer",
    "port",
    "do",
    "who",
    "stat",
    "difficulty",
    "item",
    "count",
    "character:json",
    "pack:json",
    "stats.heart",
    "stats",
    "method",
    "race",
    "points.heart",
    "perks",
    "flaws",
    "surprise",
    "roll",
    "dice",
    "where",
    "player-0",
    "bot-1",
    "lives",
    "board",
    "rows",
    "moves",
    "red_die",
    "games",
    "change",
    "preset",
    "save",
    "load",
    "given",
    "like",
    "first",
    "time",
    "players",
    "map",
    "map-pasted",
    "tile",
]
PATHS = [
    *(
        f"TABLE/do/{each}"
        for each in [
            "answer",
            "undo",
            "redo",
            "join",
            "claim",
            "hand-over",
            "hint",
            "autoplay",
            "arrival",
            "go-away",
            "come-back",
            "call-time",
            "mind",
            "door",
            "stop-asking",
            "offer",
            "ports",
            "forget-number",
            "rename",
            "add",
        ]
    ),
    *("TABLE/replay", "TABLE/file", "TABLE/swings", "/import", "/join", "/print/kong", "/lab/kong"),
    *(f"/new/{game}{page}" for game in ("world", "kong", "smash", "rpg") for page in ("", "/form")),
    *(f"/w/rpg/{each}" for each in ("new/draft", "new/build", "import", "packs", "x/change", "x")),
    *("/lab/smash/form", "/lab/rpg/from-set-up"),
    *(f"/w/world/{each}" for each in ("new", "x", "x/print", "x/delete")),
    *("/print/world", "/lab/world/how-long", "/lab/rpg/how-long"),
]


@settings(quick, max_examples=400)
@given(
    st.integers(0, 3),
    st.sampled_from(PATHS),
    st.dictionaries(
        st.sampled_from(FIELDS),
        st.sampled_from([*ODD[:7], *ODD[8:], *COMMANDS, "points", "real", "2"]),
        max_size=8,
    ),
)
def test_no_form_is_a_fault(hosts, table, path, fields):
    host = hosts[table]
    form, path = (
        {"seq": 0, "dice": "real", "method": "points", "games": 1, "to": "", "change": ""} | fields,
        path.replace("TABLE", host.page),
    )
    for reply in (host.request("POST", path, data=form), host.request("GET", path, params=fields)):
        assert reply.status_code != 500


ACTIONS = {
    "join": ("phones", {"name": "Cy", "colour": ""}),
    "claim": ("phones", {"name": "Bob"}),
    "add": ("phones", {"name": "Cy", "bot": ""}),
    "remove": ("phones", {"name": "Bob"}),
    "answer": ("here", {"seq": "0", "answer": '"jump-100"'}),
    "hand-over": ("here", {"name": "Bob", "to": "greedy"}),
    "mind": ("here", {"name": "Bob"}),
    "autoplay": ("here", {"name": "Bob", "on": "on"}),
    "rename": ("here", {"title": "Friday"}),
    "undo": ("here", {"seq": "1", "step": "1"}),
    "ports": ("here", {"port": "3"}),
}


@pytest.mark.parametrize("action", ACTIONS)
def test_a_good_form_with_one_field_spoilt_is_no_fault(server, action):
    where, good = ACTIONS[action]

    def new_table():
        game = {"game": "smash", "edition": "melee"} if action == "ports" else {"game": "kong"}
        host = Person(server).host("Kip", "Bob", where=where, **game)
        if action == "undo":
            host.answer("jump-100")
        return Person(server, host.page) if action in ("join", "claim") else host

    person = new_table()
    for field, odd in product(good, set(ODD) - {"\ud800"}):
        reply = person.do(action, **good | {field: odd})
        assert reply.status_code < 500, (field, odd)
        assert "The form has no" not in reply.text
        if reply.is_success:
            assert person.request("GET", person.page).status_code == 200
            person = new_table()
    whole = good | {"port": [3, 4]}
    assert person.do(action, **whole).status_code == 200
