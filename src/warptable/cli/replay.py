"""`warptable replay`."""

import json
from pathlib import Path
from typing import Any

import rich_click as click

import warptable
from warptable.engine.wording import listing
from warptable.kit.console import A_PATH, complain, say
from warptable.kit.files import naming, read_bytes


@click.command()
@click.argument("files", nargs=-1, required=True, type=A_PATH)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON summary a line.")
def replay(files: tuple[Path, ...], as_json: bool) -> None:
    """Check records against the rules, and say where each game stands."""
    from warptable.kit.wrong_files import read_record_file

    failed = False
    for path in files:
        try:
            with naming(path):
                summary = warptable.replay(read_record_file(read_bytes(path))).summary()
        except warptable.WarptableError as error:
            complain(str(error))
            failed = True
        else:
            for line in [json.dumps(summary)] if as_json else _in_words(path, summary):
                say(line)
    if failed:
        raise SystemExit(1)


def _in_words(path: Path, summary: dict[str, Any]) -> list[str]:
    if prompt := summary["prompt"]:
        status = f'waiting for {prompt["player"] or "the table"} to answer "{prompt["topic"]}"'
    else:
        status = f"won by {listing(summary['winners'])}"
    lines = [f"{path}: {summary['game']}, {status}"]
    for player in summary["players"]:
        facts = [
            f"{name} {value}" for name, value in player.items() if name not in ("name", "present")
        ]
        lines.append(f"  {player['name']}: {', '.join(facts + ['away'] * (not player['present']))}")
    return lines
