"""The paper's two phases together, trained in memory."""

from collections.abc import Sequence
from dataclasses import replace

from lawlogic.statutes.law import Paragraph, Structure
from lawlogic.statutes.model.parts import nest_parts, structure_kind
from lawlogic.statutes.paper.filter_ranking import FilterRanking
from lawlogic.statutes.paper.grouping import by_heuristic, by_ilp
from lawlogic.statutes.paper.layered_crf import FEATURE_SETS, LayeredCrf
from lawlogic.statutes.paper.pairs import PairClassifier
from lawlogic.statutes.paper.words import words_of

TAGGERS = ("baseline", *FEATURE_SETS)
GROUPINGS = {"heuristic": by_heuristic, "ilp": by_ilp}

Tagger = FilterRanking | LayeredCrf


class PaperModel:
    """The method trained on labelled paragraphs; by default in the paper's best setting.

    It gives no confidence: every part and structure has 1.
    """

    def __init__(
        self, labelled: Sequence[Paragraph], tagger: str = "W+B", grouping: str = "ilp"
    ) -> None:
        if tagger not in TAGGERS or grouping not in GROUPINGS:
            raise ValueError(f"the taggers are {TAGGERS}, and the groupings {tuple(GROUPINGS)}")
        self.tagger = train_tagger(labelled, tagger)
        self.pairs = PairClassifier(labelled)
        self.grouping = grouping

    def analyse(self, paragraphs: Sequence[Paragraph]) -> tuple[Paragraph, ...]:
        return self.group([tag(p, self.tagger) if p.tagged else p for p in paragraphs])

    def group(self, paragraphs: Sequence[Paragraph]) -> tuple[Paragraph, ...]:
        return tuple(group(paragraph, self.pairs, self.grouping) for paragraph in paragraphs)


def train_tagger(labelled: Sequence[Paragraph], name: str) -> Tagger:
    return FilterRanking(labelled) if name == "baseline" else LayeredCrf(labelled, name)


def tag(paragraph: Paragraph, tagger: Tagger) -> Paragraph:
    spans = [
        (index, words[first].start, words[last].end, type_, 1.0)
        for index, words in enumerate(words_of(sentence.text) for sentence in paragraph.sentences)
        for first, last, type_ in tagger.find(words, index == 0)
    ]
    return replace(paragraph, parts=nest_parts(paragraph.sentences, spans), structures=())


def group(paragraph: Paragraph, pairs: PairClassifier, grouping: str) -> Paragraph:
    structures = tuple(
        Structure(clique, structure_kind(paragraph.sentences, [paragraph.parts[i] for i in clique]))
        for clique in GROUPINGS[grouping](pairs.values(paragraph.parts))
    )
    return replace(paragraph, structures=structures)
