"""The paper's six feature sets (its section 2). A string is a category and a float a number."""

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from lawlogic.judgments.judgment import Judgment
from lawlogic.judgments.paper.cues import Token, cue_features
from lawlogic.judgments.paper.entities import KINDS, find_entities

SETS = ("Cue", "Entities", "Them. Words", "Location", "Quotations", "Sent. Length")

# Each feature of each set, with its value for each sentence.
Columns = dict[str, dict[str, list[Any]]]

_TOKEN = re.compile(r"\w+(?=n't)|n't|'s\b|\w+(?:-\w+)*|\S")
_STRAIGHT = str.maketrans("“”‘’", "\"\"''")


def tag(text: str) -> list[Token]:
    words = _TOKEN.findall(text.translate(_STRAIGHT))
    tagged = _tagger().tag_sent(words) if words else []
    return [
        Token(word, lemma, part_of_speech, entity)
        for (word, lemma, part_of_speech), entity in zip(tagged, find_entities(words), strict=True)
    ]


def fixed_features(judgment: Judgment, tokens: Sequence[Sequence[Token]]) -> Columns:
    """Every set but thematic words, which depends on the training judgments."""
    sentences = judgment.sentences
    cues = [cue_features(each) for each in tokens]
    units: dict[str, Sequence[Hashable]] = {
        "document": [0] * len(sentences),
        "speech": [s.judge for s in sentences],
        "paragraph": [s.block for s in sentences],
    }
    location: dict[str, list[float]] = {}
    for unit, keys in units.items():
        before, after = zip(*_positions(keys), strict=True)
        location |= {f"from_{unit}_start": list(before), f"to_{unit}_end": list(after)}
    return {
        "Cue": {name: [each[name] for each in cues] for name in cues[0]},
        "Entities": {
            " ".join(kind): [str(any(t.entity == kind for t in each)) for each in tokens]
            for kind in KINDS
        },
        "Location": location,
        "Quotations": {
            "in_line": [_quoted_share(each) for each in tokens],
            "block": [str(s.kind == "quote") for s in sentences],
        },
        "Sent. Length": {"tokens": [float(len(each)) for each in tokens]},
    }


def terms(tokens: Sequence[Token]) -> list[str]:
    return [token.lemma.lower() for token in tokens if token.word.isalpha()]


def thematic_words(
    sentences: Sequence[Sequence[str]], document_counts: Mapping[str, int], documents: int
) -> list[float]:
    """The average tf*idf weight of each sentence's terms."""
    counts = Counter(term for sentence in sentences for term in sentence)
    weight = {
        term: count * math.log((documents + 1) / (document_counts.get(term, 0) + 1))
        for term, count in counts.items()
    }
    return [sum(weight[term] for term in each) / max(len(each), 1) for each in sentences]


def _positions(keys: Sequence[Hashable]) -> Iterator[tuple[float, float]]:
    """The shares of its unit that come before and after each sentence."""
    for _, group in groupby(keys):
        size = len(list(group))
        yield from ((index / size, (size - 1 - index) / size) for index in range(size))


def _quoted_share(tokens: Sequence[Token]) -> float:
    marks = [index for index, token in enumerate(tokens) if token.word == '"']
    inside = sum(end - start - 1 for start, end in zip(marks[::2], marks[1::2], strict=False))
    return 100 * inside / max(len(tokens), 1)


@cache
def _tagger() -> Any:
    from HanTa import HanoverTagger

    # By its full path: HanTa would otherwise unpickle a file of this name in the current folder.
    return HanoverTagger.HanoverTagger(
        str(Path(HanoverTagger.__file__).with_name("morphmodel_en.pgz"))
    )
