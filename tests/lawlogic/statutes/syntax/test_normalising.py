import unicodedata

from hypothesis import given
from hypothesis import strategies as st

import lawlogic
from lawlogic.statutes.syntax.normalising import normalise

CLEAN = "第一条　事業者は、糸（絹を除く。）を売るときは、届け出なければならない。\n第二条　第一条の規定に違反した者は、十万円以下の罰金に処する。"


def test_offsets_lead_back_to_the_source():
    assert normalise("\u2060か\u3099(葛\U000e0100)\u2f00") == ("が（葛）一", [0, 3, 4, 6, 7, 8])


@given(st.text("かは\u3099\u309a\u2060\u2f00(甲", max_size=12))
def test_each_character_comes_from_its_own_stretch_of_the_source(source):
    text, origins = normalise(source)
    origins = origins or range(len(source) + 1)
    assert len(origins) == len(text) + 1
    if text:
        assert (origins[0], origins[-1]) == (0, len(source))
    for at, character in enumerate(text):
        assert character in normalise(source[origins[at] : origins[at + 1]])[0] + "\u3099\u309a"


def test_findings_are_those_of_the_clean_text_in_the_characters_of_the_source():
    dirty = (
        unicodedata.normalize("NFD", CLEAN)
        .replace("第一条の", "第\u2060一条の")
        .replace("金", "\u2fa6")
    )
    clean, law = lawlogic.parse(CLEAN), lawlogic.parse(dirty)
    assert law.links == clean.links != ()
    assert [(r.actor, r.modality, r.sanction) for r in law.rules] == [
        (r.actor, r.modality, r.sanction) for r in clean.rules
    ]
    assert law.rules[0].effect == unicodedata.normalize("NFD", "届け出なければならない。")
    for paragraph in law.paragraphs:
        for part in paragraph.parts:
            assert part.text == paragraph.sentences[part.sentence].text[part.start : part.end]
    (reference,) = law.references
    assert (reference.text, reference.start_char, reference.end_char) == ("第\u2060一条", 0, 4)
