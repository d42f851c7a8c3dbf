"""From the statements of one paragraph to its rules, with the items folded in."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lawlogic.statutes.extract.rules.actors import actor_of, agent_named, has_subject
from lawlogic.statutes.extract.rules.conditions import (
    Group,
    antecedent_groups,
    are_alternatives,
    topic_groups,
)
from lawlogic.statutes.extract.rules.effects import (
    VALUE_WORDS,
    VALUED_TOPIC,
    shared_predicate,
    with_value,
)
from lawlogic.statutes.extract.rules.modality import modality_of
from lawlogic.statutes.extract.rules.sanctions import sanction_of
from lawlogic.statutes.extract.rules.statements import Statement, find_statements
from lawlogic.statutes.findings import Condition, Rule
from lawlogic.statutes.law import TOPIC_TYPES, Paragraph, Part
from lawlogic.statutes.syntax.item_texts import GLOSSARY, POINTER, ItemText, items_below, listing
from lawlogic.statutes.syntax.items import find_pointer
from lawlogic.statutes.syntax.wording import COMMAS, NOUN, PROVISO, masked

# These reach back over a clause that runs on: 町長は調査し、館長は報告しなければならない。
_SHARED_MODALITIES = frozenset(["obligation", "permission", "expectation", "effort"])
_COMPLETE_CLAUSE = re.compile("(?:とし|ず|ほか|が|であり|(?<!遅滞)なく)[、，,]?$")
_NOUN_BEFORE = re.compile(f"{NOUN}+$")


@dataclass(slots=True)
class _Draft:
    """A rule before it has its id."""

    statement: Statement
    structures: list[int]
    topics: list[str]
    groups: list[Group]
    effect: str
    modality: str
    text: str
    actor: str | None = None
    item_id: str | None = None


def paragraph_rules(paragraph: Paragraph) -> list[Rule]:
    statements, of_items = find_statements(paragraph)
    last = {s.sentence: s for s in statements if not s.nested}
    drafts: list[_Draft] = []
    for statement in statements:
        if statement.nested:
            drafts.append(_nested_draft(paragraph, statement))
        else:
            draft = _draft(paragraph, statement, last[statement.sentence])
            if drafts and drafts[-1].statement.sentence == statement.sentence:
                draft.actor = _actor_after(drafts[-1], draft)
            drafts += _with_items(paragraph, draft, of_items)
    return [_rule(paragraph, number, draft) for number, draft in enumerate(drafts, 1)]


def _draft(paragraph: Paragraph, statement: Statement, last: Statement) -> _Draft:
    sentence = paragraph.sentences[statement.sentence]
    effect, modality = _effect(statement, last, sentence.text.startswith(PROVISO))
    text = sentence.text if statement.whole_sentence else _joined(statement.parts)
    actor = actor_of(statement.parts, effect, modality)
    item_id = sentence.provision_id if sentence.depth else None
    return _Draft(statement, statement.structures, [], [], effect, modality, text, actor, item_id)


def _actor_after(before: _Draft, draft: _Draft) -> str | None:
    """A later clause has its own subject, or else keeps that of the clause that runs on into it."""
    own = [part for part in draft.statement.parts if part not in before.statement.parts]
    if has_subject(own):
        return actor_of(own, draft.effect, draft.modality) or draft.actor
    runs_on = before.modality == draft.modality and before.statement.effect.endswith("、")
    may_keep = runs_on and draft.modality != "declarative" and "が" not in draft.effect
    return draft.actor or (before.actor if may_keep else None)


def _with_items(paragraph: Paragraph, draft: _Draft, of_items: list[int]) -> list[_Draft]:
    """The statement's rule, or one for each case if its items give case and value."""
    statement = draft.statement
    pointer = _pointer(paragraph, statement) if paragraph.sentences[-1].depth else None
    items = items_below(paragraph.sentences, statement.sentence) if pointer else []
    if not pointer or not items:
        _fill(draft, None, ())
        return [draft]
    by_item = _structures_by_item(paragraph, items, [*statement.structures, *of_items])
    if _defines_terms(paragraph, items):
        pointer = statement.parts[-1]  # a glossary's entries are not its conditions
    elif _gives_cases(statement, pointer, items):
        return list(_case_drafts(paragraph, draft, items, by_item))
    _fill(draft, pointer, items)
    draft.text += listing(items)
    draft.structures = sorted({*statement.structures, *(i for found in by_item for i in found)})
    return [draft]


def _effect(statement: Statement, last: Statement, in_proviso: bool) -> tuple[str, str]:
    effect = statement.effect
    modality = modality_of(effect, in_proviso)
    if statement is last or modality != "declarative":
        return effect, modality
    last_effect = last.effect
    predicate = shared_predicate(effect, last_effect)
    if predicate:
        return f"{effect}〔{predicate}〕", modality_of(effect.rstrip(COMMAS) + predicate)
    shared = modality_of(last_effect)
    if shared in _SHARED_MODALITIES and not _COMPLETE_CLAUSE.search(effect[-4:]):
        return effect, shared
    return effect, modality


def _pointer(paragraph: Paragraph, statement: Statement) -> Part | None:
    """The part that points to the items: best outside parentheses, and of the items' own type."""
    pointing = [part for part in statement.parts if POINTER.search(part.text)]
    if len(pointing) == 1:
        return pointing[0]
    last_parts = (paragraph.parts[paragraph.structures[i].parts[-1]] for i in statement.structures)
    item = next((part for part in last_parts if part.sentence != statement.sentence), None)
    if item and not pointing:
        if POINTER.search(paragraph.sentences[statement.sentence].text):
            return None  # they are another statement's
        hinting = [part for part in statement.parts if find_pointer(part.text) is not None]
        return hinting[0] if hinting else statement.parts[-1]
    are_effects = item is not None and item.type == "C"
    return min(
        pointing,
        key=lambda part: (not POINTER.search(masked(part.text)), (part.type == "C") != are_effects),
        default=None,
    )


def _fill(draft: _Draft, pointer: Part | None, items: Sequence[ItemText]) -> None:
    """Add the statement's topics and conditions, and put the items where the pointer is."""
    same_as = draft.modality == "same_as"
    for part in draft.statement.parts:
        own_items = items if part is pointer else ()
        if part.type == "A":
            draft.groups += antecedent_groups(part.text, own_items, same_as)
        elif part.type in TOPIC_TYPES:
            topic = part.text.rstrip(COMMAS)
            groups = topic_groups(topic, own_items) if own_items else []
            draft.topics.append(topic + listing(own_items) if groups is None else topic)
            draft.groups += groups or ()
        elif own_items:
            draft.effect += listing(own_items)


def _defines_terms(paragraph: Paragraph, items: list[ItemText]) -> bool:
    return any(item.has_columns for item in items) and (
        GLOSSARY.search(paragraph.sentences[0].text) is not None
        or any(part.type == "EL" and part.layer == 1 for part in paragraph.parts)
    )


def _gives_cases(statement: Statement, pointer: Part, items: list[ItemText]) -> bool:
    """Whether each item is a case with its own effect, rather than one more condition."""
    if not any(item.has_columns for item in items) or not POINTER.search(masked(pointer.text)):
        return False
    if pointer.type == "C":
        return True
    return are_alternatives(pointer.text) and not any(
        part.type != "C" and "当該各号" in part.text and not VALUED_TOPIC.search(part.text)
        for part in statement.parts
    )


def _case_drafts(
    paragraph: Paragraph,
    lead: _Draft,
    items: list[ItemText],
    by_item: list[list[int]],
) -> Iterator[_Draft]:
    _fill(lead, None, ())
    stand_in = _stand_in(paragraph, lead)
    of_an_item = {index for found in by_item for index in found}
    shared = [index for index in lead.structures if index not in of_an_item]
    for item, structures in zip(items, by_item, strict=True):
        case, value = item.case_and_value()
        draft = replace(
            lead,
            structures=sorted({*shared, *structures}),
            groups=[*lead.groups, ("if", [case])],
            text=lead.text + listing([item]),
            item_id=item.own[0].provision_id,
        )
        if value:
            _give_value(draft, stand_in, value)
        yield draft


def _give_value(draft: _Draft, stand_in: str | None, value: str) -> None:
    for at, topic in enumerate(draft.topics):
        if "当該各号" not in draft.effect and (words := VALUED_TOPIC.search(topic)):
            draft.topics = [*draft.topics]
            draft.topics[at] = with_value(topic, words[0], value)
            if draft.actor and draft.actor.endswith(words[0]):
                draft.actor = agent_named(value) or draft.actor
            return
    draft.effect = with_value(draft.effect, stand_in, value)
    if draft.modality == "declarative" and value.endswith("。"):
        draft.modality = modality_of(value)


def _stand_in(paragraph: Paragraph, lead: _Draft) -> str | None:
    """The words of the effect that stand for each item's value."""
    for part in paragraph.parts:
        if part.type == "Ob" and part.sentence == lead.statement.sentence and "号" in part.text:
            return part.text
    found = VALUE_WORDS.findall(masked(lead.effect))
    return found[-1] if found else None


def _structures_by_item(
    paragraph: Paragraph, items: list[ItemText], structures: list[int]
) -> list[list[int]]:
    starts = [item.start for item in items]
    by_item: list[list[int]] = [[] for _ in items]
    for index in structures:
        sentence = paragraph.parts[paragraph.structures[index].parts[-1]].sentence
        at = bisect_right(starts, sentence) - 1
        if at >= 0 and sentence < items[at].stop:
            by_item[at].append(index)
    return by_item


def _nested_draft(paragraph: Paragraph, statement: Statement) -> _Draft:
    """A rule in a parenthesis. Its topic is the noun that the parenthesis follows."""
    sentence = paragraph.sentences[statement.sentence]
    effect = statement.effect
    stated = [part for part in statement.parts if part.type != "Ob"]
    draft = _Draft(
        statement, statement.structures, [], [], effect, modality_of(effect), _joined(stated)
    )
    _fill(draft, None, ())
    heads = [part.text for part in statement.parts if part.type == "Ob"]
    if not heads and not draft.topics:
        opening = sentence.text.rfind("（", 0, stated[0].start)
        heads = _NOUN_BEFORE.findall(sentence.text[max(0, opening - 30) : max(0, opening)])
    draft.topics[:0] = heads
    draft.item_id = sentence.provision_id if sentence.depth else None
    return draft


def _joined(parts: Sequence[Part]) -> str:
    return "".join([part.text for part in parts])


def _rule(paragraph: Paragraph, number: int, draft: _Draft) -> Rule:
    conditions = [
        Condition(text, polarity, group)
        for group, (polarity, texts) in enumerate(draft.groups, 1)
        for text in texts
    ]
    return Rule(
        paragraph.paragraph_id,
        f"{paragraph.paragraph_id}#r{number}",
        draft.statement.sentence,
        tuple([paragraph.structure_id(index) for index in draft.structures]),
        paragraph.citation,
        draft.actor,
        tuple(draft.topics),
        tuple(conditions),
        draft.effect,
        draft.modality,
        sanction_of(draft.effect) if draft.modality == "penalty" else None,
        draft.text,
        min([paragraph.structures[index].confidence for index in draft.structures]),
        draft.item_id,
        draft.statement.nested,
    )
