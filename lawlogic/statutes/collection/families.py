"""The law that an order serves: an Act, or an order above it."""

from collections import Counter
from dataclasses import dataclass

from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.collection.resolving import locate
from lawlogic.statutes.syntax.instruments import Rank, own_rank


@dataclass(frozen=True, slots=True)
class _Cited:
    paragraph_id: str
    target_law: str
    target_law_number: str | None


def laws_above(library: Library, document_id: str) -> list[str]:
    """From the nearest: the higher law that its title begins with, or else that it cites most."""
    rank, title = _rank(library, document_id), library.entry(document_id).title or ""
    if rank == Rank.ACT:
        return []
    rows = library.rows(document_id, "references", _Cited, status=["external"])
    names = Counter(
        (row.target_law, row.target_law_number) for row in rows if row.paragraph_id[:5] == "main."
    )
    cited = (library.once(locate, document_id, *name) for name, _ in names.most_common(5))
    higher = [at for law in cited if (at := law.document_id) and _rank(library, at) < rank]
    named = [at for at in higher if title.startswith(library.entry(at).title or "\n")]
    # What an order cites most may be a law that is not at hand.
    most = library.once(locate, document_id, *names.most_common(1)[0][0]) if names else None
    for law in named[:1] or higher[: bool(most and most.document_id)]:
        return [law, *library.once(laws_above, law)]
    return []


def _rank(library: Library, document_id: str) -> Rank:
    entry = library.entry(document_id)
    return own_rank(entry.title, entry.law_number)
