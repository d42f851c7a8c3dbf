"""The default model applied: a role, a relevance and a rank for each sentence."""

from dataclasses import replace

import numpy as np

from lawlogic.judgments import asides, overlap, ranking, relevance, roles
from lawlogic.judgments.features import Features
from lawlogic.judgments.judgment import ROLES, Judgment, Sentence
from lawlogic.judgments.network import Arrays
from lawlogic.judgments.outcome import decided
from lawlogic.judgments.voice import is_firm
from lawlogic.judgments.words import Floats

_DISPOSAL = ROLES.index("disposal")
_CLOSING = 20  # sentences


def rate(judgment: Judgment, features: Features, arrays: Arrays) -> Judgment:
    role_odds = roles.predict(arrays, features)
    overlaps = overlap.predict(arrays, features)
    # Rounded before ranking, so that no last digit of one machine's arithmetic reorders anything.
    relevances = relevance.predict(arrays, features, role_odds, overlaps).round(4)
    names = [ROLES[index] for index in role_odds.argmax(axis=1)]
    outcome = _outcome(judgment, features, role_odds[:, _DISPOSAL] * relevances)
    if outcome is not None:
        names[outcome] = "disposal"
    dissents = [s.dissents for s in features.speeches for _ in range(s.start, s.end)]
    columns = zip(judgment.sentences, names, relevances.tolist(), dissents, strict=True)
    scored = [
        Sentence(s.text, s.judge, s.paragraph, s.block, s.kind, role, p_yes, in_dissent=dissent)
        for s, role, p_yes, dissent in columns
    ]
    order = ranking.rank(scored, features, overlaps.round(4), outcome)
    ranks = {index: rank for rank, index in enumerate(order, 1)}
    rated = (replace(sentence, rank=ranks.get(index)) for index, sentence in enumerate(scored))
    return decided(replace(judgment, sentences=tuple(rated)), features.speeches)


def _outcome(judgment: Judgment, features: Features, decisive: Floats) -> int | None:
    """The stated result; or, as when a question is answered or referred, the likeliest disposal."""
    speech = features.main_speech
    if speech.verdicts and judgment.sentences[speech.verdicts[-1]].kind == "text":
        return speech.verdicts[-1]
    aside = asides.annexed(judgment.sentences) | asides.formalities(judgment.sentences)
    spoken = (index for index in range(speech.start, speech.end) if index not in aside)
    own = [index for index in spoken if judgment.sentences[index].kind == "text"][-_CLOSING:]
    own = [i for i in own if is_firm(text := judgment.sentences[i].text, 0, len(text))] or own
    return own[int(np.argmax(decisive[own]))] if own else None
