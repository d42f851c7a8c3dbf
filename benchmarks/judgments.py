"""The summariser beside sumy's LexRank: CPU time, its growth with length, and ROUGE-2.

    python benchmarks/judgments.py uk_abs.jsonl.xz

The file has a `judgment` and a `summary` in each record. Only judgments that the shipped model
did not learn from are used. lawlogic is timed from raw text; LexRank is given its sentences.
"""

import argparse
import re
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from lawlogic import summarise
from lawlogic.judgments.evaluation import ROUGE_WORDS
from lawlogic.judgments.labels import read_labels
from lawlogic.judgments.model import load_model
from lawlogic.judgments.scoring import rouge_2

LENGTHS = (250, 1000, 4000, 16000)
LONGEST_FOR_LEXRANK = 1000


class Words:
    """sumy's own tokenizer would download NLTK's data."""

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"[^\W\d_]+", sentence)


def lawlogic(sentences: Sequence[str]) -> str:
    return " ".join(s.text for s in summarise("\n".join(sentences), words=ROUGE_WORDS).summary)


def lexrank(sentences: Sequence[str]) -> str:
    def best_that_fit(rated: Sequence) -> list:
        chosen, used = [], 0
        for each in rated:
            used += len(str(each.sentence).split())
            if used > ROUGE_WORDS:
                break
            chosen.append(each)
        return chosen

    summariser = LexRankSummarizer()
    summariser.stop_words = get_stop_words("english")
    document = ObjectDocumentModel([Paragraph([Sentence(text, Words()) for text in sentences])])
    return " ".join(map(str, summariser(document, best_that_fit)))


def timed(method: Callable[[Sequence[str]], str], sentences: Sequence[str]) -> tuple[str, float]:
    start = time.process_time()
    return method(sentences), time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("labels", type=Path)
    parser.add_argument("--judgments", type=int, default=30, help="how many to use (default: 30)")
    args = parser.parse_args()

    seen = set(load_model().arrays["seen"].tolist())
    unseen = [each for each in read_labels([args.labels]) if each.summary and each.key not in seen]
    texts = [[sentence.text for sentence in each.judgment.sentences] for each in unseen]
    step = max(len(unseen) // args.judgments, 1)
    sample = list(zip(unseen, texts, strict=True))[::step][: args.judgments]

    print(f"{len(sample)} judgments, summaries of {ROUGE_WORDS} words")
    print(f"{'':10}{'CPU s each':>12}{'ROUGE-2':>10}")
    for method in (lawlogic, lexrank):
        results = [(each.summary, *timed(method, text)) for each, text in sample]
        seconds = fmean(seconds for _, _, seconds in results)
        rouge = fmean(rouge_2(reference, summary) for reference, summary, _ in results)
        print(f"{method.__name__:10}{seconds:12.3f}{rouge:10.3f}")

    print(f"\nCPU ms a sentence, judgments joined end to end\n{'sentences':10}", end="")
    print(f"{'lawlogic':>12}{'lexrank':>10}")
    joined = [sentence for text in texts for sentence in text]
    for length in (length for length in LENGTHS if length <= len(joined)):
        ours = 1000 * timed(lawlogic, joined[:length])[1] / length
        theirs = ""
        if length <= LONGEST_FOR_LEXRANK:
            theirs = f"{1000 * timed(lexrank, joined[:length])[1] / length:10.2f}"
        print(f"{length:<10}{ours:12.2f}{theirs}")


if __name__ == "__main__":
    main()
