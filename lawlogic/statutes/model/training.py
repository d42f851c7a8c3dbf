"""Fitting the statute model to labelled paragraphs. The same labels give the same model."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from lawlogic.errors import LawlogicError
from lawlogic.statutes.law import Paragraph
from lawlogic.statutes.model.folder import FORMAT_VERSION, Model
from lawlogic.statutes.model.grouping.classifier import train_classifier
from lawlogic.statutes.model.tagging import inner, outer
from lawlogic.statutes.model.tagging.crf import Chunk, ioe_labels, train_crf
from lawlogic.statutes.model.tagging.layers import find_parts
from lawlogic.statutes.model.tagging.paragraphs import tokenise, within_limits
from lawlogic.statutes.model.tagging.reranking import train_reranker
from lawlogic.statutes.model.tagging.segments import Segments
from lawlogic.statutes.syntax.paragraph import ParsedParagraph, parse_paragraph
from lawlogic.statutes.syntax.tokens import Tokens

CRF_SETTINGS = {"c1": 0.1, "c2": 0.08, "max_iterations": 200, "feature.possible_transitions": True}
METHOD = (
    "Two IOE CRFs over segments (crfsuite, L-BFGS), one for the top layer and one for all inner "
    "layers; a maximum-entropy reranker of starts and of topics' types; a maximum-entropy pair "
    "classifier; an ILP; maximal cliques."
)

Examples = list[tuple[Segments, list[Chunk]]]


def train(
    paragraphs: Sequence[Paragraph], progress: Callable[[str], None] = lambda _: None
) -> Model:
    if not any(paragraph.parts for paragraph in paragraphs):
        raise LawlogicError("there is no labelled part to train on")
    parsed = [within_limits(parse_paragraph(paragraph)) for paragraph in paragraphs]
    progress(f"Tokenising {len(paragraphs):,} paragraphs")
    outer_examples, inner_examples = crf_examples(parsed)
    progress("Fitting the CRF of the top layer")
    outer_crf = train_crf(_labelled(outer_examples), outer.TEMPLATES, CRF_SETTINGS)
    progress("Fitting the CRF of the inner layers")
    inner_crf = train_crf(_labelled(inner_examples), inner.TEMPLATES, CRF_SETTINGS)
    progress("Fitting the reranker")
    reranker = train_reranker(outer_examples + inner_examples)
    progress("Fitting the pair classifier")
    card = {
        "format_version": FORMAT_VERSION,
        "kind": "statutes",
        "training": {
            "paragraphs": len(paragraphs),
            "parts": sum(len(paragraph.parts) for paragraph in paragraphs),
        },
        "method": METHOD,
        "scores": {},
    }
    return Model(outer_crf, inner_crf, train_classifier(parsed), card, reranker)


def crf_examples(paragraphs: Sequence[ParsedParagraph]) -> tuple[Examples, Examples]:
    """The labelled segments of the top layer, and of the inner layers."""
    outer_examples: Examples = []
    inner_examples: Examples = []
    for batch, tokens in tokenise(paragraphs):
        find_parts(
            batch,
            tokens,
            _Teacher(batch, tokens, outer_examples, top=True),
            _Teacher(batch, tokens, inner_examples, top=False),
        )
    return outer_examples, inner_examples


def _labelled(examples: Examples) -> list[tuple[Segments, list[str]]]:
    return [(segments, ioe_labels(segments.runs, chunks)) for segments, chunks in examples]


class _Teacher:
    """Answers for a layer as a perfect CRF would, and keeps its answers as examples."""

    def __init__(
        self, paragraphs: Sequence[ParsedParagraph], tokens: Tokens, examples: Examples, top: bool
    ) -> None:
        self.examples = examples
        self.top = top
        self.unused: dict[int, list[tuple[int, str]]] = defaultdict(list)  # by start, longest first
        base = 0
        for paragraph in paragraphs:
            for part in paragraph.parts:
                if (part.layer == 1) == top:
                    offset = int(tokens.sentence_starts[base + part.sentence])
                    self.unused[offset + part.start].append((offset + part.end, part.type))
            base += len(paragraph.sentences)

    def __call__(self, segments: Segments) -> list[Chunk]:
        ending_at = {end: at for at, end in enumerate(segments.end.tolist())}
        found: list[Chunk] = []
        for first, start in enumerate(segments.start.tolist()):
            if found and first <= found[-1][1]:
                continue
            for end, type_ in self.unused.get(start, ()):
                if first <= ending_at.get(end, -1) <= segments.runs.last[first]:
                    enclosed = type_ == "ER" and not self.top and segments.columns["enters"][first]
                    label = inner.ENCLOSED_MEANING if enclosed else type_
                    found.append((first, ending_at[end], label, 1.0))
                    self.unused[start].remove((end, type_))
                    break
        self.examples.append((segments, found))
        return found
