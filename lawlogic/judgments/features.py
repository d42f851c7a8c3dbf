"""What the default model sees of a sentence: its n-grams, its place and its form."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lawlogic.judgments.judgment import Judgment, Sentence
from lawlogic.judgments.outcome import find_speeches, main_speech
from lawlogic.judgments.result_cues import CuedSpeech, cued_speeches, lead_speech
from lawlogic.judgments.verdicts import Speech
from lawlogic.judgments.words import Floats, Ints, Words, mix, to_words

BUCKETS = 2**18

_CAPITAL = re.compile(r"\b[A-Z]")
_ITEM = re.compile(r"""["“‘' ]*(?:\( ?\w{1,4} ?\)|\w{1,3} ?\)|\d+ ?[.(])""")

_SECTIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"introduction|the (?:issue|question)s?$",
        r"facts|factual|background|history",
        r"below|proceedings|court of appeal|tribunal|judgment of|decision of",
        r"submissions|argument|’s case|grounds",
        r"discussion|analysis|determination|present case|this case",
        r"conclusion|disposal|disposition|summary|result|outcome",
    )
]
# A passage about an earlier case uses the words of facts and outcomes, but not for this one.
_CITES = re.compile(r" v\.? |\[ ?\d{4} ?\]| that case")
_THIS_CASE = re.compile(r"(?:this|these|present|instant) (?:case|appeal)")


@dataclass(frozen=True, slots=True)
class Features:
    """All that can be worked out of a judgment without a model. Rows are sentences."""

    words: Words
    speeches: list[Speech]
    main_speech: Speech
    lead_end: int  # where the main speech ends, by the cues that the model learnt on
    block: Ints
    ngrams: sparse.csr_matrix
    place: Floats  # and form: what any plain text shows
    layout: Floats  # paragraphs and quotations, which only some sources keep


def extract(judgment: Judgment) -> Features:
    sentences = judgment.sentences
    words = to_words(sentence.text for sentence in sentences)
    speeches, cued = find_speeches(sentences), cued_speeches(sentences)
    place = np.hstack([_position(cued), _form(sentences, words), _topics(sentences)])
    block = np.array([sentence.block for sentence in sentences])
    layout = _layout(sentences, block)
    main, lead_end = main_speech(speeches), lead_speech(cued).end
    return Features(words, speeches, main, lead_end, block, _ngrams(words), place, layout)


def _ngrams(words: Words) -> sparse.csr_matrix:
    """Hashed words and word pairs, and the sentence's first one, two and three tokens."""
    shape, sentence = words.shape, words.sentence
    pair = mix(shape[:-1], shape[1:])
    inside = sentence[1:] == sentence[:-1]
    first = np.flatnonzero(np.diff(sentence, prepend=-1))
    rows, keys = [sentence, sentence[1:][inside]], [mix(shape, 0), pair[inside]]
    opening = np.ones(len(first), np.int64)
    for offset in range(3):
        index = np.minimum(first + offset, len(shape) - 1)
        opening = mix(opening, np.where(sentence[index] == sentence[first], shape[index], 0))
        rows.append(sentence[first])
        keys.append(opening)
    return presence(np.concatenate(rows), np.concatenate(keys) % BUCKETS, words.sentences, BUCKETS)


def presence(rows: Ints, columns: Ints, height: int, width: int) -> sparse.csr_matrix:
    """A matrix with a 1 at each (row, column), however often the pair is given."""
    ones = np.ones(len(rows), np.float32)
    matrix = sparse.csr_matrix((ones, (rows, columns)), shape=(height, width))
    matrix.data[:] = 1
    return matrix


def _position(speeches: Sequence[CuedSpeech]) -> Floats:
    total = speeches[-1].end
    longest = max(speech.end - speech.start for speech in speeches)
    outcome = lead_speech(speeches).verdicts[-1:]
    rows = []
    earlier = 0
    for speech in speeches:
        size = speech.end - speech.start
        index = np.arange(size)
        left = size - 1 - index
        columns = [
            index / size,
            np.log1p(index) / 3,
            np.log1p(left) / 3,
            np.exp(-index / 8),
            np.exp(-left / 3),
            (speech.start + index) / total,
            np.log1p(speech.start + index) / 3,
            np.isin(speech.start + index, speech.verdicts),
            np.isin(speech.start + index, outcome),
            np.log(size) / 3,
            np.log(total) / 3,
            size / total,
            size == longest,
            size < 15,
            earlier < 40,  # the first full speech is the one that tells the facts
            speech.dissents,
        ]
        rows.append(np.column_stack(np.broadcast_arrays(*columns)))
        earlier = max(earlier, size)
    return np.vstack(rows)


def _form(sentences: Sequence[Sentence], words: Words) -> Floats:
    length = np.bincount(words.sentence[words.spelling != 0], minlength=words.sentences)
    numbers = (words.spelling != words.shape) & (words.spelling != 0)
    heading = np.array([s.kind == "heading" for s in sentences])
    introduces = np.array([s.text.endswith((":", "-", "—", "–")) for s in sentences])
    index = np.arange(len(sentences))
    since_heading = index - np.maximum.accumulate(np.where(heading, index, 0))
    return np.column_stack(
        [
            np.log1p(length) / 2,
            np.minimum(length, 120) / 40,
            length < 6,
            np.bincount(words.sentence, numbers, words.sentences) / (length + 1) * 4,
            np.array([len(_CAPITAL.findall(s.text)) for s in sentences]) / (length + 1) * 4,
            [_ITEM.match(s.text) is not None for s in sentences],
            heading,
            np.exp(-since_heading / 3),
            introduces,
            shift(introduces, 1),
        ]
    )


def _topics(sentences: Sequence[Sentence]) -> Floats:
    """What the last heading announced, and how lately this case or another was mentioned."""
    sections = np.zeros((len(sentences), len(_SECTIONS)))
    section = [False] * len(_SECTIONS)
    for index, sentence in enumerate(sentences):
        if sentence.kind == "heading":
            section = [pattern.search(sentence.text) is not None for pattern in _SECTIONS]
        sections[index] = section
    place = np.arange(len(sentences))
    columns = []
    for pattern in (_CITES, _THIS_CASE):
        mentions = [pattern.search(sentence.text) is not None for sentence in sentences]
        since = place - np.maximum.accumulate(np.where(mentions, place, -100))
        columns += [since == 0, np.exp(-since / 5)]
    return np.column_stack([sections, *columns])


def _layout(sentences: Sequence[Sentence], block: Ints) -> Floats:
    quoted = np.array([s.kind == "quote" for s in sentences])
    first, last = np.diff(block, prepend=-1) != 0, np.diff(block, append=-1) != 0
    has_paragraphs = np.mean(first & last) < 0.7
    columns = [quoted, shift(quoted, 1), shift(quoted, -1)]
    columns += [first & has_paragraphs, last & has_paragraphs, np.full(len(block), has_paragraphs)]
    return np.column_stack(columns).astype(float)


def shift(values: np.ndarray, by: int) -> np.ndarray:
    """Each row's value `by` rows earlier (later, if negative), or zero past the end."""
    shifted = np.roll(values, by, axis=0)
    shifted[slice(by) if by > 0 else slice(by, None)] = 0
    return shifted
