"""The default model applied: a role, a relevance and a rank for each sentence."""

from dataclasses import replace

import numpy as np

from lawlogic.judgments import overlap, ranking, relevance, roles
from lawlogic.judgments.features import Features
from lawlogic.judgments.judgment import ROLES, Judgment, Sentence
from lawlogic.judgments.network import Arrays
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
    scored = [
        Sentence(s.text, s.judge, s.paragraph, s.block, s.kind, role, p_yes)
        for s, role, p_yes in zip(judgment.sentences, names, relevances.tolist(), strict=True)
    ]
    order = ranking.rank(scored, features, overlaps.round(4), outcome)
    ranks = {index: rank for rank, index in enumerate(order, 1)}
    rated = (replace(sentence, rank=ranks.get(index)) for index, sentence in enumerate(scored))
    return replace(judgment, sentences=tuple(rated))


def _outcome(judgment: Judgment, features: Features, decisive: Floats) -> int | None:
    """The stated result; or, as when a question is answered or referred, the likeliest disposal."""
    speech = features.main_speech
    if speech.verdicts and judgment.sentences[speech.verdicts[-1]].kind == "text":
        return speech.verdicts[-1]
    closing = range(max(speech.start, speech.end - _CLOSING), speech.end)
    own = [index for index in closing if judgment.sentences[index].kind == "text"]
    return own[int(np.argmax(decisive[own]))] if own else None
