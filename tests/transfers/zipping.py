"""Bundles made and changed by hand."""

import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

RECORD = {"format": 1, "game": "world", "players": ["Zoë", "Bob"], "answers": [5, 2, 3]}
SEATS = [{"name": "Zoë", "colour": "teal"}, {"name": "Bob", "colour": "pink"}]
SETTING = {"format": 1, "name": "Friday", "dice": "real", "seats": SEATS}


def zipped(files, method=ZIP_DEFLATED):
    packed = io.BytesIO()
    with ZipFile(packed, "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, json.dumps(contents) if type(contents) is dict else contents)
    return packed.getvalue()


def unzipped(saved):
    with ZipFile(io.BytesIO(saved)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def parts(folder="", **changes):
    return {f"{folder}table.json": SETTING | changes, f"{folder}record.json": RECORD}
