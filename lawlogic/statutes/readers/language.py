"""The check that a document is in Japanese, and was not garbled on its way here."""

import re
from collections.abc import Iterable
from itertools import islice

from lawlogic.errors import InputError
from lawlogic.statutes.syntax.normalising import spelt

_PIECES = 200
_END_LENGTH = 100

_KANA = re.compile("[ぁ-んァ-ンｱ-ﾝ]")
_KANJI = re.compile("[一-龥]")
# What kana in UTF-8 turn into when they are read as CP932 or Latin-1, and what a decoder gave up on
_GARBLED = re.compile("[縺繧繝\ufffd]|ã[\x81-\x83‚ƒ]")


def check_japanese(pieces: Iterable[str]) -> None:
    """Refuse a document whose first lines or sentences are not Japanese.

    Only the ends of a long one count, so that one freak cannot cost the whole law.
    """
    sample = spelt("".join(islice(filter(None, map(_ends, pieces)), _PIECES)))
    if len(_GARBLED.findall(sample)) > 3 + len(sample) / 20:
        raise InputError(
            "undecodable",
            "The text is garbled: it was once opened in the wrong encoding. Fetch it again.",
        )
    enough_kana = next(islice(_KANA.finditer(sample), len(sample) // 50, None), None)
    if not enough_kana and not _is_kanji_phrase(sample):
        raise InputError("not_japanese", "The text is not Japanese.")


def _ends(piece: str) -> str:
    return "".join((piece[:_END_LENGTH] + piece[_END_LENGTH:][-_END_LENGTH:]).split())


def _is_kanji_phrase(sample: str) -> bool:
    """第三条　削除 has no kana, and a list of citations few.

    Chinese has characters that Japanese lacks, or else is longer and has no kana at all.
    """
    kanji = "".join(_KANJI.findall(sample))
    japanese = kanji.encode("cp932", "ignore").decode("cp932")
    is_short_or_has_kana = len(kanji) < 30 or _KANA.search(sample) is not None
    return len(sample) / 3 < len(kanji) and kanji == japanese and is_short_or_has_kana
