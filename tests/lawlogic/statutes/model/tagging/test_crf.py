from itertools import product

import numpy as np
import pycrfsuite
import pytest

from lawlogic.statutes.model.tagging.crf import (
    Crf,
    Lattice,
    Posterior,
    crfsuite_attributes,
    ioe_labels,
    read_crfsuite,
)
from lawlogic.statutes.model.tagging.runs import Runs
from lawlogic.statutes.model.tagging.segments import Segments, templates

TEMPLATES = templates(word="word@1, word@-1 rare", rare="word")


def random_segments(random, sequences, longest):
    ids = np.repeat(np.arange(sequences), random.integers(1, longest + 1, sequences))
    columns = {"word": random.integers(1, 9, len(ids)), "rare": random.integers(0, 2, len(ids))}
    return Segments(None, Runs(ids), np.arange(len(ids)), np.arange(len(ids)) + 1, columns)


def sequences(segments):
    runs = segments.runs
    return [slice(start, start + n) for start, n in zip(runs.starts, runs.lengths, strict=True)]


def test_batched_decoding_equals_crfsuites_own_tagger(tmp_path):
    random = np.random.default_rng(0)
    training, unseen = random_segments(random, 200, 8), random_segments(random, 100, 12)
    noisy = (training.columns["word"] + random.integers(0, 2, len(training.start))) % 3
    labels = np.array(["O", "I-A", "E-A"])[noisy].tolist()
    trainer = pycrfsuite.Trainer(verbose=False)
    attributes = crfsuite_attributes(training, TEMPLATES)
    for each in sequences(training):
        trainer.append(attributes[each], labels[each])
    trainer.train(str(tmp_path / "crf"))

    crf = read_crfsuite(tmp_path / "crf", TEMPLATES)
    lattice = Lattice(crf.scores(unseen), crf.transitions, unseen.runs)
    path = lattice.viterbi()
    _, marginals = lattice.forward_backward()

    tagger = pycrfsuite.Tagger()
    tagger.open(str(tmp_path / "crf"))
    attributes = crfsuite_attributes(unseen, TEMPLATES)
    for each in sequences(unseen):
        expected = tagger.tag(attributes[each])
        assert [crf.labels[label] for label in path[each]] == expected
        theirs = [
            [tagger.marginal(label, at) for label in crf.labels] for at in range(len(expected))
        ]
        assert marginals[each] == pytest.approx(np.array(theirs), abs=1e-4)


def chunkings(start, end):
    """Every way to mark parts of type A and ER in the segments from start to end."""
    if start == end:
        yield ()
        return
    yield from chunkings(start + 1, end)
    for last, type_ in product(range(start, end), ["A", "ER"]):
        for rest in chunkings(last + 1, end):
            yield ((start, last, type_, 1.0), *rest)


@pytest.mark.parametrize("seed", range(15))
def test_parts_and_their_probabilities_equal_brute_force(seed):
    random = np.random.default_rng(seed)
    segments = random_segments(random, 3, 5)
    labels = ("O", "O-ER", "I-A", "E-A", "I-ER", "E-ER")
    keys = np.unique(np.concatenate([keys.ravel() for _, keys in segments.features(TEMPLATES)]))
    crf = Crf(
        TEMPLATES, labels, keys, random.normal(size=(len(keys), 6)), random.normal(size=(6, 6))
    )
    scores = crf.scores(segments)

    expected, posterior = [], Posterior(crf, scores.copy(), segments.runs)
    for each in sequences(segments):
        weights = {}
        for chunks in chunkings(each.start, each.stop):
            path = [labels.index(label) for label in ioe_labels(segments.runs, chunks)[each]]
            total = (
                scores[each][range(len(path)), path].sum()
                + crf.transitions[path[:-1], path[1:]].sum()
            )
            weights[chunks] = np.exp(total)
        for chunk in max(weights, key=weights.get):
            share = sum(weight for chunks, weight in weights.items() if chunk in chunks)
            expected.append((*chunk[:3], pytest.approx(share / sum(weights.values()))))
        # Any other part has its probability too, and the best path that holds it.
        last, reach = each.stop - 1, each.stop - 1 - each.start
        for size, chance in enumerate(posterior.starts(last, "A", reach)):
            part = (last - size, last, "A", 1.0)
            holding = {chunks: weight for chunks, weight in weights.items() if part in chunks}
            assert chance == pytest.approx(sum(holding.values()) / sum(weights.values()))
            best = max(holding, key=holding.get)
            assert [c[:3] for c in posterior.given([part])] == [c[:3] for c in best]
    assert crf.chunks(segments) == expected
