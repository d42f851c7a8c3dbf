from lawlogic.statutes.readers import read_text
from lawlogic.statutes.syntax.citations import citation_lists
from lawlogic.statutes.syntax.paragraph import parse_law


def test_citations_come_in_lists_with_their_ranges_and_parentheses():
    text = "糸法（令和九年法律第三号）第二条（第一号及び第三号を除く。）、第四条から第六条まで並びに第九条において準用する第七条の規定は、前条の者に準用する。"
    (sentence,) = parse_law(read_text("第一条　" + text)).paragraphs[0].sentences
    lists = citation_lists(sentence.citations)

    def spelt(members):
        return [
            (c.first.joint and c.first.joint.name, text[c.first.start : c.end]) for c in members
        ]

    assert [spelt(members) for members in lists[None]] == [
        [
            (None, "糸法（令和九年法律第三号）第二条"),
            ("LIST", "第四条から第六条まで"),
            ("LIST", "第九条"),
            ("APPLIES", "第七条"),
        ],
        [(None, "前条")],
    ]
    first = lists[None][0][0]
    assert first.law == ("糸法", "令和九年法律第三号", False)
    assert [spelt(members) for members in lists[first]] == [[(None, "第一号"), ("LIST", "第三号")]]
