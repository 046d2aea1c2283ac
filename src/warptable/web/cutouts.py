"""The parts of pictures that screens ask for. Pillow lets go of the GIL, so threads cut them."""

from threading import Lock
from typing import TYPE_CHECKING

from anyio import CapacityLimiter, to_thread
from cachetools import LRUCache

from warptable.kit.files import MEBIBYTE
from warptable.kit.pictures import WHOLE, Cutout
from warptable.tables import pictures
from warptable.tables.store import Store
from warptable.tables.transaction import Transaction
from warptable.tables.transfers.exporting import reading_apart

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_AT_ONCE = 2
BYTES_OF_CUTOUTS, BYTES_OF_DECODED = 32 * MEBIBYTE, 200 * MEBIBYTE
LEAST_COST = 16 * 1024
"""An empty tile is tiny, but its key has to be kept too."""


class Cutouts:
    """An id is a hash of its picture, so tables can share what is remembered."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._limiter, self._decoding = CapacityLimiter(MOST_AT_ONCE), Lock()
        self._cut: LRUCache[Cutout, bytes] = LRUCache(BYTES_OF_CUTOUTS, getsizeof=_cost)
        self._decoded: LRUCache[str, Image] = LRUCache(
            BYTES_OF_DECODED, getsizeof=lambda image: 4 * image.width * image.height
        )

    async def webp(self, code: str, cutout: Cutout) -> bytes | None:
        """None if the table lacks the picture, or its copy is damaged."""
        with self._store.reading() as db:
            if not pictures.holds(db, code, cutout.picture):
                return None
        if cutout in self._cut:
            return self._cut[cutout]
        async with self._limiter:
            # Another phone may have asked for the same while this one waited.
            webp = self._cut.get(cutout) or await to_thread.run_sync(self._make, code, cutout)
            if webp and _cost(webp) <= BYTES_OF_CUTOUTS:
                self._cut[cutout] = webp
        return webp

    def _make(self, code: str, cutout: Cutout) -> bytes | None:
        if cutout.box == WHOLE and cutout.shown is None:
            return self._saved(code, cutout.picture)
        from warptable.web import cutting  # Late, since Pillow is slow to load.

        with self._decoding:
            if (image := self._decoded.get(cutout.picture)) is None:
                if (saved := self._saved(code, cutout.picture)) is None:
                    return None
                image = self._decoded[cutout.picture] = cutting.decode(saved)
        return cutting.cut(image, cutout)

    def _saved(self, code: str, picture_id: str) -> bytes | None:
        """It has a connection of its own, since the event loop waits for the store's."""
        with reading_apart(self._store.path) as reader:
            return pictures.read(Transaction(reader), code, picture_id)


def _cost(webp: bytes) -> int:
    return max(len(webp), LEAST_COST)
