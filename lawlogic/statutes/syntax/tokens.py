"""Sentences as arrays of MeCab tokens, so that features are computed a batch at a time."""

import re
import shlex
import struct
import threading
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import fugashi
import numpy as np
import unidic_lite

from lawlogic.statutes.syntax.lexicon import ERA, KANJI_DIGITS
from lawlogic.statutes.syntax.sentence import ParsedSentence, Phrase


class Kind:
    """The word classes that a statute's structure turns on. Not an enum, which slows NumPy."""

    OTHER = 0
    NOUN = 1
    PREDICATE = 2
    AUXILIARY = 3
    PARTICLE = 4
    CONJUNCTION = 5
    COMMA = 6
    STOP = 7
    OPEN = 8
    CLOSE = 9
    QUOTATION = 10


LETTERS = "-nvxpc,.()q"  # each kind, as `ParsedSentence.kinds` spells it


_KIND_OF_POS = {
    **dict.fromkeys(["名詞", "接頭辞", "接尾辞", "代名詞", "形状詞", "記号"], Kind.NOUN),
    **dict.fromkeys(["動詞", "形容詞"], Kind.PREDICATE),
    "助動詞": Kind.AUXILIARY,
    "助詞": Kind.PARTICLE,
}
_KIND_OF_WORD = {
    **dict.fromkeys(["及び", "及", "並び", "又", "若しくは", "若くは", "かつ"], Kind.CONJUNCTION),
    "、": Kind.COMMA,
    "。": Kind.STOP,
    "・": Kind.NOUN,
}
_HIRAGANA = re.compile("[ぁ-ん]")
_KATAKANA_GRAMMAR = re.compile("[一-龥][ノハヲニ]|[一-龥][スシジ]。?$")  # 館長ハ資料ヲ管理ス
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ"))}
# The dictionary knows あった but not the older あつた, in which it would see a noun.
_LARGE_TSU = re.compile("つ(?<![かつ]つ)(?=て|た(?!め))")
# MeCab drops these from its tokens, or cannot encode them.
_UNTOKENISABLE = re.compile("[\x0b\xd0\ud800-\udfff]")
# Looser than the lexicon's LAW_NUMBER. Stored models have learnt from tokens without these.
LIKE_A_NUMBER = f"{ERA}[^（）。、]{{2,30}}号"
# A parenthesis that states nothing and would cut a head from its own: a law's number, or the
# caption in 第三条（登録）（第九条において準用する場合を含む。）
_ASIDE = re.compile(
    f"（{LIKE_A_NUMBER}）|(?<=[条項号{KANJI_DIGITS[1:-2]}])（[^（）。は「]{{1,60}}）(?=（)"
)
_NAMES_TERM = re.compile("と(?:いう|いい|総?称|略称)")  # 以下「館」という

_local = threading.local()  # A MeCab tagger is not thread-safe.


@dataclass(frozen=True, slots=True)
class Tokens:
    """The tokens of a batch of sentences. A whole quotation is one token; an aside is none."""

    sentences: Sequence[ParsedSentence]
    text: str  # the normalised sentences, each followed by a newline
    sentence_starts: np.ndarray  # offsets into `text`, and its length
    katakana: np.ndarray  # per sentence: written in the pre-war katakana style
    start: np.ndarray
    sentence: np.ndarray
    word: np.ndarray
    last_char: np.ndarray
    pos: np.ndarray  # UniDic's context id: part of speech and inflection
    kind: np.ndarray
    depth: np.ndarray  # how many parentheses hold the token, its own included
    quoted_words: np.ndarray  # the words inside quotations…
    quoted_in: np.ndarray  # …and for each, the token of its quotation
    _matches: dict[re.Pattern[str], np.ndarray] = field(default_factory=dict)

    def inside(self, pattern: re.Pattern[str]) -> np.ndarray:
        """Whether each token starts inside a match. Every layer asks, so answers are kept."""
        if pattern not in self._matches:
            edges = [edge for match in pattern.finditer(self.text) for edge in match.span()]
            self._matches[pattern] = _between(self.start, edges)
        return self._matches[pattern]

    def phrase(self, start: int, end: int) -> Phrase:
        """A stretch of `text` that lies in one sentence."""
        number = int(self.sentence_starts.searchsorted(start, "right")) - 1
        offset = int(self.sentence_starts[number])
        return self.sentences[number].phrase(start - offset, end - offset)


def word_id(surface: str) -> int:
    """A word's number, the same for older and newer spellings (あつて, あって)."""
    return zlib.crc32(surface.replace("っ", "つ").encode())


def tokenise_sentences(sentences: Sequence[ParsedSentence]) -> Tokens:
    """Tokenise sentences, none of them longer than MeCab can take, and give each its `kinds`."""
    texts = [sentence.text for sentence in sentences]
    katakana = [not _HIRAGANA.search(t) and bool(_KATAKANA_GRAMMAR.search(t)) for t in texts]
    # In hiragana, old laws share their particles and cues with the new.
    texts = [
        t.translate(_TO_HIRAGANA) if old else t for t, old in zip(texts, katakana, strict=True)
    ]
    text = _UNTOKENISABLE.sub("　", "\n".join(texts)) + "\n"
    sentence_starts = np.cumsum([0, *(len(t) + 1 for t in texts)])

    offsets = sentence_starts.tolist()
    parentheses, quotations, asides = _bracket_edges(sentences, texts, offsets)
    # Of the quotations, only the words of a term are ever looked at.
    cited = [span for span in _pairs(quotations) if not _NAMES_TERM.match(text, span[1])]
    unread = sorted((start + 1, end - 1) for start, end in [*cited, *_pairs(asides)])
    start, word, last_char, pos, kind = _read_around(text, unread)
    sentence: np.ndarray = np.searchsorted(sentence_starts, np.asarray(start), "right") - 1
    ends_conjunction = np.isin(word[:-1], [word_id("又"), word_id("並び")])  # 又 + は
    kind[1:][ends_conjunction & (kind[1:] == Kind.PARTICLE)] = Kind.CONJUNCTION

    opens, closes = (
        np.searchsorted(start, parentheses[::2]),
        np.searchsorted(start, parentheses[1::2]),
    )
    kind[opens], kind[closes - 1] = Kind.OPEN, Kind.CLOSE
    depth = np.cumsum(kind == Kind.OPEN) - np.cumsum(kind == Kind.CLOSE) + (kind == Kind.CLOSE)
    opens_quotation = np.searchsorted(start, quotations[::2])
    kind[opens_quotation] = Kind.QUOTATION
    quoted = _between(start, quotations) & (kind != Kind.QUOTATION)
    kept = ~quoted & ~_between(start, asides)
    shown = np.append(Kind.OTHER, np.where(quoted, Kind.QUOTATION, kind))  # from offset 0
    letters = np.frombuffer(LETTERS.encode(), dtype=np.uint8)[shown]
    kinds = letters.repeat(np.diff(start, prepend=0, append=len(text))).tobytes().decode()
    for each, offset in zip(sentences, offsets, strict=False):
        each.kinds = kinds[offset : offset + len(each.text)]
    quoted &= kind == Kind.NOUN
    return Tokens(
        sentences,
        text,
        sentence_starts,
        np.array(katakana, dtype=bool),
        start[kept],
        sentence[kept],
        word[kept].astype(np.uint32),
        last_char[kept],
        pos[kept],
        kind[kept].astype(np.int8),
        depth[kept],
        quoted_words=word[quoted],
        quoted_in=(np.cumsum(kept) - 1)[quoted],
    )


def _pairs(edges: list[int]) -> Iterator[tuple[int, int]]:
    return zip(edges[::2], edges[1::2], strict=True)


def _read_around(text: str, unread: list[tuple[int, int]]) -> np.ndarray:
    """As `_run_mecab`, with each token's offset for its length. It skips the sorted spans."""
    edges = [0, *chain.from_iterable(unread), len(text)]
    columns = _run_mecab("".join([text[start:end] for start, end in _pairs(edges)]))
    is_read = np.repeat(np.arange(len(edges) - 1) % 2 == 0, np.diff(edges))
    is_read &= np.frombuffer(text.encode("utf-32-le"), dtype=np.uint32) != ord("\n")
    columns[0] = np.flatnonzero(is_read)[columns[0].cumsum() - columns[0]]
    return columns


def _between(positions: np.ndarray, edges: list[int]) -> np.ndarray:
    """Whether each sorted position lies in one of the spans edges[0:2], edges[2:4]…"""
    runs = np.diff(np.searchsorted(positions, edges), prepend=0, append=len(positions))
    return np.repeat(np.arange(len(runs)) % 2 == 1, runs)


def _bracket_edges(
    sentences: Sequence[ParsedSentence], texts: list[str], offsets: list[int]
) -> tuple[list[int], list[int], list[int]]:
    parentheses: list[int] = []
    quotations: list[int] = []
    asides: list[int] = []
    for sentence, text, offset in zip(sentences, texts, offsets, strict=False):
        for start, end, _, _, is_quotation, in_quotation in sentence.brackets:
            if in_quotation:
                continue
            if is_quotation:
                quotations += offset + start, offset + end
            elif start and _ASIDE.match(text, start):
                asides += offset + start, offset + end
            else:
                parentheses += offset + start, offset + end
    return parentheses, quotations, asides


def _run_mecab(text: str) -> np.ndarray:
    """Five rows, those of `_describe`, with a column for each token."""
    if not hasattr(_local, "tagger"):
        # Printing the context id in place of the dictionary's features halves MeCab's time.
        node, folder = "%m\t%phl\n", Path(unidic_lite.DICDIR)
        options = ["-r", str(folder / "mecabrc"), "-d", str(folder), "-O", "", "-E", ""]
        _local.tagger = fugashi.GenericTagger(shlex.join([*options, "-F", node, "-U", node]))
    text = _LARGE_TSU.sub("っ", text)
    for bracket in "（）「」":
        text = text.replace(bracket, f" {bracket} ")  # MeCab splits at a space, and drops it.
    parsed = "\n".join(map(_local.tagger.parse, filter(None, text.split("\n"))))
    nodes = parsed.split("\n") if parsed else []
    packed = np.frombuffer(b"".join(map(_describe, nodes)), dtype=np.uint32)
    return packed.reshape(-1, 5).T.astype(np.int64, order="C")


@lru_cache(maxsize=50_000)
def _describe(node: str) -> bytes:
    """A token's length, word, last character, part of speech and kind."""
    surface, context = node.rsplit("\t", 1)
    pos, detail = _parts_of_speech()[int(context)].split(",", 2)[:2]
    kind = _KIND_OF_WORD.get(surface) or _KIND_OF_POS.get(pos, Kind.OTHER)
    word = "0" if detail == "数詞" else surface
    return struct.pack("5I", len(surface), word_id(word), ord(word[-1]), int(context), kind)


@cache
def _parts_of_speech() -> list[str]:
    lines = Path(unidic_lite.DICDIR, "left-id.def").read_text(encoding="utf-8").splitlines()
    return [line.split(" ", 1)[1] for line in lines]
