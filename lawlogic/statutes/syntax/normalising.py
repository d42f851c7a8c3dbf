"""Text in the one spelling that analysis reads, and the way back to the source's offsets."""

import re
import unicodedata

# PDFs give the Kangxi radical ⼀ for the kanji 一.
_RADICALS = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)}
_USUAL_FORMS = str.maketrans("(),，､｡｢｣\t\n\r \0", "（）、、、。「」　　　　　") | _RADICALS
# Soft hyphens, joiners, marks of direction, and variation selectors
_INVISIBLE = "\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef"
_VOICING_MARKS = "\u3099\u309a"
_SHRINKS = re.compile(f"[{_INVISIBLE}]+|(?P<kana>[ぁ-ヺ][{_VOICING_MARKS}])")
_UNUSUAL = re.compile(f"[(),，､｡｢｣\t\n\r \0\u2f00-\u2fd5{_INVISIBLE}{_VOICING_MARKS}]")


def usual_forms(text: str) -> str:
    """The text with each character in its usual form, at the same offsets."""
    return text.translate(_USUAL_FORMS) if _UNUSUAL.search(text) else text


def normalise(source: str) -> tuple[str, list[int] | None]:
    """The text, and the source's offset for each of its own; None where they are the same.

    What is dropped counts with the character before it, so spans that meet still meet.
    """
    if not _UNUSUAL.search(source):
        return source, None
    text = source.translate(_USUAL_FORMS)
    pieces: list[str] = []
    origins: list[int] = []
    done = 0
    for match in _SHRINKS.finditer(text):
        kept = unicodedata.normalize("NFC", match["kana"] or "")
        pieces += text[done : match.start()], kept
        origins += range(done, match.start() + len(kept))
        done = match.end()
    if not done:
        return text, None
    origins += range(done, len(text) + 1)
    origins[0] = 0
    return "".join(pieces) + text[done:], origins
