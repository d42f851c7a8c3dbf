"""Writing the site: the files of each document, then the search index and the first page."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2

from lawlogic.frozen import collector_paused
from lawlogic.statutes.display.marking import percent, stylesheet
from pipeline.dataset import Dataset
from pipeline.views.across import Across
from pipeline.views.register.gathering import gather
from pipeline.views.site import words
from pipeline.views.site.changes_page import changes_context
from pipeline.views.site.first_page import Tally, run_context
from pipeline.views.site.folder import Folder
from pipeline.views.site.judgment_page import judgment_context
from pipeline.views.site.law_page import law_context
from pipeline.views.site.register_page import register_context
from pipeline.views.site.search import SearchIndex
from pipeline.views.site.shelf import Listed, Shelf, anchor
from pipeline.views.site.texts import Text, excerpt, judgment_text, law_text

_INDEX = "index.html"


def build_site(
    output: Dataset, site: Path, names: Sequence[str], progress: Callable[[int, int], None]
) -> Path:
    """Write the named documents, or all, with one in memory at a time. Returns the first page."""
    shelf = Shelf(output, names)
    assets = dict(_assets())
    pages = (f"pages/{entry.stem}.html" for entry in shelf.chosen.values())
    folder = Folder(site, [_INDEX, *assets, *pages])
    for name, text in assets.items():
        folder.write(name, [text])
    writer = _Writer(output, shelf, folder)
    write = writer.judgment if output.holds_judgments else writer.law
    with tempfile.TemporaryFile(dir=site) as scratch:
        index = SearchIndex(scratch)
        for done, entry in enumerate(shelf.chosen.values(), 1):
            with collector_paused():
                paragraphs = write(entry)
            writer.text(entry, paragraphs)
            index.add(entry.stem, paragraphs)
            progress(done, len(shelf.chosen))
        index.write(folder)
    writer.excerpts()
    writer.first_page()
    folder.remove_stale()
    return site / _INDEX


class _Writer:
    def __init__(self, output: Dataset, shelf: Shelf, folder: Folder) -> None:
        self._output, self._shelf, self._folder = output, shelf, folder
        self._across = Across(output) if output.is_linked else None
        self._tally = Tally()

    def judgment(self, entry: Listed) -> list[Text]:
        sentences = self._output.rows("judgment_sentences", entry.document_id)
        self._tally.add_judgment(sentences)
        context = judgment_context(self._output, self._shelf.rows[entry.document_id], sentences)
        self._page("pages", "judgment.html", entry, context)
        return judgment_text(sentences)

    def law(self, entry: Listed) -> list[Text]:
        """An output folder of the first release has no register, and knows no versions."""
        output, across, document_id = self._output, self._across, entry.document_id
        law = output.law(document_id)
        self._tally.add_law(law)
        versions = across.library().versions(document_id) if across else [document_id]
        before = versions[: versions.index(document_id)]
        register = gather(output, across, [document_id]) if across else None
        if register and not (register.lines or register.gaps):
            register = None
        about = {"versions": versions, "before": before, "has_register": bool(register)}
        if register:
            self._page("registers", "register.html", entry, about | register_context(register))
        if across and before:
            changes = changes_context(output, across, before[-1], document_id)
            self._page("changes", "changes.html", entry, about | changes)
        context = law_context(law, document_id, self._shelf, across)
        self._page("pages", "law.html", entry, about | context)
        return law_text(law.paragraphs)

    def text(self, entry: Listed, paragraphs: list[Text]) -> None:
        data = {"title": entry.name, "paragraphs": paragraphs}
        self._folder.write_data(f"texts/{entry.stem}.js", data)

    def excerpts(self) -> None:
        """Of the laws outside the site, only what its previews need."""
        for document_id, entry in self._shelf.all.items():
            if self._across and (wanted := self._shelf.wanted.get(document_id)) is not None:
                self.text(entry, excerpt(self._across.library(), document_id, wanted))

    def first_page(self) -> None:
        context = run_context(self._output, self._shelf, self._tally)
        self._folder.write(_INDEX, _templates().get_template(_INDEX).generate(context, root=""))

    def _page(self, subfolder: str, template: str, entry: Listed, context: dict[str, Any]) -> None:
        page = _templates().get_template(template)
        html = page.generate(context, entry=entry, shelf=self._shelf, root="../")
        self._folder.write(f"{subfolder}/{entry.stem}.html", html)


def _assets() -> Iterator[tuple[str, str]]:
    yield "assets/parts.css", stylesheet()
    yield "assets/japanese.js", words.script()
    for asset in files(__package__).joinpath("assets").iterdir():
        yield f"assets/{asset.name}", asset.read_text(encoding="utf-8")


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    templates.globals.update(say=words.say, attribute=words.attribute)
    templates.filters.update(
        anchor=anchor,
        number="{:,}".format,
        percent=percent,
        words=lambda code: code.replace("_", " "),
        japanese=words.in_japanese,
        english=words.in_english,
    )
    return templates
