"""Where in the outline a text has got to, and so what the next number means."""

from lawlogic.statutes.readers.naming import HEADING_UNITS
from lawlogic.statutes.readers.outline import Node
from lawlogic.statutes.readers.text.markers import Marker, comes_later, follows

_RANKS = {level: rank for rank, level in enumerate(["supplement", *HEADING_UNITS, "article"])}
_ITEM_LEVELS = ["item", *(f"subitem{depth}" for depth in range(1, 11))]


class Position:
    """The provisions that are open, from a 附則 or 編 down to a sub-item."""

    def __init__(self) -> None:
        self.top: list[Node] = []
        self.appendix: Node | None = None
        self._containers: list[Node] = []
        self._paragraph: Node | None = None
        self._items: list[tuple[str, Node]] = []  # each with its series: kanji, iroha, (arabic)…
        self._last_nums: dict[str, str] = {}  # of headings and articles, by level

    @property
    def in_article(self) -> bool:
        return bool(self._containers) and self._containers[-1].level == "article"

    @property
    def in_item(self) -> bool:
        return bool(self._items)

    @property
    def numbers_paragraphs(self) -> bool:
        return bool(self._paragraph and self._paragraph.title)

    @property
    def untitled_heading(self) -> Node | None:
        """A heading just opened that is only its number: its name may be on the next line."""
        node = self._containers[-1] if self._containers else None
        bare = node and node.level in HEADING_UNITS and not node.content and "　" not in node.title
        return node if bare else None

    def text_holder(self) -> Node:
        """The item or paragraph that text now belongs to."""
        return self._items[-1][1] if self._items else self._open_paragraph_if_none()

    def is_next(self, marker: Marker) -> bool:
        """Whether the marker's number is the very next of its kind."""
        if marker.level != "number":
            return not marker.num or follows(self._last_nums.get(marker.level), marker.num)
        return any(follows(self._last_num(series), num) for series, num in marker.readings)

    def is_later(self, marker: Marker) -> bool:
        """Whether the marker's number is a later one of its kind, or a first."""
        if marker.level != "number":
            last = self._last_nums.get(marker.level)
            return marker.num in ("", "1") or comes_later(last, marker.num)
        return any(
            comes_later(last, num) if (last := self._last_num(series)) else follows(None, num)
            for series, num in marker.readings
        )

    def is_next_paragraph(self, marker: Marker) -> bool:
        """Whether the number is that of the paragraph after the one being read."""
        current = self._paragraph.num if self._paragraph else "1"
        return follows(current, dict(marker.readings).get("paragraph", "0"))

    def open(self, marker: Marker) -> Node:
        """Open the provision that a marker begins. Gives the one that a caption belongs to."""
        if marker.level == "number":
            return self._open_number(marker)
        if marker.level == "paragraph":
            if self.in_article and not self._paragraph:
                return self._containers[-1]
            return self.open_unnumbered_paragraph()
        self._paragraph, self._items, self.appendix = None, [], None
        node = Node(marker.level, marker.num, marker.title, marker.caption)
        if marker.level == "appendix":
            in_supplement = self._containers and self._containers[0].level == "supplement"
            del self._containers[bool(in_supplement and marker.title.startswith("附則")) :]
            self._attach(node)
            self.appendix = node
            return node
        if marker.level == "supplement":
            node.amending_law = marker.amending_law
            self._last_nums = {}
        elif marker.level != "article" and marker.rest:
            node.title += "　" + marker.rest
        while self._containers and _RANKS[self._containers[-1].level] >= _RANKS[marker.level]:
            self._containers.pop()
        self._attach(node)
        self._containers.append(node)
        self._last_nums[marker.level] = marker.num
        return node

    def open_unnumbered_paragraph(self) -> Node:
        """Open the paragraph after the last."""
        last = int(self._paragraph.num.split(":")[-1].split("_")[0]) if self._paragraph else 0
        return self._open_paragraph(str(last + 1), "")

    def add_note(self, note: Node) -> None:
        """Set a note under the article, or whatever else holds the paragraph. That stays open."""
        self._attach(note)

    def _open_number(self, marker: Marker) -> Node:
        series, num = self._choose(marker.readings)
        if series == "paragraph":
            return self._open_paragraph(num, marker.title)
        open_series = [name for name, _ in self._items]
        depth = len(open_series)
        if series in open_series:
            innermost = depth - 1 - open_series[::-1].index(series)
            # A series that starts again below another is a deeper level: (1) イ (1)
            depth = depth if num == "1" and innermost < depth - 1 else innermost
        del self._items[min(depth, len(_ITEM_LEVELS) - 1) :]
        node = Node(_ITEM_LEVELS[len(self._items)], num, marker.title)
        self.text_holder().content.append(node)
        self._items.append((series, node))
        return node

    def _choose(self, readings: tuple[tuple[str, str], ...]) -> tuple[str, str]:
        """The likeliest reading: one that goes on with an open series, or else starts one."""
        nums = dict(readings)
        for series, node in reversed(self._items):
            if series in nums and follows(node.num, nums[series]):
                return series, nums[series]
        if "paragraph" in nums:
            # After an article's or paragraph's own text, １ or ① can only start its items.
            starts_items = nums["paragraph"] == "1" and self._paragraph is not None
            in_provision = self.in_article or self.numbers_paragraphs or "circled" in nums
            return readings[0] if starts_items and in_provision else readings[1]
        for series, num in readings:
            if follows(None, num):
                return series, num
        return next((reading for reading in readings if self._last_num(reading[0])), readings[0])

    def _last_num(self, series: str) -> str | None:
        if series == "paragraph":
            return self._paragraph.num if self._paragraph else "1"
        return next((node.num for name, node in reversed(self._items) if name == series), None)

    def _open_paragraph_if_none(self) -> Node:
        return self._paragraph or self._open_paragraph("1", "")

    def _open_paragraph(self, num: str, title: str) -> Node:
        self._paragraph, self._items = Node("paragraph", num, title), []
        self._attach(self._paragraph)
        return self._paragraph

    def _attach(self, node: Node) -> None:
        if self._containers:
            self._containers[-1].content.append(node)
        else:
            self.top.append(node)
