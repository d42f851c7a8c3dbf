from lawlogic.statutes.law import Sentence
from lawlogic.statutes.syntax.items import Item, find_items, find_pointer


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
    assert find_items(sentences) == {
        2: Item(first=2, lead=1, has_columns=True),
        3: Item(first=2, lead=1, has_columns=True),
        4: Item(first=4, lead=3, has_columns=False),
        5: Item(first=5, lead=1, has_columns=False),
    }


def test_the_pointer_is_the_shallowest_outside_quotations():
    assert find_pointer("本（次に掲げる本を除く。）は、次の棚に置く。") == 15
    assert find_pointer("「次に掲げる」とあるのは、「別に定める」とする。") is None
