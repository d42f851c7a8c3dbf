"""A law's outline, packed so that other laws can look up a few provisions in it cheaply.

Thousands of laws are cited from all over a collection. Their outlines do not fit in memory
together, and each is slow to build. A directory is small, and opening it parses nothing.
"""

import zlib
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate

import numpy as np

from lawlogic.statutes.cues import Packed
from lawlogic.statutes.law import Provision, new_provision
from lawlogic.statutes.syntax.addresses import MAIN, Steps
from lawlogic.statutes.syntax.outline import Outline

_BETWEEN_FIELDS = b"\xff"  # which no UTF-8 holds
_INTEGER = np.dtype("<i4")


def pack(outline: Outline) -> Packed:
    """It leaves out the 附則 of amending laws, which no other law cites."""
    kept = [at for at, each in enumerate(outline.provisions) if not each.amending_law]
    places = {old: new for new, old in enumerate(kept)}
    found = sorted(
        (_key(body != MAIN, steps), places[position])
        for body, steps, position in outline.addresses()
        if body in (MAIN, outline.own_supplement) and position in places
    )
    lines = [_line(outline.provisions[at]) for at in kept]
    keys = np.array([key for key, _ in found], "S")
    numbers = [
        *(outline.stops[at] - at for at in kept),
        *(places.get(outline.parents[at], -1) for at in kept),
        *accumulate(map(len, lines), initial=0),
        *(position for _, position in found),
    ]
    data = b"".join([np.array(numbers, _INTEGER).tobytes(), keys.tobytes(), *lines])
    return Packed(len(kept), len(keys), keys.itemsize, zlib.compress(data, 1))


class Directory:
    """Positions count only the provisions that were packed."""

    def __init__(self, packed: Packed) -> None:
        self._data = data = zlib.decompress(packed.data)
        self._count = count = packed.provisions
        numbers = np.frombuffer(data, _INTEGER, 3 * count + 1 + packed.keys)
        self._sizes, self._parents = numbers[:count], numbers[count : 2 * count]
        self._found = numbers[3 * count + 1 :]
        self._keys = np.frombuffer(data, f"S{packed.key_width}", packed.keys, numbers.nbytes)
        self._starts = numbers[2 * count : 3 * count + 1] + numbers.nbytes + self._keys.nbytes
        self.size = len(data)

    def __len__(self) -> int:
        return self._count

    @cached_property
    def positions(self) -> dict[str, int]:
        data, starts = self._data, self._starts[:-1].tolist()
        return {data[s : data.index(_BETWEEN_FIELDS, s)].decode(): n for n, s in enumerate(starts)}

    def find(self, supplementary: bool, steps: Steps) -> int | None:
        key = _key(supplementary, steps)
        at = self._keys.searchsorted(key)
        return self._found.item(at) if at < len(self._keys) and self._keys[at] == key else None

    def stop(self, position: int) -> int:
        return position + self._sizes.item(position)

    def provision(self, position: int) -> Provision:
        line = self._data[self._starts.item(position) : self._starts.item(position + 1)]
        own, parent, level, num, title, citation, caption, division, sha256 = map(
            bytes.decode, line.split(_BETWEEN_FIELDS)
        )
        return new_provision(
            own,
            parent or None,
            level,
            num,
            title,
            citation,
            caption or None,
            division,
            None,
            sha256,
        )

    def provisions(self, positions: Iterable[int]) -> list[Provision]:
        return list(map(self.provision, positions))

    def lineage(self, position: int) -> list[Provision]:
        """A provision and those around it, from the inside out."""
        lineage = []
        while position >= 0:
            lineage.append(self.provision(position))
            position = self._parents.item(position)
        return lineage


@lru_cache(maxsize=1 << 15)
def _key(supplementary: bool, steps: Steps) -> bytes:
    numbers = [f"{level:x}{'_'.join(map(str, number))}" for level, number in steps]
    return ("s" * supplementary + ".".join(numbers)).encode()


def _line(p: Provision) -> bytes:
    names = p.provision_id, p.parent_id or "", p.level, p.num, p.title, p.citation, p.caption or ""
    return _BETWEEN_FIELDS.join(map(str.encode, (*names, p.division, p.text_sha256)))
