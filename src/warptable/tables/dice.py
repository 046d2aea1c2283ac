"""The table's dice."""

import hmac
from bisect import bisect
from itertools import accumulate

from warptable.engine.prompts import Answer, Prompt


def draw(seed: str, number: int, prompt: Prompt) -> Answer:
    """The outcome of the table's nth draw. It never changes, so undo buys no fresh roll."""
    assert prompt.weights
    ceilings = list(accumulate(prompt.weights))
    digest = hmac.digest(seed.encode(), str(number).encode(), "sha256")
    return prompt.options[bisect(ceilings, int.from_bytes(digest) % ceilings[-1])]
