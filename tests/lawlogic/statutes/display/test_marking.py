import lxml.html
from hypothesis import given
from hypothesis import strategies as st

from lawlogic.statutes.display.marking import Mark, mark_up, parenthesis_marks


def test_a_link_is_cut_where_a_part_ends_inside_it():
    parts = [Mark(0, 4, "<b>", "</b>"), Mark(0, 2, "<i>", "</i>")]
    html = mark_up("前条一項<略>", parts, [Mark(1, 4, "<a>", "</a>")])
    assert html == "<b><i>前<a>条</a></i><a>一項</a></b>&lt;略&gt;"


def test_which_parentheses_fold():
    text = "イ（１）の者(法人を除く。)は、「額（」を"
    assert [text[mark.start : mark.end] for mark in parenthesis_marks(text, [])] == ["法人を除く。"]
    assert parenthesis_marks(text, [Mark(0, 9, "<span>")]) == []


@given(st.text("甲乙（）「」<&>\"'", min_size=1, max_size=30), st.data())
def test_the_text_and_every_part_survive_marking(text, data):
    edges = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    spans = []
    for start, end in data.draw(st.lists(edges, max_size=6)):
        if not any(start < a < end < b or a < start < b < end for a, b in spans):
            spans.append((start, end))
    parts = [Mark(*span, f'<span id="{index}">') for index, span in enumerate(spans)]
    link = Mark(*data.draw(edges), "<a>", "</a>")
    html = mark_up(text, parts + parenthesis_marks(text, parts), [link])
    root = lxml.html.fragment_fromstring(f"<p>{html}</p>")
    assert root.text_content() == text
    assert "".join(root.xpath(".//a/text()")) == text[link.start : link.end]
    for index, (start, end) in enumerate(spans):
        assert root.get_element_by_id(str(index)).text_content() == text[start:end]
