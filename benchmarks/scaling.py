"""How `lawlogic parse` scales: workers, size, reruns, long paragraphs and start-up.

It reuses the two-worker run that benchmarks/speed.py left in WORK, if there is one. Wall times
mean something only on a quiet machine with two free processors.

    python benchmarks/scaling.py FOLDER_OF_XML WORK [--every N]
"""

import filecmp
import json
import sys
import time
from pathlib import Path

from measuring import LAWLOGIC, Cost, arguments, chosen_laws, full_run, link, measure, parse

LEAD = "町長は、次の各号のいずれかに該当するときは、凧揚げの許可を取り消すことができる。"
ITEM = "許可を受けた者（その代理人を含む。）が第{}区域で凧を揚げたとき。"


def workers_and_size(laws: list[Path], work: Path, two: Cost) -> None:
    one = parse(work / "laws", work / "out-one", workers=1)
    files = [path.relative_to(work / "out") for path in (work / "out").glob("*/*.parquet")]
    same, _, _ = filecmp.cmpfiles(work / "out", work / "out-one", files, shallow=False)
    print(f"two workers  {two}")
    print(f"one worker   {one}  two are {one.wall / two.wall:.2f} times as fast")
    print(f"             {len(same)} of {len(files)} files are the same byte for byte")
    tenth = parse(link(laws[::10], work / "tenth"), work / "out-tenth", workers=1)
    print(f"a tenth      {tenth}")
    rates = (one.cpu / megabytes(laws), tenth.cpu / megabytes(laws[::10]))
    print("             CPU s for each MB: all {:.3f}, a tenth {:.3f}".format(*rates))


def reruns(laws: list[Path], work: Path, first: Cost) -> None:
    def rerun(name: str) -> None:
        cost = parse(work / "laws", work / "out-one", workers=2, fresh=False)
        shares = f"{cost.wall / first.wall:.1%} of the wall time, {cost.cpu / first.cpu:.1%} of CPU"
        redone = json.loads((work / "out-one/summary.json").read_bytes())["shards_processed"]
        print(f"{name:<12} {cost}  {shares}, {redone} shards redone")

    rerun("unchanged")
    removed, changed, added = (laws[len(laws) * quarter // 4] for quarter in (1, 2, 3))
    link([law for law in laws if law not in (removed, changed)], work / "laws")
    edits = {changed.name: changed.read_bytes() + b"\n", "added.xml": added.read_bytes()}
    try:
        for name, data in edits.items():
            (work / "laws" / name).write_bytes(data)
        rerun("3 changes")
    finally:
        for name in edits:
            (work / "laws" / name).unlink(missing_ok=True)
        link(laws, work / "laws")


def start_up(work: Path) -> None:
    tiny = work / "tiny.xml"
    tiny.write_bytes(law_with_items(1))
    beam = min(measure(sys.executable, "-c", "import apache_beam").wall for _ in range(3))
    run = min(parse(tiny, work / "out-tiny", workers=2).wall for _ in range(3))
    print(f"tiny file    {run:.2f} s wall, {run - beam:.2f} s more than importing Beam")
    print(f"--help       {min(measure(LAWLOGIC, '--help').wall for _ in range(3)):.2f} s wall")


def long_paragraphs() -> None:
    import lawlogic

    def seconds(items: int) -> float:
        started = time.process_time()
        [paragraph] = lawlogic.parse(law_with_items(items)).paragraphs
        assert paragraph.structures, paragraph.failure
        return time.process_time() - started

    short, long = (min(seconds(items) for _ in range(5)) for items in (80, 800))
    print(f"80 items     {short:.3f} s CPU; 800 items {long:.3f} s, {long / short:.1f} times")


def law_with_items(count: int) -> bytes:
    items = "".join(
        f'<Item Num="{n}"><ItemTitle>{n}</ItemTitle>'
        f"<ItemSentence><Sentence>{ITEM.format(n)}</Sentence></ItemSentence></Item>"
        for n in range(1, count + 1)
    )
    lead = f"<ParagraphSentence><Sentence>{LEAD}</Sentence></ParagraphSentence>"
    return f'<MainProvision><Paragraph Num="1">{lead}{items}</Paragraph></MainProvision>'.encode()


def megabytes(laws: list[Path]) -> float:
    return sum(law.stat().st_size for law in laws) / 1e6


def main() -> None:
    args = arguments(__doc__).parse_args()
    laws = chosen_laws(args)
    print(f"{len(laws):,} laws, {megabytes(laws):.0f} MB")
    two = full_run(laws, args.work, reuse=True)
    workers_and_size(laws, args.work, two)
    reruns(laws, args.work, two)
    start_up(args.work)
    long_paragraphs()


if __name__ == "__main__":
    main()
