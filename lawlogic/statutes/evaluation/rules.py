"""Scores of modality, actor and polarity against a stand-off sample.

A record gives a place (law_id, paragraph_id, sha256, sentence) and either the `modality` and
`actor` of the sentence's last predicate, or the `polarity` of the condition that covers `at`.
An actor is the span of its head noun, or null.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from lawlogic.statutes.evaluation.sampled import Record, Report, outcome_scores, sampled_paragraphs
from lawlogic.statutes.extract.rules.paragraphs import paragraph_rules
from lawlogic.statutes.findings import Rule
from lawlogic.statutes.law import Law, Paragraph
from lawlogic.statutes.model.folder import Model


def evaluate(records: list[Record], laws: Mapping[str, Law], model: Model) -> Report:
    outcomes: dict[str, Counter[str]] = {
        name: Counter() for name in ("modality", "actor", "actor_where_named", "polarity")
    }
    matched = sampled_paragraphs(records, laws, model)
    for record, paragraph in matched:
        for name, outcome in judge(record, paragraph).items():
            outcomes[name][outcome] += 1
    return outcome_scores(outcomes, unmatched=len(records) - len(matched))


def judge(record: Record, paragraph: Paragraph) -> dict[str, str]:
    """For each thing that the record labels: right, wrong, or missing from the output."""
    rules = [rule for rule in paragraph_rules(paragraph) if not rule.nested]
    if "polarity" in record:
        return {"polarity": _polarity_outcome(record, paragraph, rules)}
    own = [rule for rule in rules if rule.sentence_index == record["sentence"]]
    if not own:
        modality = actor = "missing"
    else:
        modality = "right" if own[-1].modality == record["modality"] else "wrong"
        text = paragraph.sentences[record["sentence"]].text
        actor = _actor_outcome(own[-1].actor, record["actor"] and text[slice(*record["actor"])])
    named = {"actor_where_named": actor} if record["actor"] else {}
    return {"modality": modality, "actor": actor, **named}


def _actor_outcome(actor: str | None, head: str | None) -> str:
    if actor is None:
        return "missing" if head else "right"
    return "right" if head and actor.endswith(head) else "wrong"


def _polarity_outcome(record: Record, paragraph: Paragraph, rules: Sequence[Rule]) -> str:
    """An item that is only listed below a condition has no polarity of its own: it is missing."""
    text, at = paragraph.sentences[record["sentence"]].text, record["at"]
    found = {
        condition.polarity
        for rule in rules
        if rule.sentence_index <= record["sentence"]
        for condition in rule.conditions
        if _covers(condition.text.partition("\n")[0], text, at)
    }
    if not found:
        return "missing"
    return "right" if found == {record["polarity"]} else "wrong"


def _covers(words: str, text: str, at: int) -> bool:
    # An item's condition runs on through its later sentences and columns.
    return words.startswith(text) or words in text[max(0, at + 1 - len(words)) : at + len(words)]
