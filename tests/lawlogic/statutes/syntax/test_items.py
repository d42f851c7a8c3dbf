from lawlogic.statutes.law import Paragraph, Sentence
from lawlogic.statutes.syntax.items import find_pointer
from lawlogic.statutes.syntax.paragraph import parse_paragraph
from lawlogic.statutes.syntax.sentence import ParsedSentence


def test_items_hang_from_the_sentence_that_points_to_them():
    sentences = [
        Sentence("入館は、無料とする。"),
        Sentence("ただし、次の各号に掲げる室は、当該各号に定める額とする。"),
        Sentence("講堂", 1, "一", 1),
        Sentence("次に掲げる額", 1, "一", 2),
        Sentence("千円", 2, "イ"),
        Sentence("和室", 1, "二"),
        Sentence("ただし、夜間を除く。", 1, "二"),
    ]
    root = parse_paragraph(Paragraph("p", "", tuple(sentences))).root
    assert [
        (item.lead.index, [head.index for head in item.heads], item.stop, item.has_value)
        for item in root.below()
    ] == [(1, [2, 3], 5, True), (3, [4], 5, False), (1, [5], 7, False)]
    assert [item.start for item in root.items] == [2, 5]


def test_the_pointer_is_the_shallowest_outside_quotations():
    def pointer(text):
        return find_pointer(ParsedSentence(0, Sentence(text)))

    assert pointer("本（次に掲げる本を除く。）は、次の棚に置く。") == 15
    assert pointer("「次に掲げる」とあるのは、「別に定める」とする。") is None
