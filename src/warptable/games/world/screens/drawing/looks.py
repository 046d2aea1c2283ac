"""What a name suggests: a castle for "Iggy's Castle", and snow for "Frozen Peak"."""

import re
from collections.abc import Mapping
from typing import TypeVar

from warptable.games.world.rules.maps import Icon, Theme

T = TypeVar("T")

ICONS: Mapping[Icon, str] = {
    "switch-palace": "switch",
    "ship": r"(air)?ship|galleon|\w*wreck",
    "ghost-house": r"ghost\w*|haunt\w*|manor|mansion|boos?|spooky",
    "castle": "castle|citadel|palace",
    "fortress": "fort|fortress|tower|keep|stronghold",
}
THEMES: Mapping[Theme, str] = {
    "valley": r"bowser\w*|lava|volcan\w+|fire|magma|inferno|dark|final|doom",
    "ice": r"ice|icy|snow\w*|fro(st|z)\w+|frost|glacier|winter|tundra|sky|cloud\w*",
    "sand": r"desert|sand\w*|dunes?|beach|coast|shore|pyramid|oasis",
    "cave": r"cave\w*|dome|mines?|under\w+|grotto|crystal|depths",
    "forest": r"forest|wood\w*|jungle|grove|swamp",
    "night": r"star|space|night|moon|galaxy|special|ghost|haunted",
    "chocolate": r"choco\w*|canyon|rock\w*|mountains?|mesa",
    "highland": r"high\w*|hills?|peaks?|bridges?|cliffs?",
    "plains": r"plains?|grass\w*|meadows?|fields?",
    "island": r"isle|islands?",
}


def suggested(looks: Mapping[T, str], name: str) -> T | None:
    found = (look for look, words in looks.items() if re.search(rf"\b({words})\b", name.lower()))
    return next(found, None)
