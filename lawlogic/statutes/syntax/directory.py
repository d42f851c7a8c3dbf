"""A law's outline, packed so that other laws can look up a few provisions in it cheaply.

Thousands of laws are cited from all over a collection. Their outlines do not fit in memory
together, and to build one takes many times as long as to open its directory.
"""

import json
import zlib
from array import array
from collections.abc import Iterable
from functools import cached_property, lru_cache

from lawlogic.statutes.cues import Packed
from lawlogic.statutes.law import Provision, new_provision
from lawlogic.statutes.syntax.addresses import MAIN, Steps
from lawlogic.statutes.syntax.outline import Outline

_BETWEEN_FIELDS = "\x1f"


def pack(outline: Outline) -> Packed:
    """It leaves out the 附則 of amending laws, which no other law cites."""
    kept = [at for at, each in enumerate(outline.provisions) if not each.amending_law]
    places = {old: new for new, old in enumerate(kept)}
    found = {
        key_of(body != MAIN, steps): places[position]
        for body, steps, position in outline.addresses()
        if body in (MAIN, outline.own_supplement) and position in places
    }
    lines = [_line(outline.provisions[at]) for at in kept]
    sizes = [outline.stops[at] - at for at in kept]
    text = json.dumps([lines, sizes, found], ensure_ascii=False, separators=(",", ":"))
    return Packed(zlib.compress(text.encode(errors="replace"), 1))


@lru_cache(maxsize=1 << 15)
def key_of(supplementary: bool, steps: Steps) -> str:
    numbers = [f"{level:x}{'_'.join(map(str, number))}" for level, number in steps]
    return "s" * supplementary + ".".join(numbers)


class Directory:
    """Positions count only the provisions that were packed."""

    def __init__(self, packed: Packed) -> None:
        lines, sizes, found = json.loads(zlib.decompress(packed.data))
        self._lines: list[str] = lines
        self._sizes = array("i", sizes)
        self.found: dict[str, int] = found  # by `key_of`

    def __len__(self) -> int:
        return len(self._lines)

    @cached_property
    def positions(self) -> dict[str, int]:
        return {line[: line.index(_BETWEEN_FIELDS)]: at for at, line in enumerate(self._lines)}

    def stop(self, position: int) -> int:
        return position + self._sizes[position]

    def provision(self, position: int) -> Provision:
        own, parent, *names, caption, division, sha256 = self._lines[position].split(
            _BETWEEN_FIELDS
        )
        return new_provision(own, parent or None, *names, caption or None, division, None, sha256)

    def provisions(self, positions: Iterable[int]) -> list[Provision]:
        return list(map(self.provision, positions))

    def lineage(self, position: int) -> list[Provision]:
        """A provision and those around it, from the inside out."""
        lineage = [self.provision(position)]
        while (parent := lineage[-1].parent_id) in self.positions:
            lineage.append(self.provision(self.positions[str(parent)]))
        return lineage


def _line(p: Provision) -> str:
    printed = p.num, p.title, p.citation, p.caption or ""
    if _BETWEEN_FIELDS in "".join(printed):
        printed = tuple([each.replace(_BETWEEN_FIELDS, " ") for each in printed])  # type: ignore[assignment]
    fields = p.provision_id, p.parent_id or "", p.level, *printed, p.division, p.text_sha256
    return _BETWEEN_FIELDS.join(fields)
