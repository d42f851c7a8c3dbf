"""The wordings by whose hash a label may know a paragraph.

Labels made with the first release have scripts on the line, as 103 for 10³, and lack formulas.
"""

from collections.abc import Iterator
from dataclasses import replace

from lawlogic.statutes.law import Paragraph
from lawlogic.statutes.readers.scripts import on_the_line


def wordings(paragraph: Paragraph) -> Iterator[Paragraph]:
    """The paragraph, and then as it may have read when it was labelled."""
    yield paragraph
    if paragraph.flat_sentences:
        yield replace(paragraph, sentences=paragraph.flat_sentences)
        return
    # Only XML says how it was. Otherwise the scripts were in one width or the other.
    for texts in on_the_line([sentence.text for sentence in paragraph.sentences]):
        pairs = zip(paragraph.sentences, texts, strict=True)
        yield replace(paragraph, sentences=tuple(replace(each, text=text) for each, text in pairs))
