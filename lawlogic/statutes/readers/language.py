"""The check that a document is in Japanese, and was not garbled on its way here."""

import re

from lawlogic.errors import InputError

SAMPLE_LENGTH = 20_000

_KANA = re.compile("[ぁ-んァ-ンｱ-ﾝ]")
_KANJI = re.compile("[一-龥]")
# What kana in UTF-8 turn into when they are read as CP932 or Latin-1, and what a decoder gave up on
_GARBLED = re.compile("[縺繧繝\ufffd]|ã[\x81-\x83‚ƒ]")


def check_japanese(text: str) -> None:
    """Refuse a text whose beginning is not Japanese."""
    sample = "".join(text[:SAMPLE_LENGTH].split())
    if len(_GARBLED.findall(sample)) > 3 + len(sample) / 20:
        raise InputError(
            "undecodable",
            "The text is garbled: it was once opened in the wrong encoding. Fetch it again.",
        )
    if len(_KANA.findall(sample)) <= len(sample) / 50 and not _is_kanji_phrase(sample):
        raise InputError("not_japanese", "The text is not Japanese.")


def _is_kanji_phrase(sample: str) -> bool:
    """第三条　削除 has no kana. Chinese is longer, or has characters that Japanese lacks."""
    kanji = "".join(_KANJI.findall(sample))
    japanese = kanji.encode("cp932", "ignore").decode("cp932")
    return len(sample) / 3 < len(kanji) < 30 and kanji == japanese
