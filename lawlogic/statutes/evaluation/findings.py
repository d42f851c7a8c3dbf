"""How one record of a sample scores a law's rules, definitions, references or links.

Every record gives a paragraph by `law_id`, `paragraph_id` and `sha256`.
"""

from collections.abc import Sequence
from typing import Any

from lawlogic.statutes.findings import Rule
from lawlogic.statutes.law import Law, Paragraph
from lawlogic.tally import Tally

Record = dict[str, Any]

VIAS = ("direct", "applied", "order", "dual")
_RIGHT, _WRONG, _MISSING = Tally(1, 1, 1, 1), Tally(predicted=1, gold=1), Tally(gold=1)


def score_rule(record: Record, paragraph: Paragraph, law: Law) -> dict[str, Tally]:
    """A record gives a `sentence` and the `modality` and `actor` of its last predicate, or else
    the `polarity` of the condition that covers `at`. An actor is its head noun's span, or null.
    """
    rules = [r for r in law.rules if r.paragraph_id == paragraph.paragraph_id and not r.nested]
    text = paragraph.sentences[record["sentence"]].text
    if "polarity" in record:
        return {"polarity": _polarity(record, text, rules)}
    head = record["actor"] and text[slice(*record["actor"])]
    modality = actor = _MISSING
    if own := [rule for rule in rules if rule.sentence_index == record["sentence"]]:
        modality = Tally.of([record["modality"]], [own[-1].modality])
        if own[-1].actor is not None:
            actor = _RIGHT if head and own[-1].actor.endswith(head) else _WRONG
        elif not head:
            actor = _RIGHT
    return {"modality": modality, "actor": actor, "actor_where_named": actor if head else Tally()}


def score_definition(record: Record, paragraph: Paragraph, law: Law) -> dict[str, Tally]:
    """A record gives a `sentence`, the span of a `term` there, and its `meaning` as [sentence,
    start, end]. `through` is the last sentence that the meaning must keep, where it has items or
    a proviso. `or_from` is a second start, where the text allows either.

    A row with only the term, or only the meaning, is wrong.
    """
    sentences = paragraph.sentences
    term = sentences[record["sentence"]].text[slice(*record["term"])]
    index, start, end = record["meaning"]
    openings = tuple(sentences[index].text[at:end] for at in (start, record.get("or_from", start)))
    kept = sentences[record["through"]].text if "through" in record else ""
    halves = [
        (row.term == term) + (row.meaning.startswith(openings) and kept in row.meaning)
        for row in law.definitions
        if row.paragraph_id == paragraph.paragraph_id
    ]
    return {"term_and_meaning": (_MISSING, _WRONG, _RIGHT)[max(halves, default=0)]}


def score_references(record: Record, paragraph: Paragraph, law: Law) -> dict[str, Tally]:
    """A record's `targets` lists a sentence's index and a provision's id for each row expected.

    If it has `external`, that lists an index, a title and a citation for those of other laws.
    """
    rows = [row for row in law.references if row.paragraph_id == paragraph.paragraph_id]
    found = [(r.sentence_index, r.target_provision_id) for r in rows if r.status == "resolved"]
    own = Tally.of(map(tuple, record["targets"]), found)
    if "external" not in record:
        return {"in-law references": own}
    cited = [(r.sentence_index, r.target_law, r.target_citation) for r in rows if r.target_address]
    others = Tally.of(map(tuple, record["external"]), cited)
    return {"in-law references": own, "references to any law": own + others}


def score_links(record: Record, paragraph: Paragraph, law: Law) -> dict[str, Tally]:
    """A record's `targets` lists a `via` and a paragraph's id for each penalty link expected.

    Dual links count up to the penalty that is shared. Beyond it they repeat that one's links.
    """
    rules = {rule.rule_id: rule for rule in law.rules}
    found = {
        (link.via, rules[link.target_rule_id].paragraph_id)
        for link in law.links
        if link.relation == "penalises"
        and rules[link.rule_id].paragraph_id == paragraph.paragraph_id
        and (link.via != "dual" or rules[link.target_rule_id].modality == "penalty")
    }
    labelled = set(map(tuple, record["targets"]))
    return {"penalty links": Tally.of(labelled, found)} | {
        f"via {via}": Tally.of(*([x for x in side if x[0] == via] for side in (labelled, found)))
        for via in VIAS
    }


def _polarity(record: Record, text: str, rules: Sequence[Rule]) -> Tally:
    """An item that is only listed below a condition has no polarity of its own: it is missing."""
    found = {
        condition.polarity
        for rule in rules
        if rule.sentence_index <= record["sentence"]
        for condition in rule.conditions
        if _covers(condition.text.partition("\n")[0], text, record["at"])
    }
    if not found:
        return _MISSING
    return _RIGHT if found == {record["polarity"]} else _WRONG


def _covers(words: str, text: str, at: int) -> bool:
    # An item's condition runs on through its later sentences and columns.
    return words.startswith(text) or words in text[max(0, at + 1 - len(words)) : at + len(words)]
