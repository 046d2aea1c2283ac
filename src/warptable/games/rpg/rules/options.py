"""A campaign's options."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from warptable.games.rpg.rules.story.format import Story
from warptable.games.rpg.rules.story.reading import BUILT_IN, read_story_option


class Options(Struct, frozen=True, kw_only=True):
    extras: Annotated[
        bool,
        Meta(title="Extras", description="Our own pack of abilities, items and creatures."),
    ] = True
    adventure: Annotated[
        bool,
        Meta(
            title="Starter adventure",
            description="The Missing Lunch, with its three fights saved as encounters too.",
        ),
    ] = False
    gm: Annotated[
        Literal["host", "table"],
        Meta(
            title="Game master",
            description="The table can run an adventure for one to six players, and you play too.",
            extra={
                "labels": {"host": "The host", "table": "The table"},
                "is_recorded_at_default": False,
            },
        ),
    ] = "host"
    story: Annotated[
        str | Story,
        Meta(
            title="Adventure",
            description="Scenes, maps and ready heroes. To run one of your own, drop its file on "
            "the GM's screen.",
            extra={
                "form": "file",
                "reader": read_story_option,
                "choices": tuple(BUILT_IN),
                "labels": {"": "None", **BUILT_IN},
                "allowed": f"{', '.join(BUILT_IN)}, or a whole adventure",
                "is_recorded_at_default": False,
            },
        ),
    ] = ""
    sure_six: Annotated[bool, Meta(title="Sure six", description="A natural 6 always hits.")] = (
        False
    )
    chip_damage: Annotated[
        bool, Meta(title="Chip damage", description="A hit always deals at least 1.")
    ] = False
