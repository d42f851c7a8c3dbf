import re
from collections import Counter
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from lawlogic.errors import InputError
from lawlogic.statutes.readers import read_law, read_text
from lawlogic.statutes.syntax.numerals import to_kanji

WORDS = st.sampled_from(["町長は、", "広場の", "柵（池を除く。）を", "「門。」と", "第三条の規定により", "速やかに"])  # fmt: skip
SENTENCES = st.lists(st.lists(WORDS, max_size=4).map(lambda words: "".join(words) + "管理する。"), min_size=1, max_size=2)  # fmt: skip
PARAGRAPHS = st.tuples(SENTENCES, st.lists(SENTENCES, max_size=3))
ARTICLES = st.lists(st.lists(PARAGRAPHS, min_size=1, max_size=3), min_size=1, max_size=4)
PIECES = st.sampled_from(
    [*"\n\n\n　 一二２イロ（）「」。、の|①\0", "第一条", "第二条の二", "第一章", "附則", "別表", "(1)", "目次", "を次のように改める。", "あ"]
)  # fmt: skip


def as_xml_and_text(articles):
    def wording(tag, texts):
        return f"<{tag}>{''.join(f'<Sentence>{text}</Sentence>' for text in texts)}</{tag}>"

    xml, text = "", ""
    for a, paragraphs in enumerate(articles, 1):
        title = f"第{to_kanji(a)}条"
        xml += f'<Article Num="{a}"><ArticleTitle>{title}</ArticleTitle>'
        for p, (lead, items) in enumerate(paragraphs, 1):
            number = str(p) if p > 1 else ""
            xml += f'<Paragraph Num="{p}"><ParagraphNum>{number}</ParagraphNum>{wording("ParagraphSentence", lead)}'
            text += f"{number or title}　{''.join(lead)}\n"
            for i, texts in enumerate(items, 1):
                xml += f'<Item Num="{i}"><ItemTitle>{to_kanji(i)}</ItemTitle>{wording("ItemSentence", texts)}</Item>'
                text += f"{to_kanji(i)}　{''.join(texts)}\n"
            xml += "</Paragraph>"
        xml += "</Article>"
    return f"<MainProvision>{xml}</MainProvision>", text


def check_outline(law):
    seen = set()
    for provision in law.provisions:
        assert re.fullmatch(r"[a-z0-9._~-]+", provision.provision_id)
        assert provision.provision_id not in seen
        assert provision.parent_id is None or provision.parent_id in seen
        seen.add(provision.provision_id)
    for paragraph in law.paragraphs:
        assert paragraph.paragraph_id in seen
        assert all(s.text.strip() and s.provision_id in seen for s in paragraph.sentences)


@given(ARTICLES)
def test_xml_text_and_html_of_one_law_agree(articles):
    xml, text = as_xml_and_text(articles)
    page = "<html>" + text.replace("\n", "<br>\n")
    laws = [read_law(form.encode()) for form in (xml, text, page)]
    check_outline(laws[0])
    for law in laws[1:]:
        assert law.provisions == laws[0].provisions
        assert [p.sentences for p in law.paragraphs] == [p.sentences for p in laws[0].paragraphs]


@given(st.lists(st.one_of(PIECES, st.just("鯉を飼う。")), max_size=40))
def test_no_jumble_of_markers_loses_or_repeats_a_sentence(pieces):
    text = "第一条　鯉を飼う。\n" + "".join(pieces)
    law = read_text(text)
    check_outline(law)
    kept = [s.text for p in law.paragraphs for s in p.sentences]
    kept += [f"{p.title}{p.caption}{p.level == 'supplement' and p.amending_law}" for p in law.provisions]  # fmt: skip
    assert Counter("".join(kept))["鯉"] == text.count("鯉")


@given(ARTICLES, st.integers(0, 1), st.integers(0, 2000), st.integers(0, 30), st.binary(max_size=4))
def test_a_damaged_file_is_a_law_or_a_refusal(articles, form, at, length, junk):
    data = as_xml_and_text(articles)[form].encode()
    at %= len(data)
    with suppress(InputError):
        check_outline(read_law(data[:at] + junk + data[at + length :]))
