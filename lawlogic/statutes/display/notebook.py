"""Laws, paragraphs and rules as self-contained HTML, for a notebook's `_repr_html_`."""

from collections.abc import Iterable
from html import escape

from lawlogic.statutes.display.cards import Card, Line, card_of, cards_by_paragraph, law_wide_lines
from lawlogic.statutes.display.marking import mark_up, part_marks, percent, stylesheet
from lawlogic.statutes.findings import UNSURE_BELOW, Rule
from lawlogic.statutes.law import Law, Paragraph
from lawlogic.statutes.syntax.rows import rows_of

# A notebook stores its output, and a whole code would take megabytes.
_MOST_PARAGRAPHS = 30

_LAYOUT = """
.lawlogic { max-width: 50em; line-height: 2.1; }
.lawlogic p { margin: 0; text-align: left; }
.lawlogic small { display: block; margin-top: 1em; opacity: .75; }
.lawlogic dl { display: grid; grid-template-columns: 6em 1fr; margin: 0; line-height: 1.7; }
.lawlogic dl > * { float: none; width: auto; margin: 0; padding: 0; font-weight: normal; }
.lawlogic dd { white-space: pre-line; }
.lawlogic dt { opacity: .75; }
.lawlogic .rule { margin: .5em 0; padding-left: .8em; border-left: 3px solid #8886; }
.lawlogic .rule.unsure { border-left-style: dashed; }
"""


def as_html(shown: Law | Paragraph | Rule) -> str:
    if isinstance(shown, Rule):
        return _framed([f"<small>{escape(shown.citation)}</small>", _card(card_of(shown))])
    return _framed(_law(shown) if isinstance(shown, Law) else [_paragraph(shown)])


def _law(law: Law) -> list[str]:
    cards = cards_by_paragraph(law)
    html = [f"<h3>{escape(law.title)}</h3>"] if law.title else []
    if exemptions := law_wide_lines(law):
        html.append(f'<div class="rule"><b>the whole law</b>{_lines(exemptions)}</div>')
    for paragraph in law.paragraphs[:_MOST_PARAGRAPHS]:
        html.append(_paragraph(paragraph))
        html += map(_card, cards.get(paragraph.paragraph_id, ()))
    if (more := len(law.paragraphs) - _MOST_PARAGRAPHS) > 0:
        html.append(f"<small>… and {more:,} more in <code>.paragraphs</code></small>")
    return html


def _framed(html: Iterable[str]) -> str:
    style = f"<style>{stylesheet()}{_LAYOUT}</style>"
    return f'{style}<div class="lawlogic" lang="ja">{"".join(html)}</div>'


def _paragraph(paragraph: Paragraph) -> str:
    sentences = [
        mark_up(sentence.text, marks)
        for sentence, marks in zip(paragraph.sentences, part_marks(paragraph), strict=True)
    ]
    html = f"<small>{escape(paragraph.citation)}</small>"
    for row in rows_of(paragraph):
        columns = ["".join(sentences[index] for index in column) for column in row.columns]
        text = "　".join(filter(None, [escape(row.number), *columns]))
        html += f'<p style="margin-left: {row.depth * 1.5}em">{text}</p>'
    if paragraph.failure:
        html += f"<small>Not analysed: {escape(paragraph.failure.message)}</small>"
    return html


def _card(card: Card) -> str:
    unsure = " unsure" if card.rule.confidence < UNSURE_BELOW else ""
    html = f"<b>{escape(card.rule.modality)}</b> {percent(card.rule.confidence)}{unsure}"
    return f'<div class="rule{unsure}">{html}{_lines(card.lines)}</div>'


def _lines(lines: Iterable[Line]) -> str:
    html = ""
    for line in lines:
        text = " ".join([line.words, *(each.citation for each in line.cited)]).strip()
        html += f"<dt>{line.label}</dt><dd>{escape(text)}</dd>"
    return f"<dl>{html}</dl>"
