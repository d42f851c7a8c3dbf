"""A summary for people to read: each sentence under its judge, paragraph and role."""

from itertools import groupby

from lawlogic.judgments.judgment import Judgment, Sentence
from lawlogic.judgments.outcome import find_speeches
from lawlogic.judgments.readers.blocks import tidy


def as_text(judgment: Judgment) -> str:
    dissents = {
        judgment.sentences[speech.start].judge: (
            "dissenting" if speech.declares_dissent else "proposing another result"
        )
        for speech in find_speeches(judgment.sentences)
        if speech.dissents
    }
    passages = [" ".join(filter(None, (judgment.title, judgment.citation)))]
    for label, sentences in groupby(judgment.summary, lambda s: _label(s, dissents.get(s.judge))):
        passages.append("\n".join([label, *(f"  {tidy(s.text)}" for s in sentences)]))
    if len(passages) == 1:
        passages.append("No sentence of the chosen roles fits the chosen length.")
    return "\n\n".join(filter(None, passages))


def _label(sentence: Sentence, dissent: str | None) -> str:
    place = [
        sentence.judge,
        dissent,
        sentence.paragraph and f"para {sentence.paragraph}",
        "quoting" if sentence.kind == "quote" else None,
    ]
    return f"[{sentence.role}] {', '.join(filter(None, place))}".rstrip()
