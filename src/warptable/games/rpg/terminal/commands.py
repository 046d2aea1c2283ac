"""The `rpg` commands. Each imports what it needs only when it runs."""

import json
from pathlib import Path
from typing import Any

import rich_click as click

from warptable.kit.console import A_PATH, say, write_new

packs_option = click.option(
    "--pack", "packs", multiple=True, type=A_PATH, metavar="FILE", help="Load a homebrew pack too."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
sure_six_option = click.option("--sure-six", is_flag=True, help="A natural 6 always hits.")
chip_option = click.option("--chip-damage", is_flag=True, help="A hit always deals at least 1.")
seed_option = click.option("--seed", type=int, metavar="N", help="For the same luck every time.")


@click.group()
def rpg() -> None:
    """Characters, packs, maps and fights for Mario World."""


@rpg.command()
@click.argument("file", type=A_PATH)
@packs_option
@json_option
def sheet(file: Path, packs: tuple[Path, ...], as_json: bool) -> None:
    """Show a character's sheet."""
    from warptable.games.rpg.terminal import files, sheets

    library = files.library_from(packs)
    sheets.show(library, files.character_from(library, str(file)), as_json=as_json)


@rpg.command()
@click.argument("file", required=False, type=A_PATH)
@click.option("--surprise", is_flag=True, help="Ask nothing, and choose at random.")
@packs_option
@seed_option
def new(file: Path | None, surprise: bool, packs: tuple[Path, ...], seed: int | None) -> None:
    """Build a character, and write them to a new FILE: their own name, unless given."""
    from random import Random

    from warptable.engine.errors import WarptableError
    from warptable.engine.ids import slug
    from warptable.games.rpg.rules.characters.files import character_text
    from warptable.games.rpg.terminal import files, interview, sheets

    if file and file.exists():
        raise WarptableError(f"{file} exists already. Choose another name.")
    library = files.library_from(packs)
    character = interview.build(library, Random(seed), is_a_surprise=surprise)
    sheets.show(library, character, as_json=False)
    file = file or files.unused(slug(character.name) or "character")
    write_new(file, character_text(character))
    say(f"Wrote {file}.")


@rpg.command()
@click.argument("file", type=A_PATH)
@packs_option
def check(file: Path, packs: tuple[Path, ...]) -> None:
    """List everything that is wrong with a homebrew pack or an adventure."""
    from warptable.games.rpg.terminal import files

    say(f"{file} is {files.verdict(files.library_from(packs), file)}.")


@rpg.command("map")
@click.argument("file", type=A_PATH)
@click.option(
    "--from", "start", metavar="X,Y", help="Where a walker starts, from 0,0 at the top left."
)
@click.option(
    "--doors", type=click.Choice(["open", "shut"]), help="As the file has them, unless given."
)
@json_option
def battle_map(file: Path, start: str | None, doors: str | None, as_json: bool) -> None:
    """Read a Universal VTT map, and show where a walker can get to."""
    from warptable.games.rpg.terminal import maps

    maps.show(maps.grid_from(file, doors), start, as_json=as_json)


@rpg.command()
def schema() -> None:
    """Print the JSON Schema for packs."""
    from warptable.games.rpg.rules.content import packs

    click.echo(json.dumps(packs.schema(), indent=2))


@rpg.command()
@click.argument("attacker")
@click.argument("defender")
@click.option("--ability", metavar="ID", help="The attack to use. The plain one, unless given.")
@sure_six_option
@chip_option
@packs_option
@json_option
def odds(
    attacker: str,
    defender: str,
    ability: str | None,
    packs: tuple[Path, ...],
    as_json: bool,
    **house_rules: Any,
) -> None:
    """The exact odds of one attack. Each side is a character's file or a creature's name."""
    from warptable.games.rpg.rules.options import Options
    from warptable.games.rpg.rules.play.odds import odds as work_out
    from warptable.games.rpg.terminal import files

    library = files.library_from(packs)
    one, other = (files.character_from(library, each) for each in (attacker, defender))
    hit, damage, attacks = work_out(library, Options(**house_rules), one, other, ability)
    if as_json:
        say(
            json.dumps(
                {"hit": float(hit), "damage": damage, "attacks_to_ko": attacks and float(attacks)}
            )
        )
        return
    say(f"{one.name} hits {other.name} with chance {hit} ({float(hit):.0%}), for {damage} damage.")
    say(
        f"A knock-out takes {float(attacks):.3g} attacks on average."
        if attacks
        else "That never knocks them out."
    )


@rpg.command()
@click.argument("party", nargs=-1, required=True)
@click.option(
    "--vs",
    "enemies",
    multiple=True,
    metavar="ENEMY",
    help="A character's file or a creature's name. Give it again for more.",
)
@click.option(
    "--bots",
    type=click.Choice(["none", "enemy", "all"]),
    default="enemy",
    show_default=True,
    help="Who bots run.",
)
@click.option(
    "--dice", type=click.Choice(["table", "real"]), default="table", help="Whose dice to use."
)
@sure_six_option
@chip_option
@packs_option
@seed_option
def fight(
    party: tuple[str, ...],
    enemies: tuple[str, ...],
    bots: str,
    dice: str,
    packs: tuple[Path, ...],
    seed: int | None,
    **house_rules: Any,
) -> None:
    """Run a fight with no map, as in: warptable rpg fight tess.toml --vs goomba

    With no --vs, the last one named is the enemy.
    """
    from random import Random

    from warptable.games.rpg.rules.options import Options
    from warptable.games.rpg.terminal import files, skirmish

    library = files.library_from(packs)
    sides = (party, enemies) if enemies else (party[:-1], party[-1:])
    heroes, foes = ([files.character_from(library, each) for each in side] for side in sides)
    position = skirmish.set_up(library, Options(**house_rules), heroes, foes, bots)
    skirmish.play(position, Random(seed), has_real_dice=dice == "real")
