"""What the parentheses of a stretch of text say, token by token."""

import re

import numpy as np

from lawlogic.statutes.model.tagging.runs import pick
from lawlogic.statutes.model.tagging.segments import View
from lawlogic.statutes.syntax.tokens import Kind

# The cue that ends an inner part: 幼稚園|を含む
_CUE = re.compile(
    "を(?:含[むみま]|除[くきか]|い[うい]|謂|指)|に限[るり]|と(?:する[。）]|し、|す[。）]|いう|いい|総?称|略称)"
)


class Parentheses:
    """For each token, the parenthesis around it or else the next one.

    `shape` has a bit for each kind of statement in that parenthesis, and `term` is the next 「Y」
    of a （以下「Y」という。）.
    """

    def __init__(self, view: View, inside: np.ndarray) -> None:
        runs, kind = view.runs, view.kind
        self.inside = inside
        self.close = runs.next_where(kind == Kind.CLOSE)
        self.open = pick(runs.last_where(kind == Kind.OPEN) + 1, self.close) - 1
        self.cue = view.tokens.inside(_CUE)[view.visible] & inside
        self.cue_start = self.cue & (kind == Kind.PARTICLE) & view.is_word("を に と")
        # 分館にあつては、 and other conditions
        self.case = inside & view.is_word("は") & (kind == Kind.PARTICLE)
        after_cue = runs.shift(self.cue_start, -1)
        self.names = inside & (kind == Kind.QUOTATION) & runs.shift(self.cue_start, 1)
        self.names &= runs.shift(view.is_word("と"), 1) & ~runs.shift(view.is_word("する し"), 2)
        statements = [
            self.names,
            after_cue & view.is_word("いう いい 謂う 謂ふ") & runs.shift(view.is_word("を"), -1),
            after_cue & view.is_word("含む 含み 除く 除き 限る 限り"),
            after_cue & view.is_word("する し す"),
            self.case,
            inside & (kind == Kind.STOP),
        ]
        flags = sum(holds * (1 << bit) for bit, holds in enumerate(statements))
        opens = np.flatnonzero(kind == Kind.OPEN)
        shape = np.zeros(len(kind), dtype=np.int64)
        shape[opens] = np.bitwise_or.reduceat(flags, opens) + (1 << len(statements))
        self.shape = pick(shape, self.open)
        self.term = runs.next_where(self.names)
