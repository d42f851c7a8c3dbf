"""From the statements of one paragraph to its rules, with the items folded in."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lawlogic.statutes.extract.rules import conditions, effects
from lawlogic.statutes.extract.rules.actors import actor_of, agent_named, has_subject
from lawlogic.statutes.extract.rules.modality import modality_of
from lawlogic.statutes.extract.rules.parsed import ParsedRule
from lawlogic.statutes.extract.rules.statements import Statement, find_statements
from lawlogic.statutes.findings import DUTIES
from lawlogic.statutes.law import TOPIC_TYPES
from lawlogic.statutes.syntax.brackets import around
from lawlogic.statutes.syntax.items import GLOSSARY, POINTER, Item, listing
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import Phrase, Words, bare_of, text_of

# These reach back over a clause that runs on: 町長は調査し、館長は報告しなければならない。
_SHARED_MODALITIES = frozenset(["obligation", "permission", "expectation", "effort"])
_OR = re.compile("又は|若しくは")  # with which a prohibition does too
_COMPLETE_CLAUSE = re.compile("(?:とし|ず|ほか|が|であり|(?<!遅滞)なく)、?$")
# What a document must say is part of the duty, and no case in which it applies.
_CONTENTS = re.compile("[次左](?:の各号)?[にの](?:掲げる)?事項(?:について|を)")


def find_rules(paragraph: ParsedParagraph) -> list[ParsedRule]:
    if not paragraph.structures:
        return []
    statements, of_items = find_statements(paragraph)
    last = {s.sentence: s for s in statements if not s.nested}
    rules: list[ParsedRule] = []
    for statement in statements:
        if statement.nested:
            rules.append(_nested_rule(paragraph, statement))
            continue
        rule = _rule(paragraph, statement, last[statement.sentence])
        if rules and rules[-1].sentence is rule.sentence:
            rule.actor = _actor_after(rules[-1], rule)
        rules += _with_items(rule, of_items)
    for number, rule in enumerate(rules, 1):
        rule.rule_id = f"{rule.paragraph_id}#r{number}"
    return rules


def _rule(paragraph: ParsedParagraph, statement: Statement, last: Statement) -> ParsedRule:
    sentence = statement.parts[0].sentence
    effect: Words = [*statement.effect]
    bare = bare_of(effect)
    modality = modality_of(bare, sentence.is_proviso)
    if statement is not last and modality == "declarative":
        if predicate := effects.shared_predicate(statement.effect, last.effect):
            effect += "〔", *predicate, "〕"
            modality = modality_of(bare.rstrip("、　") + bare_of(predicate))
        elif not _COMPLETE_CLAUSE.search(text_of(effect)[-4:]):
            shared = modality_of(bare_of(last.effect))
            end = statement.effect[-1].end
            is_either = _OR.search(sentence.text, max(end - 5, 0), end + 4)
            if shared in _SHARED_MODALITIES or (shared == "prohibition" and is_either):
                modality = shared
    if modality in DUTIES and statement is not last and effect[-1] != "〕":
        effect = effects.finished(statement.effect, last.effect)
    wording: Words = [sentence.phrase()] if statement.whole_sentence else [*statement.parts]
    actor = actor_of(statement.parts, effect, modality)
    return ParsedRule(paragraph, statement, statement.structures, effect, modality, wording, actor)


def _nested_rule(paragraph: ParsedParagraph, statement: Statement) -> ParsedRule:
    """A rule in a parenthesis. Its topic is the noun that the parenthesis follows."""
    effect, stated = statement.effect, [part for part in statement.parts if part.type != "Ob"]
    modality = modality_of(bare_of(effect))
    rule = ParsedRule(paragraph, statement, statement.structures, [*effect], modality, [*stated])
    _fill(rule, None, ())
    heads = [part for part in statement.parts if part.type == "Ob"]
    if not heads and not rule.topics:
        opening = max(0, around(rule.sentence.brackets, stated[0].start).start)
        heads = [rule.sentence.phrase(max(0, opening - 30), opening).last_noun()]
    rule.topics[:0] = [[head] for head in heads if head.text]
    return rule


def _actor_after(before: ParsedRule, rule: ParsedRule) -> str | None:
    """A later clause has its own subject, or else keeps that of the clause that runs on into it."""
    own = [part for part in rule.statement.parts if part not in before.statement.parts]
    if has_subject(own):
        return actor_of(own, rule.effect, rule.modality) or rule.actor
    runs_on = before.modality == rule.modality and before.statement.effect[-1].text.endswith("、")
    may_keep = runs_on and rule.modality != "declarative" and "が" not in text_of(rule.effect)
    return rule.actor or (before.actor if may_keep else None)


def _with_items(rule: ParsedRule, of_items: list[int]) -> list[ParsedRule]:
    """The statement's rule, or one for each case if its items give case and value."""
    paragraph, statement = rule.paragraph, rule.statement
    items = paragraph.items_below(rule.sentence) if paragraph.root.items else []
    pointer = _pointer(paragraph, statement) if items else None
    if pointer and rule.modality == "same_as" and _CONTENTS.search(pointer.text):
        pointer = pointer if rule.sentence is items[0].lead is paragraph.sentences[0] else None
    if not pointer:
        _fill(rule, None, ())
        return [rule]
    by_item = _structures_by_item(paragraph, items, [*statement.structures, *of_items])
    if _defines_terms(paragraph, items):
        pointer = statement.parts[-1]  # a glossary's entries are not its conditions
    elif _gives_cases(statement, pointer, items):
        return list(_cases(rule, items, by_item))
    _fill(rule, pointer, items)
    rule.wording += listing(items)
    rule.structures = sorted({*statement.structures, *(i for found in by_item for i in found)})
    return [rule]


def _pointer(paragraph: ParsedParagraph, statement: Statement) -> Phrase | None:
    """The part that points to the items: best outside parentheses, and of the items' own type."""
    pointing = [part for part in statement.parts if paragraph.points_to_items(part)]
    if len(pointing) == 1:
        return pointing[0]
    last_parts = (paragraph.parts[paragraph.structures[i].parts[-1]] for i in statement.structures)
    item = next((part for part in last_parts if part.sentence != statement.sentence), None)
    if not pointing:  # Grouping decides, unless the items are plainly another statement's.
        is_free = item and not POINTER.search(statement.parts[0].sentence.text)
        return statement.parts[-1] if is_free else None
    are_effects = item is not None and item.type == "C"
    return min(
        pointing, key=lambda p: (not POINTER.search(p.masked), (p.type == "C") != are_effects)
    )


def _fill(rule: ParsedRule, pointer: Phrase | None, items: Sequence[Item]) -> None:
    """Add the statement's topics and conditions, and put the items where the pointer is."""
    for part in rule.statement.parts:
        own_items = items if part is pointer else ()
        if part.type == "A":
            rule.conditions += conditions.of_antecedent(part, own_items, rule.modality == "same_as")
        elif part.type in TOPIC_TYPES:
            topic = part.without()
            are_cases = own_items and not (rule.modality in DUTIES and _CONTENTS.search(topic.text))
            node = conditions.of_items(topic, own_items) if are_cases else None
            rule.topics.append([topic] if node else [topic, *listing(own_items)])
            rule.conditions += [node] if node else []
        else:
            rule.effect += listing(own_items)
    for part in rule.statement.parts if rule.modality in DUTIES else ():
        rule.conditions += conditions.left_out_of(part)


def _defines_terms(paragraph: ParsedParagraph, items: list[Item]) -> bool:
    return any(item.has_value for item in items) and (
        GLOSSARY.search(paragraph.sentences[0].text) is not None
        or any(part.type == "EL" and part.layer == 1 for part in paragraph.parts)
    )


def _gives_cases(statement: Statement, pointer: Phrase, items: list[Item]) -> bool:
    """Whether each item is a case with its own effect, rather than one more condition."""
    if not any(item.has_value for item in items) or not POINTER.search(pointer.masked):
        return False
    if pointer.type == "C":
        return True
    return conditions.are_alternatives(pointer) and not any(
        part.type != "C" and "当該各号" in part.text and not effects.valued_topic(part)
        for part in statement.parts
    )


def _cases(lead: ParsedRule, items: list[Item], by_item: list[list[int]]) -> Iterator[ParsedRule]:
    _fill(lead, None, ())
    stand_in = effects.stand_in(lead.paragraph, lead.statement.effect)
    of_an_item = {index for found in by_item for index in found}
    shared = [index for index in lead.structures if index not in of_an_item]
    for item, structures in zip(items, by_item, strict=True):
        case, value = item.case_and_value()
        rule = replace(
            lead,
            # Grouping may have joined the lead to other items only.
            structures=sorted({*shared, *structures}) or lead.structures,
            conditions=[*lead.conditions, conditions.Node("holds", case)],
            wording=lead.wording + listing([item]),
            case=item,
        )
        if value:
            _give_value(rule, stand_in, value)
        yield rule


def _give_value(rule: ParsedRule, stand_in: Phrase | None, value: Words) -> None:
    for at, topic in enumerate(() if "当該各号" in text_of(rule.effect) else rule.topics):
        if isinstance(topic[0], Phrase) and (words := effects.valued_topic(topic[0])):
            rule.topics = [*rule.topics]
            rule.topics[at] = effects.with_value(topic, words, value)
            if rule.actor and rule.actor.endswith(words.text):
                rule.actor = agent_named(bare_of(value)) or rule.actor
            return
    rule.effect = effects.with_value(rule.effect, stand_in, value)
    if rule.modality == "declarative" and text_of(value[-1:]).endswith("。"):
        rule.modality = modality_of(bare_of(value))


def _structures_by_item(
    paragraph: ParsedParagraph, items: list[Item], structures: list[int]
) -> list[list[int]]:
    starts = [item.start for item in items]
    by_item: list[list[int]] = [[] for _ in items]
    for index in structures:
        sentence = paragraph.parts[paragraph.structures[index].parts[-1]].sentence
        at = bisect_right(starts, sentence) - 1
        if at >= 0 and sentence < items[at].stop:
            by_item[at].append(index)
    return by_item
