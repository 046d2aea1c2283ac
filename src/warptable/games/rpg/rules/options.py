"""A campaign's options."""

from typing import Annotated

from msgspec import Meta, Struct


class Options(Struct, frozen=True, kw_only=True):
    extras: Annotated[
        bool,
        Meta(title="Extras", description="Our own pack of abilities, items and creatures."),
    ] = True
    adventure: Annotated[
        bool,
        Meta(
            title="Starter adventure",
            description="Four ready characters, three encounters and notes for the GM.",
        ),
    ] = False
    sure_six: Annotated[bool, Meta(title="Sure six", description="A natural 6 always hits.")] = (
        False
    )
    chip_damage: Annotated[
        bool, Meta(title="Chip damage", description="A hit always deals at least 1.")
    ] = False
