"""What an editor sets beside the provisions: notes of amendments, and the number under a 附則."""

import re
from dataclasses import replace

from lawlogic.statutes.readers.text.lines import Line
from lawlogic.statutes.readers.text.markers import CLOSE, OPEN
from lawlogic.statutes.readers.text.sentences import continues, open_brackets
from lawlogic.statutes.syntax.lexicon import DIGITS, ERA, KANJI, NUMERAL, YEAR
from lawlogic.statutes.syntax.normalising import respell, source_offset, spelt

_CHANGE = re.compile("改正|[全一]改|追加|繰り?[上下]|削除|改称|新設|移動")
# 令41条例2, 平成12年条例3号, H12.3.1規則第4号
_AMENDING_LAW = re.compile(
    f"(?:(?:{ERA}|[明大昭平令SHRＳＨＲ])(?:元|{NUMERAL})|[0-9０-９]{{4}}年)"
    f"(?:.{{0,30}}?[法律例則令示程綱達]第?[{DIGITS}]|年?{NUMERAL}月{NUMERAL}日(?!改正))"
)
# （令41条例2・一部改正）, 全部改正〔令和41年条例2号〕, 改正：平成12年条例第3号
_SHAPE = re.compile(
    f"{OPEN}.*{CLOSE}|.{{0,20}}?(?:{_CHANGE.pattern})げ?(?:{OPEN}.*{CLOSE}|[：:]?{ERA}.*号)"
)
# A caption has words: （平成十二年法律第三号の一部改正）
_WORDING = re.compile(
    f"。|[^{DIGITS}条項号章節]の|の(?:[^{DIGITS}]|一部)|(?![のしりげびからまで])[ぁ-ん]"
)
# The 付記 of 道路交通法
_PENALTY_NOTE = re.compile(r"[（(]罰則\s[^。]*[）)]")
_LAST_STOP = re.compile(r"(?:。|\s削除)\s*(?=[^。]+$)")
# （令和九年三月一日条例第三号）　抄
_LAW_BELOW = re.compile(
    f"{OPEN}?(?P<law>{YEAR}(?:[^。の（()）]{{1,150}}号|{NUMERAL}月{NUMERAL}日)){CLOSE}?(?:{OPEN}?抄{CLOSE}?)?"
)
_NUMBER_BELOW = re.compile(f"[{KANJI}]{{1,30}}第{NUMERAL}号")
_EXTRACT = re.compile(f"{OPEN}?抄{CLOSE}?")
_LONGEST_NOTE, _MOST_LINES = 1000, 12


def set_notes_apart(lines: list[Line]) -> list[Line]:
    """The lines, with each note of amendments among the `notes` of the line before it."""
    kept: list[Line] = []
    notes: list[list[str]] = []
    at = 0
    while at < len(lines):
        end = _note_end(lines, at) if kept and not _awaits_text(kept[-1]) else at
        if end > at:
            notes[-1].append("".join(line.text for line in lines[at:end]))
        elif kept and (whole := _supplement_with(kept[-1], lines[at : at + 2])):
            kept[-1] = whole
        else:
            line, note = _without_last_note(lines[at])
            kept.append(line)
            notes.append([note] if note else [])
        at = max(end, at + 1)
    pairs = zip(kept, notes, strict=True)
    return [replace(line, notes=tuple(own)) if own else line for line, own in pairs]


def _is_note(text: str) -> bool:
    if len(text) > _LONGEST_NOTE:
        return False
    if _PENALTY_NOTE.fullmatch(text := spelt(text)):
        return True
    text = "".join(text.split())
    if not _CHANGE.search(text) or _WORDING.search(text):
        return False
    return bool(_AMENDING_LAW.search(text) and _SHAPE.fullmatch(text))


def _note_end(lines: list[Line], start: int) -> int:
    """Where the note that begins here ends, over however many lines it is wrapped; or `start`."""
    if not lines[start].is_plain:
        return start
    text = ""
    for end, line in enumerate(lines[start : start + _MOST_LINES], start + 1):
        text += line.text
        if "。" in text:
            break
        if open_brackets(text) + text.count("〔") - text.count("〕") <= 0:
            runs_on = end < len(lines) and continues(lines[end].text)
            return end if _is_note(text) and not runs_on else start
    return start


def _awaits_text(line: Line) -> bool:
    """Under a bare 第五条, 削除〔平成12年条例3号〕 is the text itself."""
    marker = line.marker
    return marker is not None and marker.level in ("article", "number") and not marker.rest


def _without_last_note(line: Line) -> tuple[Line, str]:
    if line.cells is not None or not re.fullmatch(CLOSE, line.text[-1:]):
        return line, ""
    text, origins = respell(line.text)
    stop = _LAST_STOP.search(text, max(len(text) - _LONGEST_NOTE, 0))
    if not stop or not _is_note(text[stop.end() :]):
        return line, ""
    cut = source_offset(origins, stop.end())
    return replace(Line.of(line.text[:cut]), listed=line.listed), line.text[cut:]


def _supplement_with(heading: Line, coming: list[Line]) -> Line | None:
    """A 附則's heading with the line below it, if that is its amending law or 抄."""
    marker = heading.marker
    if not marker or marker.level != "supplement" or any(continues(c.text) for c in coming[1:]):
        return None
    below = "".join(coming[0].spelt.split())
    if _EXTRACT.fullmatch(below):
        return heading
    law = marker.amending_law or ""
    if law.endswith("日") and _NUMBER_BELOW.fullmatch(below):
        law += below
    elif not law and (match := _LAW_BELOW.fullmatch(below)):
        law = match["law"]
    else:
        return None
    return replace(heading, marker=replace(marker, amending_law=law, wide_gap=True))
