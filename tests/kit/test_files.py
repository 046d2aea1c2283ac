import json

import pytest

from warptable.kit.files import LARGEST_FILE, FileError, read_json, record_text

RECORD = {"game": "world", "players": ["Zoë", "Bob"], "answers": [5, 2]}


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline):
    assert read_json(record_text(RECORD).replace("\n", newline).encode(encoding)) == RECORD


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
def test_an_accent_at_the_end_of_a_long_file_is_read(encoding):
    long = {"answers": [5] * 500_000, "players": ["Zoë"]}
    assert read_json(record_text(long).encode(encoding)) == long


def test_a_long_run_of_base64_is_read():
    assert read_json(b'"' + b"abc+" * 1_000_000 + b'"') == "abc+" * 1_000_000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("name", ["かぎ", "Иван", "김민수", "किताब", "🍄"])
def test_a_name_in_any_script_is_read(encoding, name):
    record = RECORD | {"players": [name]}
    assert read_json(record_text(record).encode(encoding)) == record


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b" \n", "empty"),
        (b'{\n"game": }', "line 2, column 9"),
        (b'{"game": "world"', "ends too soon"),
        (b"// mine\n{}", "did not expect .// mine"),
        (b'{"game": 1, "game": 2}', '"game" twice'),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b'{"game": "\x81"}', "not a text file in UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "too many digits"),
        (json.dumps("x" * LARGEST_FILE).encode(), "larger than 8 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_names_the_cause(saved, cause):
    with pytest.raises(FileError, match=cause):
        read_json(saved)
