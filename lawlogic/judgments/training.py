"""Fitting the default model. Each of its three parts learns from its own kind of label."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lawlogic.errors import LawlogicError
from lawlogic.judgments import overlap, relevance, roles
from lawlogic.judgments.features import Features, extract
from lawlogic.judgments.labels import Labelled
from lawlogic.judgments.network import Arrays

Progress = Callable[[str], None]

FEWEST = 4  # judgments with one kind of label: the first stage needs some to hold back


@dataclass(frozen=True, slots=True)
class Example:
    labels: Labelled
    features: Features


def examples(labelled: Sequence[Labelled]) -> list[Example]:
    return [Example(each, extract(each.judgment)) for each in labelled]


def fit_overlap(training: Sequence[Example]) -> Arrays:
    """The part that learns from summaries; nothing if there are none."""
    usable = _enough([e for e in training if e.labels.summary], "a summary")
    if not usable:
        return {}
    return overlap.fit([e.features for e in usable], [e.labels.summary or "" for e in usable])


def fit_sentence_labels(training: Sequence[Example], base: Arrays) -> Arrays:
    """`base`, with its roles and its relevance learnt afresh if there are labels for them."""
    arrays = dict(base)
    role_odds = {}
    if with_roles := _enough([e for e in training if e.labels.roles], "roles"):
        fitted, odds = roles.fit(
            [e.features for e in with_roles], [e.labels.roles or () for e in with_roles]
        )
        arrays |= fitted
        role_odds = {id(e): each for e, each in zip(with_roles, odds, strict=True)}
    if judged := _enough([e for e in training if e.labels.relevant], "`relevant`"):
        answers = [e.labels.relevant or () for e in judged]
        if len({answer for each in answers for answer in each}) < 2:
            raise LawlogicError("`relevant` must be true for some sentences and false for others.")
        arrays |= relevance.fit(
            [e.features for e in judged],
            [
                role_odds[id(e)] if e.labels.roles else roles.predict(arrays, e.features)
                for e in judged
            ],
            [overlap.predict(arrays, e.features) for e in judged],
            answers,
        )
    return arrays


def _enough(usable: list[Example], label: str) -> list[Example]:
    if 0 < len(usable) < FEWEST:
        raise LawlogicError(
            f"Training needs at least {FEWEST} judgments with {label}, and has {len(usable)}."
        )
    return usable
