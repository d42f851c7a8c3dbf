"""What a rewording touched, told by the part of its rule in which each edit lies."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from lawlogic.statutes.collection.changes.editions import Edition, Unit
from lawlogic.statutes.collection.changes.edits import WORDS, Edit, Token
from lawlogic.statutes.collection.duties.deadlines import deadlines
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.findings import Clause, Span
from lawlogic.statutes.syntax.brackets import around, blank
from lawlogic.statutes.syntax.lexicon import NUMERAL
from lawlogic.statutes.syntax.sentence import ParsedSentence

_EXCEPTING = ("exception", "non_application")
_DEFINES = re.compile("(?:[をと]い[うひ]|同じ)。?$")
_SENTENCE = re.compile("[^。]+")
_CITES = re.compile(f"(?:[章節款条項号](?:の{NUMERAL})*|まで)$")
_BUT_FOR = re.compile("除[きい]")
# A topic that names a case, and not who acts
_OF_A_CASE = re.compile("(?:に(?:つい|おい|あ[つっ]|関し|対し)て|[にで]|とき|場合)は?、?$")
# 次に掲げる事業者は: the items say who, though they are tagged as conditions.
_LISTED = re.compile("次(?:の各号)?に掲げる")
_ENDING = re.compile("[ぁ-ん、。]+|努|要|妨")


@dataclass(frozen=True, slots=True)
class _Rule:
    paragraph_id: str
    sentence_index: int
    actor: str | None
    modality: str
    topic_spans: tuple[Span, ...]
    effect_spans: tuple[Span, ...]
    condition_tree: Clause | None


@dataclass(frozen=True, slots=True)
class _Definition:
    paragraph_id: str


class Reading:
    """What each stretch of a paragraph does."""

    def __init__(self, unit: Unit, rules: Sequence[_Rule], whole: str | None) -> None:
        self._whole = whole  # the one aspect of a paragraph that defines or punishes
        self._sentences = [ParsedSentence(*each) for each in enumerate(unit.paragraph.sentences)]
        self._parentheses, self._time_limits = cache(_parentheses), cache(_time_limits)
        self.modalities = {rule.sentence_index: rule.modality for rule in rules}
        self._spans: dict[int, dict[Span, str]] = defaultdict(dict)
        for rule in rules:
            for span, aspect in self._parts(rule):
                self._spans[span.sentence_index].setdefault(span, aspect)

    def aspects(self, tokens: Sequence[Token]) -> set[str]:
        if self._whole:
            return {self._whole} if tokens else set()
        by_sentence = defaultdict(list)
        for token in tokens:
            if token.key not in "、。":
                by_sentence[token.sentence].append(token)
        return {
            aspect
            for at, own in by_sentence.items()
            for aspect in self._of_stretch(self._sentences[at], own)
        }

    def _of_stretch(self, sentence: ParsedSentence, tokens: Sequence[Token]) -> set[str]:
        """A parenthesis that comes or goes with other words is part of them, unless it defines."""
        depths = [around(sentence.brackets, sentence.from_source(t.start)).depth for t in tokens]
        depths = [depth + (t.key in "（「") for t, depth in zip(tokens, depths, strict=True)]
        least, aspects = min(depths), [self._aspect(sentence, token) for token in tokens]
        outer = {aspect for aspect, depth in zip(aspects, depths, strict=True) if depth == least}
        if tokens[0].start or tokens[-1].end < len(sentence.source.text) - 1:
            return outer | {"definition"}.intersection(aspects)
        if sentence.source.depth:
            return outer
        # A sentence that comes or goes whole
        return {"exception"} if outer == {"exception"} else {"effect"} | outer & {"deadline"}

    def _aspect(self, sentence: ParsedSentence, token: Token) -> str:
        at = sentence.from_source(token.start)
        if aspect := self._parentheses(sentence)[at]:
            return aspect
        if sentence.is_proviso:
            return "exception"
        spans = self._spans[sentence.index].items()
        aspect = next((a for s, a in spans if s.start_char < token.end <= s.end_char), "effect")
        is_limit = aspect == "effect" and any(at in each for each in self._time_limits(sentence))
        return "deadline" if is_limit else aspect

    def _parts(self, rule: _Rule) -> Iterator[tuple[Span, str]]:
        lead = self._sentences[rule.sentence_index]
        excepts = rule.modality in _EXCEPTING or lead.is_proviso
        unless = "exception" if _BUT_FOR.search(lead.masked) else "condition"
        parts = list(_conditions(rule.condition_tree, "condition", unless))
        aspect = ""
        for span in rule.topic_spans:
            source = self._sentences[span.sentence_index].source
            is_case = _OF_A_CASE.search(source.text, span.start_char, span.end_char)
            if not aspect or span.sentence_index <= lead.index:  # else an item of the last topic
                aspect = "condition" if is_case else "actor" if rule.actor else "effect"
            if aspect == "actor" and _LISTED.search(source.text, span.start_char, span.end_char):
                parts = [(s, aspect if s.sentence_index > lead.index else a) for s, a in parts]
            parts.append((span, aspect))
        parts += ((span, "effect") for span in rule.effect_spans)
        return ((span, "exception" if excepts else aspect) for span, aspect in parts)


def readings(library: Library, edition: Edition, units: Sequence[Unit]) -> Mapping[Unit, Reading]:
    """A table does what the paragraph that leads it does."""
    names = [name for unit in units for name in (unit.name, unit.provision.parent_id) if name]
    rules = defaultdict(list)
    for rule in library.rows(
        edition.document_id, "rules", _Rule, paragraph_id=names, nested=[False]
    ):
        rules[rule.paragraph_id].append(rule)
    stated = library.rows(
        edition.document_id, "definitions", _Definition, kind=["sentence", "list"]
    )
    defining = {each.paragraph_id for each in stated}

    def whole(unit: Unit) -> str | None:
        lineage = edition.outline.lineage(unit.name)
        modalities = [rule.modality for each in lineage[:2] for rule in rules[each.provision_id]]
        if "penalty" in modalities or any(each.title.endswith("罰則") for each in lineage):
            return "penalty"
        return "definition" if {unit.name, unit.provision.parent_id} & defining else None

    return {unit: Reading(unit, rules[unit.name], whole(unit)) for unit in units}


def reworded_aspects(old: Reading, new: Reading, edits: Iterable[Edit]) -> set[str]:
    before, after = old.modalities, new.modalities
    # Where a sentence has come or gone, only the first is surely the same one.
    compared = before.keys() if before.keys() == after.keys() else before.keys() & after & {0}
    pairs = [{before[at], after[at]} for at in compared]
    new_modality = any(len(pair) > 1 and "exception" not in pair for pair in pairs)
    found = {"modality"} if new_modality else set()
    for edit in edits:
        if edit.kind == WORDS:
            aspects = old.aspects(edit.old) | new.aspects(edit.new)
            if new_modality and all(_ENDING.fullmatch(t.key) for t in [*edit.old, *edit.new]):
                aspects.discard("effect")
            found |= aspects
    return found


def _parentheses(sentence: ParsedSentence) -> list[str | None]:
    """For each character, the aspect that a parenthesis around it gives. An inner one wins."""
    text = sentence.text
    aspects: list[str | None] = [None] * (len(text) + 1)
    for start, end, _, _, _, in_quotation in sentence.brackets:
        inside = "" if in_quotation else blank(text, sentence.brackets, start + 1, end - 1)
        defines = _DEFINES.search(inside)
        # 第五条（第二項を除く。） only cites, and so has the aspect of the words around it.
        cites = _CITES.search(text, max(start - 12, 0), start)
        for each in _SENTENCE.finditer(inside):
            first = start + each.start() + bool(each.start())
            last = end if each.end() >= len(inside) - 1 else start + each.end() + 2
            if each[0].endswith(("除く", "除ク")) and not cites:
                aspects[first:last] = ["exception"] * (last - first)
            elif defines and not each[0].endswith("に限る"):
                aspects[first:last] = ["definition"] * (last - first)
    return aspects


def _time_limits(sentence: ParsedSentence) -> list[range]:
    text = sentence.masked
    return [
        range(*match.span())
        for deadline in deadlines(text)
        for match in re.finditer(re.escape(deadline.text), text)
    ]


def _conditions(clause: Clause | None, aspect: str, unless: str) -> Iterator[tuple[Span, str]]:
    if clause:
        yield from ((span, aspect) for span in clause.spans)
        for child in clause.children:
            yield from _conditions(child, unless if clause.op == "not" else aspect, unless)
