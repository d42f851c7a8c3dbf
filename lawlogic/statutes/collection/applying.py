"""What a paragraph borrows by 準用する or 同様とする, and how that then reads."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lawlogic.statutes.collection.delegations import Delegation, delegations
from lawlogic.statutes.collection.library import Library, Passage
from lawlogic.statutes.collection.resolving import targets
from lawlogic.statutes.collection.substitutions import (
    Substitution,
    rewordings,
    substitutions_of,
)
from lawlogic.statutes.cues import Borrowing, Delegating, Rewording
from lawlogic.statutes.findings import Reference
from lawlogic.statutes.syntax.lexicon import PROVISO
from lawlogic.statutes.syntax.normalising import usual_forms

MAX_DEPTH = 3  # 準用 of a 準用 of a 準用

_PARAGRAPHS = ("paragraph", "table", "appendix")
_IN_TABLE = re.compile("(?:\\.[is][^.]+)*\\.t[0-9]+$")  # what a table's id adds to its paragraph's
_NO_BRANCH = "(?!(?<=[条号])の[二三四五六七八九十])"  # 第五条 is not the beginning of 第五条の二.
_REWORDING = re.compile("読み?替|準用")
_LEADS_ITEMS = re.compile("[次左][のにノニ]")

Place = tuple[str, str]  # a document and a paragraph


class Piece(NamedTuple):
    """A stretch of a reworded text. `old` is what it stands for, or None if it is unchanged."""

    text: str
    old: str | None = None


@dataclass(frozen=True, slots=True)
class Borrowed:
    """A borrowed paragraph, or one item of it."""

    document_id: str
    paragraph_id: str
    provision_id: str
    citation: str
    portion: str | None  # 本文, 前段…
    left_out: frozenset[str]  # its items that are not borrowed
    through: tuple[Place, ...]  # the paragraphs that borrow it, from the one that was asked about
    substitutions: tuple[tuple[Substitution, ...], ...]  # each one's, from the last to the first


class Gap(NamedTuple):
    """A borrowing that was not followed: for a cross-reference's status, a cycle or too_deep."""

    reason: str
    words: str
    through: tuple[Place, ...]


@dataclass(slots=True)
class Applied:
    borrowed: list[Borrowed] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    not_found: list[Substitution] = field(default_factory=list)  # of the paragraph's own 読替え


def borrowings(library: Library, document_id: str) -> Mapping[str, Sequence[Borrowing]]:
    """By the paragraph that borrows."""
    found = defaultdict(list)
    for borrowing in library.rows(document_id, "borrowings", Borrowing):
        found[borrowing.paragraph_id].append(borrowing)
    return dict(found)


def applied(library: Library, document_id: str, paragraph_id: str) -> Applied:
    """All that a paragraph borrows, each followed by what that borrows in turn.

    A provision that is reached twice counts once, so the work stays linear.
    """
    start = document_id, paragraph_id
    result, seen = Applied(), set()

    def follow(through: tuple[Place, ...], outer: tuple[tuple[Substitution, ...], ...]) -> None:
        document, paragraph = through[-1]
        layers = (library.once(_substitutions_for, document, paragraph), *outer)
        for borrowing in library.once(borrowings, document)[paragraph]:
            for each in _borrowed(library, borrowing, through, layers, result.gaps):
                place = each.document_id, each.paragraph_id
                if place in through:
                    # この章の規定は…準用する may stand in that chapter.
                    result.gaps += [Gap("cycle", each.citation, through)] * (place != through[-1])
                elif (key := (each.document_id, each.provision_id, each.portion)) not in seen:
                    seen.add(key)
                    result.borrowed.append(each)
                    if not _borrows(library, each):
                        continue
                    if len(through) < MAX_DEPTH:
                        follow((*through, place), layers)
                    else:
                        result.gaps.append(Gap("too_deep", each.citation, through))

    if paragraph_id in library.once(borrowings, document_id):
        follow((start,), ())
        result.not_found += [s for s in library.once(_substitutions_for, *start) if not s.found]
    return result


def adapted(library: Library, document_id: str, paragraph_id: str) -> Applied:
    """What a paragraph rewords without borrowing it: 第五条の規定の適用については、同条中…"""
    made = library.once(_substitutions_for, document_id, paragraph_id)
    result = Applied(not_found=[each for each in made if not each.found])
    places = [(each.target_document_id, each.target_provision_id) for each in made if each.found]
    units = {
        (str(law), *unit[:3]): None
        for law, provision_id in dict.fromkeys(places)
        for unit in _units(library, str(law), provision_id)
    }
    whole = {unit[:2] for unit in units if unit[1] == unit[2]}
    for unit in units:
        each = Borrowed(*unit, None, frozenset(), ((document_id, paragraph_id),), (made,))
        texts = (
            reworded(library, each, p.text, p.provision_id) for p in passages_of(library, each)
        )
        is_in_another = unit[:2] in whole and each.provision_id != each.paragraph_id
        if not is_in_another and any(piece.old for pieces in texts for piece in pieces):
            result.borrowed.append(each)
    return result


def passages_of(library: Library, borrowed: Borrowed) -> list[Passage]:
    """The sentences that are borrowed: those of its portion, without the items left out."""
    passages = library.passages(borrowed.document_id, borrowed.provision_id)
    passages = [each for each in passages if each.provision_id not in borrowed.left_out]
    own = [each for each in passages if each.provision_id == borrowed.provision_id]
    if borrowed.portion == "各号列記以外の部分":
        return own
    if not borrowed.portion or len(own) < 2:
        return passages
    provisos = [at for at, each in enumerate(own) if each.text.startswith(PROVISO)]
    cut = 1 if borrowed.portion.endswith("段") or not provisos else provisos[0]
    kept = own[:cut] if borrowed.portion in ("本文", "前段") else own[cut:]
    has_items = any(_LEADS_ITEMS.search(each.text) for each in kept)
    return kept + (passages[len(own) :] if has_items else [])


def reworded(
    library: Library, borrowed: Borrowed, text: str, provision_id: str | None = None
) -> list[Piece]:
    """Words of a borrowed provision, or of one of its items, as they read after the 読替え."""
    provision_id = provision_id or borrowed.provision_id
    lineage = library.lineage(borrowed.document_id, provision_id)
    nearness = {each.provision_id: at for at, each in enumerate(lineage)} | {None: len(lineage)}
    pieces = [Piece(text)]
    for layer in borrowed.substitutions:
        meant = [
            (nearness[each.target_provision_id], each)
            for each in layer
            if each.target_document_id == borrowed.document_id
            and each.target_provision_id in nearness
            and each.status != "no_such_provision"
        ]
        if meant:
            pieces = _replaced(pieces, _new_by_old(meant))
    return pieces


def _new_by_old(meant: Sequence[tuple[int, Substitution]]) -> dict[str, str]:
    """The one that names the provision most closely wins. Those for different cases all stand."""
    news: dict[str, dict[int, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
    for nearness, each in meant:
        news[usual_forms(each.old)][nearness][each.new] = None
    return {old: "／".join(found[min(found)]) for old, found in news.items()}


def _replaced(pieces: Sequence[Piece], news: Mapping[str, str]) -> list[Piece]:
    """All at once, so that no new wording is itself replaced, and the longest wording first."""
    text = "".join([piece.text for piece in pieces])
    plain = usual_forms(text)
    olds = sorted((old for old in news if old in plain), key=len, reverse=True)
    if not olds:
        return list(pieces)
    result: list[Piece] = []
    done = 0
    for match in re.finditer(f"(?:{'|'.join(map(re.escape, olds))}){_NO_BRANCH}", plain):
        result += _cut(pieces, done, match.start())
        was = [piece.old or piece.text for piece in _cut(pieces, *match.span())]
        result.append(Piece(news[match[0]], "".join(was)))
        done = match.end()
    return [*result, *_cut(pieces, done, len(text))]


def _cut(pieces: Iterable[Piece], start: int, end: int) -> Iterator[Piece]:
    at = 0
    for text, old in pieces:
        if part := text[max(start - at, 0) : max(end - at, 0)]:
            yield Piece(part, old)
        at += len(text)


def _borrows(library: Library, borrowed: Borrowed) -> bool:
    is_whole = borrowed.provision_id == borrowed.paragraph_id
    return is_whole and borrowed.paragraph_id in library.once(borrowings, borrowed.document_id)


def _borrowed(
    library: Library,
    borrowing: Borrowing,
    through: tuple[Place, ...],
    layers: tuple[tuple[Substitution, ...], ...],
    gaps: list[Gap],
) -> Iterator[Borrowed]:
    document_id = through[-1][0]
    left_out, only = (
        _covered(library, document_id, rows) for rows in (borrowing.left_out, borrowing.only)
    )
    for reference in borrowing.targets:
        for target in targets(library, document_id, reference):
            if not target.document_id or target.status == "no_such_provision":
                gaps.append(Gap(target.status, reference.text, through))
                continue
            below = library.under(target.document_id, target.provision_id)
            ids = {each.provision_id for each in below}
            # 第二十条（第五条に係る部分に限る。） is not limited to a provision of its own.
            kept = (ids & only.get(target.document_id, set()) or ids) - left_out.get(
                target.document_id, set()
            )
            for paragraph_id, provision_id, citation, items in _units(
                library, target.document_id, target.provision_id
            ):
                if not kept.isdisjoint(items):
                    dropped = frozenset(items) - kept - {provision_id}
                    place = target.document_id, paragraph_id, provision_id, citation
                    yield Borrowed(*place, reference.portion, dropped, through, layers)


def _units(
    library: Library, document_id: str, provision_id: str | None
) -> Iterator[tuple[str, str, str, list[str]]]:
    """The paragraphs in a target, or the item that it is, each with all the ids in it."""
    below = library.under(document_id, provision_id)
    units = [each for each in below if each.level in _PARAGRAPHS]
    if provision_id and "item" in below[0].level:
        units = [below[0]]
    for unit in units:
        lineage = library.lineage(document_id, unit.provision_id)
        paragraph = next((each for each in lineage if each.level in _PARAGRAPHS), unit)
        ids = [each.provision_id for each in library.under(document_id, unit.provision_id)]
        yield paragraph.provision_id, unit.provision_id, unit.citation, ids


def _covered(
    library: Library, document_id: str, references: Iterable[Reference]
) -> dict[str, set[str]]:
    """The provisions that some references take in whole, by document."""
    covered: dict[str, set[str]] = defaultdict(set)
    for reference in references:
        for target in targets(library, document_id, reference):
            if target.document_id and target.provision_id and not reference.portion:
                below = library.under(target.document_id, target.provision_id)
                covered[target.document_id].update(each.provision_id for each in below)
    return covered


def _substitutions_for(
    library: Library, document_id: str, paragraph_id: str
) -> tuple[Substitution, ...]:
    """A paragraph's own 読替え, those that another gives for it, and those left to an order."""
    own = library.once(_rewordings_by_paragraph, document_id).get(paragraph_id, ())
    found = list(substitutions_of(library, document_id, own))
    for order, provision_id in _left_to_orders(library, document_id, paragraph_id):
        theirs = library.once(_rewordings_by_paragraph, order).get(provision_id, ())
        found += substitutions_of(library, order, theirs)
    return tuple(found)


def _rewordings_by_paragraph(
    library: Library, document_id: str
) -> Mapping[str, Sequence[Rewording]]:
    found = defaultdict(list)
    for each in library.once(rewordings, document_id):
        lead = _IN_TABLE.sub("", each.paragraph_id)
        for paragraph_id in dict.fromkeys([lead, *each.occasion]):
            found[paragraph_id].append(each)
    return dict(found)


def _left_to_orders(library: Library, document_id: str, paragraph_id: str) -> list[Place]:
    """What fills 必要な技術的読替えは、政令で定める."""
    if paragraph_id not in library.once(_leaving, document_id):
        return []
    rows: list[Delegation] = library.once(delegations, document_id)
    places = [
        (row.target_document_id, row.target_provision_id)
        for row in rows
        if row.paragraph_id == paragraph_id and row.target_document_id and row.target_provision_id
    ]
    return list(dict.fromkeys(places))


def _leaving(library: Library, document_id: str) -> set[str]:
    """The paragraphs that leave 読替え to an order. Only for those are the orders read."""
    phrases = library.rows(document_id, "delegating", Delegating, kind=["subject", "manner"])
    return {each.paragraph_id for each in phrases if _REWORDING.search(each.before + each.after)}
