"""Duties that bind by 準用する or 同様とする, as they then read."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from lawlogic.statutes.collection.applying import Borrowed, applied, borrowings, reworded
from lawlogic.statutes.collection.duties.actors import Actors
from lawlogic.statutes.collection.duties.book import Book, StoredRule
from lawlogic.statutes.collection.duties.recipients import whose_leave
from lawlogic.statutes.collection.duties.subjects import named_in, subject_of
from lawlogic.statutes.collection.duties.wording import lead, plain
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.collection.resolving import targets
from lawlogic.statutes.findings import Condition
from lawlogic.statutes.syntax.brackets import mask
from lawlogic.statutes.syntax.lexicon import PROVISO
from lawlogic.statutes.syntax.parties import ANYONE, is_public, parties

# 第五条の規定は、「貸出業者」について、第六条の規定は…準用する
_APPLIED_TO = re.compile(
    "の規定(?:（＿*）)?は、?(.+?)(?:について|につき|に[対関]して?|において|に)(?:は?、?(?:それぞれ|これを)?、?準用|、(?=[^、]*[条項号](?:.*?の規定(?:（＿*）)?は)))"
)
# 「貸出業者」については、第五条の規定を準用する
_AS_TO = re.compile("(?:.*ほか、)?(.+)(?:について|に)は、?")
# Whatever is borrowed, an officer still shows his card and an heir still reports.
_KEEP_THEIR_ROLE = (ANYONE, "職員", "相続人", "清算人", "破産管財人")


class Loan(NamedTuple):
    """A duty as it reads where it is borrowed."""

    borrower: StoredRule
    document_id: str  # where its words stand
    source: StoredRule
    reading: StoredRule
    actors: tuple[str, ...]
    through: Sequence[tuple[str, str]] = ()  # the documents and paragraphs that pass it on


def repeated(library: Library, document_id: str, rule: StoredRule) -> Iterator[Loan]:
    """これを変更するときも、同様とする: the duty of the sentence before, in another case."""
    book, actors = library.view(Book, document_id), library.once(Actors, document_id)
    for source in book.repeats.get(rule.rule_id, ()):
        if source.paragraph_id == rule.paragraph_id and source.is_duty:
            yield _same(
                book, rule, Loan(rule, document_id, source, source, actors.of(source).actors)
            )


def borrowed(library: Library, document_id: str, paragraph_id: str) -> Iterator[Loan]:
    """The duties that a paragraph takes from other provisions, of any law."""
    book = library.view(Book, document_id)
    by_clause: dict[tuple[str, str], list[Loan]] = {}
    for each in library.once(applied, document_id, paragraph_id).borrowed:
        sources = _duties_in(library, each)
        if sources and (clause := _clause(library, book, paragraph_id, each)):
            loans = by_clause.setdefault((clause[0].rule_id, clause[1]), [])
            loans += (_loan(library, clause[0], each, source) for source in sources)
    for (rule_id, subject), loans in by_clause.items():
        borrower = book.rules[rule_id]
        if borrower.modality == "same_as":
            yield from (_same(book, borrower, loan) for loan in loans)
        else:
            loans = list(_applied_to(library, book, subject, loans))
            yield from _with_authority(library, book, subject, loans)


def _duties_in(library: Library, borrowed: Borrowed) -> list[StoredRule]:
    rules = library.view(Book, borrowed.document_id).by_paragraph.get(borrowed.paragraph_id, ())
    is_item = borrowed.provision_id != borrowed.paragraph_id
    return [
        rule
        for rule in rules
        if rule.is_duty
        and rule.item_id not in borrowed.left_out
        and (not is_item or rule.item_id in (None, borrowed.provision_id))
        and borrowed.portion in (None, "各号列記以外の部分", *_portions(rule))
    ]


def _portions(rule: StoredRule) -> tuple[str, ...]:
    if rule.text.startswith(PROVISO):
        return ("ただし書",)
    return "本文", "後段" if rule.sentence_index else "前段"


def _clause(
    library: Library, book: Book, paragraph_id: str, borrowed: Borrowed
) -> tuple[StoredRule, str] | None:
    """The rule that borrows a provision, and the words for what it is applied to."""
    at = book.document_id
    law, first = (*borrowed.through[1:], (borrowed.document_id, borrowed.provision_id))[0]
    lineage = {None, *(each.provision_id for each in library.lineage(law, first))}
    for borrowing in library.once(borrowings, at)[paragraph_id]:
        for reference in borrowing.targets:
            cited = targets(library, at, reference)
            if any(each.document_id == law and each.provision_id in lineage for each in cited):
                index = borrowing.sentence_index
                rules = [
                    r for r in book.by_paragraph.get(paragraph_id, ()) if r.sentence_index == index
                ]
                text = next(
                    p.text for p in library.passages(at, paragraph_id) if p.sentence_index == index
                )
                to = _APPLIED_TO.search(mask(text), reference.end_char)
                rules = [
                    r for r in rules if to and text[to.start(1) : to.end(1) + 2] in r.text
                ] or rules
                for rule in rules[-1:]:
                    before = [m[1] for t in rule.topics if (m := _AS_TO.fullmatch(t))]
                    return rule, text[slice(*to.span(1))] if to else "".join(before[-1:])
    return None


def _loan(library: Library, borrower: StoredRule, borrowed: Borrowed, source: StoredRule) -> Loan:
    olds = {each.old for layer in borrowed.substitutions for each in layer}

    def read(text: str) -> str:
        if not any(old in text for old in olds):
            return text
        return "".join([piece.text for piece in reworded(library, borrowed, text)])

    at = borrowed.document_id
    conditions = tuple([replace(each, text=read(each.text)) for each in source.conditions])
    topics = tuple(map(read, source.topics))
    reading = replace(source, topics=topics, conditions=conditions, effect=read(source.effect))
    names, own = library.view(Book, at).names, library.once(Actors, at).of(source).actors
    actors = named_in(topics, conditions, names) if topics != source.topics else ()
    actors = actors or tuple(
        [p for actor in own for p in parties(plain(read(actor)), names) or [actor]]
    )
    return Loan(borrower, at, source, reading, actors, borrowed.through[1:])


def _applied_to(library: Library, book: Book, subject: str, loans: list[Loan]) -> Iterator[Loan]:
    """A party that the provisions are applied to takes the place of their own main party."""
    words = plain(subject)
    new = tuple(parties(words, book.names))
    keepers = library.once(Actors, book.document_id).keepers_of
    acting = new or tuple(subject_of(words, book.names)) or keepers(words)
    counts = Counter(
        loan.actors
        for loan in loans
        if loan.actors == library.once(Actors, loan.document_id).of(loan.source).actors
        and not any(actor.endswith(_KEEP_THEIR_ROLE) for actor in loan.actors)
        and (any(map(is_public, acting)) or not any(map(is_public, loan.actors)))
    )
    # Where a 読替え has put the new party in, the others are not meant.
    is_settled = not acting or any(set(acting) & set(loan.actors) for loan in loans)
    old = set() if is_settled or not counts else set(counts.most_common(1)[0][0])
    for loan in loans:
        reading, actors = loan.reading, loan.actors
        if acting and (not actors or old.issuperset(actors)):
            actors = acting
            others = [t for t in reading.topics if not named_in([t], (), book.names)]
            reading = replace(reading, topics=(*[f"{subject}は"] * bool(new), *others))
        if subject and not (new and actors is acting):
            reading = _with_conditions(reading, [Condition(f"{subject}について", "if", 1)])
        yield loan._replace(reading=reading, actors=actors)


def _with_authority(library: Library, book: Book, subject: str, loans: list[Loan]) -> list[Loan]:
    """Rules on the minister's permits, applied to 前項の許可, bind whoever gives that one."""
    if not subject.endswith(("許可", "認可", "承認", "登録", "認定", "の場合")):
        return loans
    cited = [r for r in book.references(loans[0].borrower) if subject.startswith(r.text)][-1:]
    granting = [
        party
        for _, rules in library.once(Actors, book.document_id).cited(cited)
        for rule in rules[:1]
        for party in filter(is_public, whose_leave(lead(rule.effect), (), book.names))
    ]
    return [
        loan._replace(actors=tuple(granting))
        if granting and loan.actors and all(map(is_public, loan.actors))
        else loan
        for loan in loans
    ]


def _same(book: Book, borrower: StoredRule, loan: Loan) -> Loan:
    """Its own case stands for the other's, and any party that it names for the other's party."""
    actors = named_in(borrower.topics, (), book.names)
    cases = [Condition(t, "if", 0) for t in borrower.topics if not actors]
    conditions = [*cases, *borrower.conditions]
    topics = borrower.topics if actors else loan.reading.topics
    reading = replace(
        loan.reading, topics=topics, conditions=() if conditions else loan.reading.conditions
    )
    return loan._replace(
        reading=_with_conditions(reading, conditions), actors=actors or loan.actors
    )


def _with_conditions(rule: StoredRule, first: Sequence[Condition]) -> StoredRule:
    numbers: dict[tuple[int, int], int] = {}
    conditions = [
        replace(each, group=numbers.setdefault((side, each.group), len(numbers) + 1))
        for side, some in enumerate((first, rule.conditions))
        for each in some
    ]
    return replace(rule, conditions=tuple(conditions))
