import json
from pathlib import Path

import pytest

from tests.games.rpg.maps.dungeon import as_a_file, picture, points, two_rooms

PUBLIC = Path(__file__).parents[5] / "shared" / "maps"


@pytest.fixture
def read(run, tmp_path):
    def read(saved, *flags):
        (tmp_path / "map.dd2vtt").write_bytes(saved)
        return run("rpg", "map", tmp_path / "map.dd2vtt", "--json", *flags)

    return read


def columns(result):
    return {x for x, _ in json.loads(result.stdout)["reachable"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_walker_gets_through_a_door_only_when_it_is_open(read, encoding):
    saved = json.dumps(two_rooms(), indent=1).replace("\n", "\r\n").encode(encoding)
    shut = read(saved, "--from", "0,0")
    assert json.loads(shut.stdout).items() >= {"width": 12, "height": 6, "doors": 1}.items()
    assert columns(shut) == set(range(6))
    assert columns(read(saved, "--from", "0, 0", "--doors", "open")) == set(range(12))


def test_a_crop_has_only_the_walls_and_doors_in_its_picture(read):
    crop = {"map_origin": {"x": 100, "y": 50}, "map_size": {"x": 12, "y": 6}}
    far_door = {"bounds": points((6, 2), (6, 3)), "closed": False}
    vtt = two_rooms(resolution=crop, objects_line_of_sight=[points((104, -900), (104, 900))])
    result = read(as_a_file(vtt | {"portals": [far_door]}), "--from", "0,0")
    assert (columns(result), json.loads(result.stdout)["doors"]) == ({0, 1, 2, 3}, 0)


@pytest.mark.parametrize("wall", [[(0, 6), (6, 0)], [(0, 5.5), (5.5, 0)], [(3.5, 0), (3.5, 6)]])
def test_nobody_leaks_through_a_wall_that_ignores_the_grid(read, wall):
    vtt = two_rooms(line_of_sight=[points(*wall)], portals=None)
    assert max(columns(read(as_a_file(vtt), "--from", "0,0"))) < 5


@pytest.mark.parametrize(
    ("saved", "start", "cause"),
    [
        (as_a_file(two_rooms())[:-9], "0,0", "not valid JSON"),
        (picture(), "0,0", "It is a picture, not a Universal VTT map"),
        (b'name = "Tess"\nrace = "boo"', "0,0", "It is a Mario World character"),
        (b'{"walls": []}', "0,0", "not a Universal VTT map"),
        (as_a_file(two_rooms(portals=[{"bounds": []}])), "0,0", "portals[0].bounds"),
        (as_a_file({"resolution": {"map_size": {"x": 900, "y": 9}}}), "0,0", "900 squares by 9"),
        (as_a_file(two_rooms()), "12,0", "runs from 0,0 to 11,5"),
        (as_a_file(two_rooms()), "C4", "a column and a row"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(read, saved, start, cause):
    result = read(saved, "--from", start)
    assert result.exit_code == 1
    assert cause in " ".join(result.stderr.split())


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="The public maps are not beside the project.")
@pytest.mark.parametrize("doors", ["open", "shut"])
def test_the_public_maps_are_read_rightly(run, doors):
    for right in json.loads((PUBLIC / "expected.json").read_text()):
        flags = "--from", "{},{}".format(*right["from"]), "--doors", doors, "--json"
        read = json.loads(run("rpg", "map", PUBLIC / right["file"], *flags).stdout)
        assert all(read[key] == right[key] for key in ("width", "height", "doors"))
        asked = [*right["always"], *right["through_doors"], *right["never"]]
        reached = [square for square in asked if square in read["reachable"]]
        assert reached == right["always"] + right["through_doors"] * (doors == "open")
