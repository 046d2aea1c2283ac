import re
import time
from contextlib import closing
from html import unescape

import pytest

from tests.games.smash.slippi.replays import DOC, FOX, LUIGI, MARIO, PUBLIC, SHEIK, frame, replay
from tests.serving import Server
from tests.waiting import eventually
from tests.watching import watching
from tests.web.visiting import Person
from warptable.games.smash.slippi.reading import read_replay
from warptable.kit.watching.link import TableLink


def melee(server, players=("Ann", "Bob"), **options):
    return Person(server).host(*players, game="smash", edition="melee", dice="table", **options)


def drop(person, saved):
    sent = person.request("POST", f"{person.page}/replay", files={"replay": ("../../x.slp", saved)})
    return sent.json().get("said", sent.status_code)


def link_of(host):
    return re.search(r'--table "(.*?)"', unescape(host.sees()))[1]


def send(host, saved):
    """As the watcher does."""
    with closing(TableLink(link_of(host))) as link:
        return link.send(read_replay(saved)).outcome


def spaces(person):
    return [player["space"] for player in person.summary["players"]]


def settle(person, **form):
    return person.do(
        "offer", offer=re.search(r'name="offer" value="(\w+)"', person.sees())[1], **form
    )


def test_a_clean_match_is_entered_marked_and_never_counted_again(server):
    host = melee(server)
    assert drop(host, replay()) == "Entered: Bob 1st, Ann 2nd."
    assert (spaces(host), host.summary["prompt"]["topic"]) == ([0, 1], "result")
    assert "Read from a replay" in host.sees("/tv")
    assert "read already" in drop(host, replay())
    assert (spaces(host), "Leave it out" in host.sees()) == ([0, 1], False)


@pytest.mark.parametrize("fate", ["undone", "undone and replaced", "left out"])
def test_a_person_can_enter_a_replay_again_and_the_watcher_cannot(server, fate):
    host, saved = melee(server), replay(method=1 if fate == "left out" else 2)
    drop(host, saved)
    settle(host) if fate == "left out" else host.do("undo", seq=host.summary["seq"])
    if fate == "undone and replaced":
        host.answer(["Ann", "Bob"])
    ann, bob = spaces(host)
    assert send(host, saved) == "repeated"
    assert "It has been read before" in drop(host, saved)
    assert "read already" in drop(host, saved)
    assert spaces(host) == [ann, bob]
    settle(host, accept="")
    assert "read already" in drop(host, saved)
    assert spaces(host) == [ann, bob + 1]


def test_several_files_drop_at_once_in_the_order_of_their_names(server):
    host = melee(server)
    files = {
        "game 10.slp": replay(fighters=(DOC, MARIO)),
        "game 9.slp": replay(),
        "game 9 (1).slp": replay(),
        "notes.txt": b"Bob again",
    }
    sent = host.request("POST", f"{host.page}/replay", files=[("replay", f) for f in files.items()])
    assert sent.json()["said"] == "Of 4 files: 2 entered, 1 passed over and 1 read already."
    assert spaces(host) == [1, 2]


def test_a_tie_for_first_waits_for_a_winner(server):
    host = melee(server)
    assert "Ann and Bob tied 1st." in drop(host, replay(places=[0, 0, 255, 255]))
    assert settle(host, accept="").status_code == 422
    assert (spaces(host), "Bob won" in host.sees()) == ([0, 0], True)
    settle(host, accept="Bob")
    assert spaces(host) == [0, 1]


def test_a_tie_lower_down_is_offered_and_entered_as_a_tie(server):
    host = melee(server, ("Ann", "Bob", "Cy"))
    assert send(host, replay((1, 2, 3), places=[1, 1, 0, 255])) == "offered"
    settle(host, accept="")
    assert "Read from a replay: Cy 1st, Ann and Bob tied 2nd." in host.sees()
    assert spaces(host) == [1, 1, 2]


def test_sudden_death_finishes_a_match_whose_last_stocks_went_together(server):
    host = melee(server, ("Ann", "Bob", "Cy"))
    frames = [frame(8, (1, 0), (0, 0), (1, 0)), frame(9, (0, 0), (0, 0), (0, 0))]
    both = [replay((1, 3, 2), frames=frames), replay((3, 1), scene=3)]
    assert [send(host, saved) for saved in both] == ["offered", "offered"]
    settle(host, accept="")
    assert "read already" in drop(host, both[0])
    assert (spaces(host), "Leave it out" in host.sees()) == ([1, 0, 2], False)


def test_sheik_counts_as_zelda_and_a_player_on_random_may_be_anyone(server):
    host = melee(server, rows="Zelda")
    assert drop(host, replay(fighters=(SHEIK, SHEIK))).startswith("Entered")
    assert drop(host, replay(fighters=(SHEIK, FOX))).startswith("Entered")
    assert host.summary["winners"] == ["Bob"]


def test_the_host_can_change_the_ports(server):
    host = melee(server)
    assert host.do("ports", port=[4, 4]).status_code == 422
    host.do("ports", port=[4, 2])
    assert drop(host, replay((4, 2))) == "Entered: Ann 1st, Bob 2nd."


@pytest.mark.parametrize(
    ("saved", "doubt"),
    [
        (replay(fighters=(DOC, LUIGI)), "Bob played Luigi, but is on Dr. Mario"),
        (replay(method=1), "Time ran out"),
        (replay(scene=3), "Sudden Death"),
        (replay((4, 3)), "taken to be on 3 and 4"),
    ],
    ids=range(4),
)
def test_anything_doubtful_waits_for_one_tap(server, saved, doubt):
    host = melee(server)
    assert doubt in drop(host, saved)
    assert spaces(host) == [0, 0]
    assert settle(host, accept="").status_code == 200
    assert spaces(host) == [0, 1]
    assert "Enter it" not in host.sees()


def test_sudden_death_finishes_the_time_out_before_it(server):
    host = melee(server, ("Ann", "Bob", "Cy"))
    drop(host, replay((1, 3, 2), method=1))
    assert "Cy 1st, Ann 2nd, Bob 3rd" in drop(host, replay((3, 1), scene=3))
    settle(host, accept="")
    assert spaces(host) == [1, 0, 2]


def test_later_replays_wait_their_turn_and_a_result_by_hand_replaces_an_offer(server):
    host = melee(server, stages="in-order")
    drop(host, replay(method=1))
    assert "waits to be confirmed" in drop(host, replay(fighters=(DOC, MARIO)))
    host.answer(["Bob", "Ann"])
    assert "played Mario" not in host.sees().partition('class="offer"')[2].partition("</form>")[0]
    settle(host)
    assert (spaces(host), "Leave it out" in host.sees()) == ([0, 1], False)


def test_a_watcher_cannot_send_and_another_edition_takes_none(server):
    assert drop(Person(server, melee(server).page), replay()) == 403
    assert drop(Person(server).host("Ann", "Bob", game="smash"), replay()) == 422


def watching_folder(host, folder, data):
    return watching("slippi", "watch", folder, "--table", link_of(host), "--data", data)


def copy_slowly(saved, path):
    path.parent.mkdir(exist_ok=True)
    with path.open("wb", buffering=0) as file:
        for start in range(0, len(saved), piece := len(saved) // 4 + 1):
            file.write(saved[start : start + piece])
            time.sleep(0.3)


def test_a_watched_folder_loses_nothing_while_the_server_and_the_watcher_restart(tmp_path):
    (folder := tmp_path / "replays").mkdir()
    (folder / "before.slp").write_bytes(replay((1, 2)))
    with Server(tmp_path / "data") as server:
        host = melee(server)
        with watching_folder(host, folder, tmp_path) as says:
            copy_slowly(replay(), folder / "month" / "one.slp")
            says("Entered: Bob 1st")
            server.kill()
            (folder / "two.slp").write_bytes(replay(fighters=(DOC, MARIO)))
            says("is not answering")
            eventually(lambda: list(tmp_path.rglob("unsent-*.json")), "the result to be kept")
        server.start()
        with watching_folder(host, folder, tmp_path) as says:
            says("Entered: Bob 1st")
            (folder / "again.slp").write_bytes(replay())
            says("read already")
        assert spaces(host) == [1, 2]


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="The public replays are not beside the project.")
def test_a_public_replay_copied_in_pieces_moves_the_right_pawns(server, tmp_path):
    host = melee(server, ("Ann", "Bob", "Cy"), rows="Falco, Fox, Marth, Roy, Pichu", moves="2,1,0")
    host.do("answer", seq=0, roll="")
    host.answer(["Cy", "Bob", "Ann"])
    with watching_folder(host, tmp_path, tmp_path) as says:
        copy_slowly((PUBLIC / "ffa_1p2p3p_winner_3p.slp").read_bytes(), tmp_path / "game.slp")
        says("Entered: Cy 1st, Ann 2nd, Bob 3rd.")
    assert spaces(host) == [1, 1, 4]


def test_a_cut_off_copy_does_not_use_up_its_match_and_a_clean_one_follows_an_offer_in(server):
    host = melee(server)
    assert "cannot be read" in drop(host, replay(method=1)[:-15])
    drop(host, replay(method=1))
    drop(host, replay(fighters=(DOC, MARIO)))
    settle(host, accept="")
    assert spaces(host) == [1, 2]


def test_the_host_starts_the_watcher_from_the_page(server, tmp_path):
    host = melee(server)

    def start(folder):
        return host.request("POST", f"/computer/watch/{host.code}", data={"folder": folder})

    assert "There is no folder" in start(str(tmp_path / "missing")).text
    start(f'"{tmp_path}"')
    eventually(lambda: "Console connected" in host.sees("/tv"), "the watcher")
    (tmp_path / "game.slp").write_bytes(replay())
    eventually(lambda: spaces(host) == [0, 1], "the result")
