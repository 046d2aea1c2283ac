"""What the lab is told besides the options."""

from typing import Annotated, Any

from msgspec import Meta, Struct


def _files(title: str, description: str) -> Meta:
    return Meta(
        max_length=50,
        title=title,
        description=description,
        extra={"form": "files", "allowed": "a list of names or files"},
    )


class Skills(Struct, frozen=True, kw_only=True):
    party: Annotated[
        tuple[Any, ...], _files("Party", "Characters or creatures. The ready heroes, unless given.")
    ] = ()
    enemy: Annotated[
        tuple[Any, ...], _files("Enemies", "Characters or creatures, in place of the encounter.")
    ] = ()
    encounter: Annotated[
        int, Meta(ge=1, le=3, title="Encounter", description="Which of the starter adventure's.")
    ] = 1
    pack: Annotated[tuple[Any, ...], _files("Packs", "Homebrew packs to load.")] = ()

    players: Annotated[
        int, Meta(ge=1, le=6, title="Players", description="How many play a whole adventure.")
    ] = 4

    def __hash__(self) -> int:
        return hash(repr(self))
