"""CPU time side by side: the floor, lawlogic, the paper's plain method and GiNZA.

The floor only parses the XML and runs MeCab on every sentence. The last two run on a sample of
paragraphs, and their times are scaled up by characters. lawlogic's output stays in WORK/out.

    python benchmarks/speed.py FOLDER_OF_XML WORK [--every N] [--ginza OTHER_VENV/bin/python]
"""

import json
import random
import subprocess
import sys
import time
from pathlib import Path

from measuring import arguments, chosen_laws, first_stage, full_run

EXAMPLE_LABELS = Path(__file__).parent.parent / "examples/ordinance.labels.txt"
SAMPLE_CHARACTERS = 60_000
SAMPLE_LAWS = 40

# GiNZA may live in an environment of its own. Only its parser runs, and loading is not timed.
GINZA = """
import json, sys, time
import spacy
nlp = spacy.load("ja_ginza", enable=["tok2vec", "parser"], exclude=["compound_splitter"])
texts = json.load(sys.stdin)
started = time.process_time()
for _ in nlp.pipe(texts, batch_size=32):
    pass
print(time.process_time() - started)
"""


def floor(laws: list[Path]) -> tuple[float, int]:
    """The floor's seconds, and the characters that it read."""
    import fugashi
    from lxml import etree

    started = time.process_time()
    tagger = fugashi.Tagger()
    characters = 0
    for law in laws:
        for sentence in etree.parse(law).iter("Sentence"):
            text = "".join(sentence.itertext()) if len(sentence) else sentence.text or ""
            tagger.parse(text)
            characters += len(text)
    return time.process_time() - started, characters


def sample(laws: list[Path]) -> list:
    from lawlogic.statutes.readers import read_law

    seeded = random.Random(0)
    drawn = seeded.sample(laws, min(SAMPLE_LAWS, len(laws)))
    paragraphs = [p for law in drawn for p in read_law(law.read_bytes()).paragraphs if p.tagged]
    seeded.shuffle(paragraphs)
    chosen, characters = [], 0
    while paragraphs and characters < SAMPLE_CHARACTERS:
        chosen.append(paragraphs.pop())
        characters += sum(len(sentence.text) for sentence in chosen[-1].sentences)
    return chosen


def paper(paragraphs: list, labels: Path) -> float:
    from lawlogic.statutes.labels import read_labels
    from lawlogic.statutes.paper.method import PaperModel

    model = PaperModel(read_labels(labels).paragraphs[:200])
    started = time.process_time()
    model.analyse(paragraphs)
    return time.process_time() - started


def ginza(texts: list[str], python: str) -> float | str:
    """GiNZA's seconds, or why it did not run."""
    done = subprocess.run(
        [python, "-c", GINZA], input=json.dumps(texts), capture_output=True, text=True
    )
    return done.stderr.strip().splitlines()[-1] if done.returncode else float(done.stdout)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--ginza", default=sys.executable, metavar="PYTHON", help="one with GiNZA")
    parser.add_argument(
        "--labels", type=Path, default=EXAMPLE_LABELS, help="with text, to train the paper's method"
    )
    args = parser.parse_args()
    laws = chosen_laws(args)
    # First, while this process is small: a child's peak memory starts from its parent's.
    cost = full_run(laws, args.work, reuse=False)
    first = first_stage(args.work)
    floor_seconds, characters = floor(laws)
    paragraphs = sample(laws)
    texts = [sentence.text for paragraph in paragraphs for sentence in paragraph.sentences]
    sampled = sum(map(len, texts))

    def row(name: str, seconds: float) -> None:
        speed, ratio = characters / seconds, seconds / floor_seconds
        print(f"{name:<28} {seconds:>9,.1f} {speed:>13,.0f} {ratio:>8.2f}", flush=True)

    print(f"{len(laws):,} laws, {characters:,} characters; a sample is {sampled:,} characters")
    print(f"{'':<28} {'CPU s':>9} {'characters/s':>13} {'x floor':>8}")
    row("floor", floor_seconds)
    row("lawlogic, stage 1", first.cpu)
    row("lawlogic, both stages", cost.cpu)
    row("the paper's method (sample)", paper(paragraphs, args.labels) * characters / sampled)
    if isinstance(result := ginza(texts, args.ginza), float):
        row("GiNZA's parser (sample)", result * characters / sampled)
    else:
        print(f"GiNZA did not run: {result}")
    print(f"stage 1, one worker:      {first}")
    print(f"both stages, two workers: {cost}")
    print(json.loads((args.work / "out/summary.json").read_bytes())["rows"])


if __name__ == "__main__":
    main()
