"""A register in a terminal. Long quotations are left to `show` and to the files."""

from collections.abc import Iterator

from pipeline.messages import plural, printable
from pipeline.views.register import cells
from pipeline.views.register.cells import BY_ORDER, COMPANY, DIRECT
from pipeline.views.register.gathering import Register

_SHOWN = (
    "義務者",
    "要件",
    "内容",
    "期限",
    "提出先",
    "例外",
    DIRECT,
    BY_ORDER,
    COMPANY,
    "下位法令",
    "要確認",
)
_LABELS = {DIRECT: "直罰", BY_ORDER: "命令違反", COMPANY: "法人"}
_LONGEST, _MOST_LINES = 100, 6


def print_register(register: Register) -> None:
    for line in _lines(register):
        print(printable(line))


def summary(register: Register) -> str:
    count = len(register.lines)
    return (
        f"{count:,} {'duty' if count == 1 else 'duties'} in {plural(len(register.laws), 'law')}; "
        f"{plural(len(register.law_wide), 'law-wide exemption')}; "
        f"{plural(len(register.gaps), 'provision')} linked to no duty; "
        f"{register.supplementary:,} in 附則 left out."
    )


def _lines(register: Register) -> Iterator[str]:
    for line in register.lines:
        row = cells.duty_cells(register, line)
        row["下位法令"] = "\n".join(
            f"【{cells.cite(each, line.law)}】{each.text}".replace("\n", "　")
            for each in line.details
        )
        caption = f"（{row['見出し']}）" * bool(row["見出し"])
        yield f"{row['法令']} {row['条項']}{caption}  {row['区分']}"
        for heading in _SHOWN:
            label = _LABELS.get(heading, heading)
            yield from _labelled(label, row[heading], is_whole=heading in ("要件", "内容"))
        yield ""
    for row in cells.other_cells(register):
        yield f"{row['法令']} {row['条項']}  {row['要確認']}"
        yield from (*_labelled("原文", row["原文"].replace("\n", "　"), is_whole=False), "")
    yield summary(register)


def _labelled(label: str, text: str, is_whole: bool) -> Iterator[str]:
    lines = text.split("\n") if text else []
    if not is_whole:
        lines = [line if len(line) <= _LONGEST else f"{line[:_LONGEST]}…" for line in lines]
        lines[_MOST_LINES:] = [f"ほか {len(lines) - _MOST_LINES} 件"] * (len(lines) > _MOST_LINES)
    for line in lines:
        yield f"  {label:　<4}  {line}"
        label = ""
