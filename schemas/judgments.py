"""The tables of `lawlogic summarise`, and their rows."""

from typing import Any

import pyarrow as pa

from lawlogic.judgments.judgment import OUTCOMES, ROLES, Judgment, Sentence
from schemas.columns import (
    DOCUMENT_ID,
    FLAG,
    INTEGER,
    NUMBER,
    SOURCE,
    TEXT,
    TEXTS,
    batch,
    column,
    table,
)

JUDGMENTS = table(
    "One row per judgment.",
    DOCUMENT_ID,
    SOURCE,
    column("sha256", TEXT, "The hash of the input's bytes."),
    column("citation", TEXT, "The neutral citation, where the input gives one."),
    column("title", TEXT, "The name of the case, where the input gives one."),
    column("judges", TEXTS, "The authors of the speeches, in order."),
    column("summary", TEXT, "The selected sentences, verbatim, one a line."),
    column("court", TEXT, "The court or tribunal, by the citation or else by the header."),
    column("date", pa.date32(), "The day on which judgment was given."),
    column("outcome", TEXT, f"Of the appeal or claim: {', '.join(OUTCOMES)}. Null when unsure."),
    column("outcome_sentence_index", INTEGER, "The sentence that states it; null with `outcome`."),
    column("bench", TEXTS, "All who sat, where the input names them."),
    column("dissenting", TEXTS, "Each judge who dissents, wholly or in part, or joins a dissent."),
    column(
        "vote", TEXT, "unanimous, a count such as 2-1, or majority. Null if one sat, or unsure."
    ),
    column("reporting_restriction", TEXT, "A restriction or anonymity order, in its own words."),
)
# These columns are the judgment's fields of the same names.
_PARTICULARS = [n for n in JUDGMENTS.names[3:] if n not in ("judges", "summary")]

SENTENCES = table(
    "One row per sentence of a judgment's speeches.",
    DOCUMENT_ID,
    column("sentence_index", INTEGER, "Counts from 0 through the whole judgment."),
    column("judge", TEXT, "Whose speech it is in; null where the input does not say."),
    column("paragraph", TEXT, "The printed paragraph number; null where there is none."),
    column("block", INTEGER, "The sentences of one unbroken run of text share this number."),
    column("kind", TEXT, "text, quote or heading."),
    column("text", TEXT, "The source's wording, on one line."),
    column("role", TEXT, f"The rhetorical role: {', '.join(ROLES)}."),
    column("relevance", NUMBER, "p(yes): that a law reporter's summary would use the sentence."),
    column("rank", INTEGER, "Its turn to enter a summary. Null for a heading or a formality."),
    column("selected", FLAG, "Whether it is in the summary."),
    column("in_dissent", FLAG, "Whether it is in a dissenting speech."),
)

CITATIONS = table(
    "One row each time that a sentence cites a case or an enactment.",
    DOCUMENT_ID,
    column("sentence_index", INTEGER, "The citing sentence."),
    column("start_char", INTEGER, "Where the citation starts in the sentence's `text`."),
    column("end_char", INTEGER, "Where it ends, exclusive."),
    column("text", TEXT, "The citation as written."),
    column("kind", TEXT, "case or enactment."),
    column("normalised", TEXT, "One spelling to group by: [2031] 1 WLR 12, Kites Act 2060."),
)

TABLES = {"judgments": JUDGMENTS, "judgment_sentences": SENTENCES, "judgment_citations": CITATIONS}


def judgment_rows(
    judgment: Judgment, document_id: str, source: str, sha256: str
) -> dict[str, pa.RecordBatch]:
    sentences = judgment.sentences
    attributes = {name: [getattr(s, name) for s in sentences] for name in SENTENCES.names[2:]}
    return {
        "judgments": batch(
            JUDGMENTS,
            document_id=[document_id],
            source=[source],
            sha256=[sha256],
            judges=[judgment.judges],
            summary=["\n".join(sentence.text for sentence in judgment.summary)],
            **{name: [getattr(judgment, name)] for name in _PARTICULARS},
        ),
        "judgment_sentences": batch(
            SENTENCES,
            document_id=[document_id] * len(sentences),
            sentence_index=range(len(sentences)),
            **attributes,
        ),
        "judgment_citations": batch(
            CITATIONS,
            document_id=[document_id] * len(judgment.citations),
            **{n: [getattr(c, n) for c in judgment.citations] for n in CITATIONS.names[1:]},
        ),
    }


def load_judgment(row: dict[str, Any], sentences: list[dict[str, Any]], order: str) -> Judgment:
    """The inverse of `judgment_rows`, but for citations. Older folders lack some columns."""
    found = tuple(Sentence(**_fields(each, SENTENCES.names[2:])) for each in sentences)
    return Judgment(found, order=order, **_fields(row, _PARTICULARS))


def _fields(row: dict[str, Any], names: list[str]) -> dict[str, Any]:
    values = {name: row[name] for name in names if row.get(name) is not None}
    return {name: tuple(v) if isinstance(v, list) else v for name, v in values.items()}
