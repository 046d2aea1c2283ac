"""The pages that are generated, by their names in docs/."""

from pathlib import Path

from tools.reference import command_line, options, rpg_commands

DOCS = Path(__file__).parents[2] / "docs"
PAGES = {
    "command-line.md": command_line.page,
    "options.md": options.page,
    "rpg-commands.md": rpg_commands.page,
}
