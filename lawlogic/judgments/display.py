"""A summary for people to read: the case and its result, then each sentence under its place."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import shorten

from lawlogic.judgments.judgment import Judgment, Sentence
from lawlogic.judgments.outcome import find_speeches
from lawlogic.judgments.readers.blocks import MONTHS, tidy

_LONGEST_RESTRICTION = 600  # characters


def as_text(judgment: Judgment) -> str:
    dissents = {
        judgment.sentences[speech.start].judge: (
            "dissenting" if speech.declares_dissent else "proposing another result"
        )
        for speech in find_speeches(judgment.sentences)
        if speech.dissents
    }
    passages = ["\n".join(filter(None, _heading(judgment)))]
    for label, sentences in groupby(judgment.summary, lambda s: _label(s, dissents.get(s.judge))):
        passages.append("\n".join([label, *(f"  {tidy(s.text)}" for s in sentences)]))
    if len(passages) == 1:
        passages.append("No sentence of the chosen roles fits the chosen length.")
    if judgment.reporting_restriction:
        wording = shorten(judgment.reporting_restriction, _LONGEST_RESTRICTION)
        passages.insert(0, f"REPORTING RESTRICTION: {wording}")
    return "\n\n".join(passages)


def _heading(judgment: Judgment) -> Iterator[str]:
    yield " ".join(filter(None, (judgment.title, judgment.citation)))
    date = judgment.date
    day = f"{date.day} {MONTHS[date.month - 1]} {date.year}" if date else None
    yield ", ".join(filter(None, (judgment.court, day)))
    if judgment.bench:
        yield f"Before: {', '.join(judgment.bench)}"
    if judgment.outcome is None or judgment.outcome_sentence_index is None:
        yield "Outcome: not found. The sentences below may not give the result."
    else:
        words = (
            "other (neither allowed nor dismissed)"
            if judgment.outcome == "other"
            else judgment.outcome.replace("_", " ")
        )
        paragraph = judgment.sentences[judgment.outcome_sentence_index].paragraph
        yield f"Outcome: {words}" + (f", at para {paragraph}" if paragraph else "")
    if judgment.vote or judgment.dissenting:
        against = judgment.dissenting and f"{', '.join(judgment.dissenting)} dissenting"
        yield "Vote: " + ", ".join(filter(None, (judgment.vote, against or None)))


def _label(sentence: Sentence, dissent: str | None) -> str:
    place = [
        sentence.judge,
        dissent,
        sentence.paragraph and f"para {sentence.paragraph}",
        "quoting" if sentence.kind == "quote" else None,
    ]
    return f"[{sentence.role}] {', '.join(filter(None, place))}".rstrip()
