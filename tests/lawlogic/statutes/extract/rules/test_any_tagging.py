"""Whatever a model makes of a paragraph, rules and definitions keep to the law's own words."""

import re
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from lawlogic.statutes.analyse import derive
from lawlogic.statutes.law import PART_TYPES, Law, Paragraph, Sentence, Structure
from lawlogic.statutes.model.parts import nest_parts, structure_kind

WORDS = "館長は、 者 次に掲げる 場合を除き、 ときは、 （ ） 「資料」 とは、 をいう。 以下「資料」という。 を含む。以下同じ。 当該各号に定める額 五万円以下の過料に処する。 について、 ただし、 が 略"
TEXTS = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=7).map("".join)
SENTENCES = st.builds(
    Sentence, TEXTS, st.integers(0, 2), st.sampled_from("一二"), st.integers(0, 2)
)
TYPES = st.sampled_from([*PART_TYPES, "A", "C", "C", "C"])


@st.composite
def paragraphs(draw):
    sentences = (Sentence(draw(TEXTS)), *draw(st.lists(SENTENCES, max_size=4)))
    spans = []
    for index, sentence in enumerate(sentences):
        size = len(sentence.text)
        for start, end in pairwise(
            sorted({0, size, *draw(st.sets(st.integers(0, size), max_size=2))})
        ):
            spans.append((index, start, end, draw(TYPES), 1.0))
            if end - start > 1 and draw(st.booleans()):
                spans.append((index, draw(st.integers(start + 1, end - 1)), end, draw(TYPES), 1.0))
    parts = nest_parts(sentences, spans)
    groups = st.sets(st.integers(0, len(parts) - 1), min_size=1, max_size=4).map(sorted).map(tuple)
    structures = tuple(
        Structure(group, structure_kind(sentences, [parts[index] for index in group]))
        for group in sorted(draw(st.sets(groups, max_size=5)))
    )
    return Paragraph("p", "第一条", sentences, parts=parts, structures=structures)


@settings(max_examples=120)
@given(paragraphs())
def test_rows_are_well_formed(paragraph):
    law = derive(Law((), (paragraph,)))
    assert law.paragraphs[0].failure is None
    text = "".join(sentence.text for sentence in paragraph.sentences)
    rules = law.rules
    assert len({rule.rule_id for rule in rules}) == len(rules)
    for rule in rules:
        assert rule.effect and rule.structure_ids
        assert (rule.sanction is not None) == (rule.modality == "penalty")
        assert all(condition.text for condition in rule.conditions)
        spelt = "".join(
            paragraph.sentences[s.sentence_index].text[s.start_char : s.end_char]
            for s in rule.effect_spans
        )
        assert spelt == re.sub("\n.　|[　〔〕]", "", rule.effect)
        assert (rule.condition_tree is None) == (not rule.conditions)
    for definition in law.definitions:
        assert definition.term and definition.meaning
        assert set(definition.term) <= set(text + "　")
