"""Block quotes, paragraph numbers and headings, for forms that do not mark them up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lawlogic.judgments.readers.blocks import ENUMERATOR, Block, ends_clause, is_prose

# 12. The…    [12] The…    12 The…
_NUMBER = re.compile(r"(?:(\d{1,4})\.(?: |$|(?=[A-Z]))|\[(\d{1,3})\] |(\d{1,3}) (?=[A-Z][a-z]* ))")
_DECIMAL = re.compile(r"(\d{1,3})\.(\d{1,3})(?:\.\d{1,3})?(?=\.? [A-Z“‘(\"])")
_NOT_A_NUMBER = re.compile(r"\d+ (?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)")
_CLOSING_MARKS = {'"': '"', "“": "”", "‘": "’", "'": "'"}
# What may follow a quotation's last mark: ”. or ” (emphasis added)
_AFTER_QUOTE = re.compile(r"[\s.,;]*(?:[(\[][^()]{0,80}[)\]]\.?)?")
_SPOKEN = re.compile(r"\b(?:I|[Ww]e) (?:would|agree|will|shall)\b")  # a sentence that lost its stop
_LONGEST_QUOTE = 30  # blocks
_LONGEST_HEADING = 16  # words
_LARGEST_GAP = 3  # a scan may lose a number or two


def mark_quotes(blocks: Sequence[Block]) -> list[Block]:
    """A block quote runs from a block that starts with a mark to one that ends with its mate."""
    marked = list(blocks)
    index = 0
    while index < len(blocks):
        end = _end_of_quote(blocks, index)
        marked[index:end] = [replace(block, kind="quote") for block in blocks[index:end]]
        index = max(end, index + 1)
    return marked


def _end_of_quote(blocks: Sequence[Block], start: int) -> int:
    closing = _CLOSING_MARKS.get(blocks[start].text[0])
    if closing is None or blocks[start].number:
        return start
    for index, block in enumerate(blocks[start : start + _LONGEST_QUOTE], start):
        if block.number:
            break
        _, mark, rest = block.text[index == start :].rpartition(closing)
        if mark and _AFTER_QUOTE.fullmatch(rest):
            return index + 1
        if index > start and block.text.count("”") > block.text.count("“"):
            return index  # It closed in mid-block: the judge's words have run on from it.
        if index == start and closing in '"”' and not is_quote_open(block.text, False):
            return start  # The judge's own paragraph, which begins with a quoted word.
    introduced = start > 0 and blocks[start - 1].text[-1] in ":-–—"
    return start + 1 if introduced else start


def is_quote_open(text: str, was_open: bool) -> bool:
    """Whether a double quotation mark is still open after this text."""
    opening, closing = text.rfind("“"), text.rfind("”")
    if opening != closing:
        return opening > closing
    return was_open != (text.count('"') % 2 == 1)


def mark_numbers(blocks: Sequence[Block]) -> list[Block]:
    """Move paragraph numbers out of the text. Those of a list or a quotation stay in it."""
    if any(block.number for block in blocks):
        return list(blocks)
    found = {
        index: match
        for index, block in enumerate(blocks)
        if block.kind == "text"
        and (match := _NUMBER.match(block.text))
        and not _NOT_A_NUMBER.match(block.text)
        and not _is_title(block.text[match.end() :])
    }
    numbers = [(index, int(match[match.lastindex or 1])) for index, match in found.items()]
    paragraphs = dict(_in_sequence(numbers, blocks))
    if len(decimals := dict(_decimals(blocks))) > max(2 * len(paragraphs), 1):
        return [decimals.get(index, block) for index, block in enumerate(blocks)]
    prose = [i for i, block in enumerate(blocks) if block.kind == "text" and is_prose(block.text)]
    from_the_start = bool(prose and paragraphs) and min(paragraphs) <= prose[0]
    if not from_the_start and len(paragraphs) < len(prose) / 4:
        return list(blocks)
    marked = list(blocks)
    for index, number in paragraphs.items():
        marked[index] = replace(
            blocks[index], text=blocks[index].text[found[index].end() :], number=str(number)
        )
    return marked


def _decimals(blocks: Sequence[Block]) -> Iterator[tuple[int, Block]]:
    """The paragraphs of a judgment that counts 1.1, 1.2, 2.1."""
    last = (0, 0)
    for index, block in enumerate(blocks):
        if block.kind == "text" and (found := _DECIMAL.match(block.text)):
            number, text = (int(found[1]), int(found[2])), block.text[found.end() :].lstrip(". ")
            if last <= number <= (last[0] + 1, _LARGEST_GAP):
                last = number
                if not _is_title(text):
                    yield index, replace(block, text=text, number=found[0])


def _in_sequence(
    numbers: Sequence[tuple[int, int]], blocks: Sequence[Block]
) -> Iterator[tuple[int, int]]:
    """The (block, number) pairs that count up through the judgment, or through each speech."""
    last = resume = previous = 0
    for position, (index, number) in enumerate(numbers):
        if position < resume:
            continue
        before, previous = blocks[max(index - 3, previous) : index], index
        opens_speech = any(block.kind == "author" for block in before)
        following = [n for _, n in numbers[position + 1 : position + 6]]
        if last == 0 or number == last + 1 or (opens_speech and (number == 1 or number > last)):
            last = number
            yield index, number
        elif number == 1:
            # A list. If it counts past the paragraph's number, see which number comes after it.
            end = position + 1
            while end < len(numbers) and numbers[end][1] == numbers[end - 1][1] + 1:
                end += 1
            if end < len(numbers) and numbers[end][1] == last + 1:
                resume = end
        elif last < number <= last + _LARGEST_GAP and last + 1 not in following:
            last = number
            yield index, number


def mark_headings(blocks: Sequence[Block]) -> Iterator[Block]:
    """A heading is a short line without closing punctuation, and no item of a list."""
    in_list = False
    for block in blocks:
        is_item = in_list and (block.text[:1].islower() or ENUMERATOR.match(block.text))
        if block.kind == "text" and not block.number and not is_item and _is_title(block.text):
            block = replace(block, kind="heading")
        in_list = block.kind == "text" and block.text.endswith((":", ";", " and", " or"))
        yield block


def _is_title(text: str) -> bool:
    is_short = bool(text) and text.count(" ") < _LONGEST_HEADING
    return is_short and not ends_clause(text) and not _SPOKEN.search(text)
