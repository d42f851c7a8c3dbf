"""The segments and features of the layers inside a part.

A layer sees a stretch's own words and those of its parentheses, but no parenthesis within those.
"""

import re

import numpy as np

from lawlogic.statutes.tagging.runs import Runs, among, count, pick, ranges
from lawlogic.statutes.tagging.segments import Segments, View, size_class
from lawlogic.statutes.tokens import Kind, Tokens

# The words that stand for the value of a two-column list: 当該各号に定める額
_VALUE_WORDS = (
    "当該各号に(?:定|掲)|(?:当該|それぞれ).{0,8}?に(?:定|掲)|(?:まで|又は[ロハニ]|次)に定める"
)
VALUE = re.compile(_VALUE_WORDS)
# Only a stretch with one of these can hold a part.
CAN_HOLD_PARTS = re.compile(f"（|」とあ|」は「|」を「|{_VALUE_WORDS}")
# The cue that ends an inner part: 幼稚園|を含む
_CUE = re.compile(
    "を(?:含[むみま]|除[くきか]|い[うい]|謂|指)|に限[るり]|と(?:する|し、|す[。）]|いう|いい|称)"
)

TEMPLATES = (
    "place",
    *("end1 place", "end2 place", "end3 place", "end4 place", "end2 end_pos place"),
    *("start1 place", "start2 place", "start3 place", "place size start1", "place container"),
    *("start1@1 place", "start2@1 place", "start3@1", "start2@2", "start2@-1", "start2@-2"),
    *("end1@-1 place", "end2@-1 place", "end3@-1", "end2 start1@1", "start1 end1@-1 start1@1"),
    *("start1 start1@1 start2@2", "end_pos start_pos@1 place", "end_pos@-1 start_pos place"),
    # What the parenthesis says, be it the one around the segment or the next one.
    *("place shape", "place shape to_open", "place closing3", "place closing5", "place opening1"),
    *("place to_open closing3", "place to_open opening2", "place shape end2", "place shape start1"),
    *("place shape to_open start_pos end_pos@-1", "place shape to_open end_pos start_pos@1"),
    *("place shape head to_open", "place shape_after", "place shape shape_after opens_again"),
    *("place shape to_open size_of_paren", "place shape to_open paren_head"),
    # The statement that a segment inside a parenthesis belongs to.
    *("cue2", "cue2 end2", "cue2 statement", "cue2 start1@1", "cue2 case_before case_ahead"),
    *("statement_end3", "statement_end3 case_before case_ahead", "statement_start1 statement"),
    *("shape cue2 case_before case_ahead", "end2 case_before case_ahead cue2", "end4 cue2"),
    # Where a named phrase begins.
    *("named", "named end1", "named end2", "named end3", "named end4", "named start1@1"),
    *("named start2@1", "named start1", "named end2 predicates", "named end1 predicates commas"),
    *("named end2 next_predicate", "named end1 next_predicate", "named end2 head"),
    *("named end1 term_first", "named end2 term_last", "named end1 term_last conjunctions"),
    *(
        "named in_term",
        "named in_term@1 end1",
        "named in_term end1",
        "named end1 term_left term_right",
    ),
    *(
        "named term_left",
        "named end2 conjunctions commas",
        "named end1 distance",
        "named end2 start1@1",
    ),
    *(
        "named end1 particle_after",
        "named end2 particle_after predicates",
        "named end_pos predicates",
    ),
    *("named end1 same_ahead predicates", "named end2 subjects", "named end1 last_predicate"),
    *(
        "named end1 is_term@1",
        "named end1 head_again",
        "named end1@-1 start1",
        "named end2 starts_like",
    ),
    *("named end2 next_end2", "named end1 predicates predicate_after", "named is_first end2"),
    # The words that stand for a value.
    *(
        "value",
        "value start1",
        "value start1@1",
        "value start2@1",
        "value end1",
        "value@1 start2@1",
    ),
    *(
        "value columns",
        "value@1 columns",
        "value columns start2",
        "value end1@-1",
        "value shape start1",
    ),
)


def inner_segments(
    tokens: Tokens, starts: np.ndarray, ends: np.ndarray, context: dict[str, np.ndarray]
) -> Segments:
    """Segments of the given stretches of text.

    `context` holds the columns container and columns, with a value for each stretch.
    """
    firsts = np.searchsorted(tokens.start, starts)
    visible, stretch = ranges(firsts, np.searchsorted(tokens.start, ends))
    level = (
        tokens.depth[visible] - (tokens.depth[firsts] - (tokens.kind[firsts] == Kind.OPEN))[stretch]
    )
    shown = level <= 1
    view = View(tokens, visible[shown], stretch[shown])
    parentheses = _Parentheses(view, inside=level[shown] == 1)
    value = _value_phrases(view, parentheses)
    first, last = view.cut(_cuts(view, parentheses, value))

    columns = {name: values[view.runs.ids[first]] for name, values in context.items()}
    segments = view.segments(first, ends, columns)
    columns |= {
        **view.ngrams("end", last, 4, -1),
        **view.ngrams("start", first, 3, 1),
        "end_pos": view.pos[last],
        "start_pos": view.pos[first],
        "size": size_class(last - first),
        "is_first": first == view.runs.first[first],
        "value": value[first],
        "hides": np.searchsorted(tokens.start, segments.end) - view.visible[first]
        > last - first + 1,
    }
    columns |= _parenthesis_columns(view, parentheses, segments.runs, first, last)
    columns |= _statement_columns(view, parentheses, first, last)
    columns |= _naming_columns(view, parentheses, segments, first, last)
    return segments


class _Parentheses:
    """For each token, the parenthesis around it or else the next one."""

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


def _value_phrases(view: View, parentheses: _Parentheses) -> np.ndarray:
    """1 in the words that point to a value, 2 from there to the next comma, and 0 elsewhere."""
    points = view.tokens.inside(VALUE)[view.visible]
    comma = (view.kind == Kind.COMMA) & ~parentheses.inside
    following = view.runs.last_where(points) > view.runs.last_where(comma)
    return np.where(points, 1, following * 2)


def _cuts(view: View, parentheses: _Parentheses, value: np.ndarray) -> np.ndarray:
    runs, kind, inside = view.runs, view.kind, parentheses.inside
    before = runs.shift(kind, -1)
    noun, after_noun = kind == Kind.NOUN, before == Kind.NOUN
    # A bunsetsu begins at a content word, unless that goes on with a compound noun.
    content = among(kind, Kind.NOUN, Kind.OTHER)
    verb = (
        (kind == Kind.PREDICATE)
        & ~after_noun
        & ~view.is_word("し する いる い おい よる より つい")
    )
    branch = noun & runs.shift(view.is_word("の"), -1) & view.is_word("0")  # 第五条の二
    bunsetsu = (content & ~(after_noun & noun) & ~branch) | verb
    bunsetsu |= (
        after_noun & runs.shift(view.is_word("中 後 前 等 上 際 ほか うち 以後 当該"), -1) & noun
    )
    brackets = (Kind.OPEN, Kind.CLOSE, Kind.QUOTATION)
    near_parenthesis = count(bunsetsu, runs.index, parentheses.open, 3) < 3
    last_word = runs.shift(kind, 1) == Kind.OPEN
    return (
        among(kind, *brackets)
        | among(before, *brackets, Kind.STOP)
        | parentheses.cue_start
        | (inside & ((kind == Kind.STOP) | (before == Kind.COMMA)))
        | (runs.shift(parentheses.case, -1) & (kind != Kind.COMMA))
        | (inside & view.is_word("を と") & (runs.shift(kind, 1) == Kind.COMMA))
        | (
            ~inside
            & (parentheses.open >= 0)
            & ((bunsetsu & near_parenthesis) | (last_word & ~noun))
        )
        | (~inside & bunsetsu & (parentheses.term >= 0))
        | ((value == 1) & ((runs.shift(value, -1) != 1) | view.is_word("当該")))
        | ((value == 2) & after_noun & ~noun)
    )


def _parenthesis_columns(
    view: View, parentheses: _Parentheses, runs: Runs, first: np.ndarray, last: np.ndarray
) -> dict[str, np.ndarray]:
    kind = view.kind
    open_, close = parentheses.open[first], parentheses.close[first]
    inside = parentheses.inside[first]
    bracket = kind[first] * among(kind[first], Kind.OPEN, Kind.CLOSE, Kind.QUOTATION, Kind.STOP)
    next_open = runs.next_where(kind[first] == Kind.OPEN)
    after = np.where((close >= 0) & (close < view.runs.last[first]), close + 1, -1)
    return {
        "place": 1 + inside + 2 * bracket + 32 * parentheses.cue_start[first],
        "shape": parentheses.shape[first],
        "shape_after": pick(parentheses.shape, after),
        "opens_again": pick(kind, after) == Kind.OPEN,
        "to_open": np.clip(next_open - runs.index, 0, 4) * ~inside,
        "size_of_paren": size_class(close - open_),
        "head": pick(view.runs.shift(view.word, -1), open_),
        "paren_head": pick(view.runs.shift(view.word, -1), close),
        **view.ngrams("opening", np.where(open_ >= 0, open_ + 1, -1), 2, 1),
        **view.ngrams("closing", np.where(close >= 0, close - 1, -1), 5, -1),
    }


def _statement_columns(
    view: View, parentheses: _Parentheses, first: np.ndarray, last: np.ndarray
) -> dict[str, np.ndarray]:
    runs, inside = view.runs, parentheses.inside[first]
    edge = among(view.kind, Kind.OPEN, Kind.CLOSE, Kind.STOP)
    begin = runs.last_where(edge)[first]
    end = np.where(inside, runs.next_where(edge)[last], -1)
    cue = runs.next_where(parentheses.cue_start)[first]
    cue = np.where((cue >= 0) & (cue < end), cue, -1)
    return {
        **view.ngrams("cue", cue, 2, 1),
        **view.ngrams("statement_end", end, 3, -1),
        **view.ngrams("statement_start", np.where(end > begin, begin + 1, -1), 1, 1),
        "statement": inside * (1 + (begin > parentheses.open[first])),
        "case_before": inside * (1 + count(parentheses.case, begin, first - 1)),
        "case_ahead": inside * (1 + count(parentheses.case, first - 1, end)),
    }


def _naming_columns(
    view: View, parentheses: _Parentheses, segments: Segments, first: np.ndarray, last: np.ndarray
) -> dict[str, np.ndarray]:
    """How a segment stands to the next （以下「Y」という。）, and to the words between the two."""
    runs, kind, outside, tokens = view.runs, view.kind, ~parentheses.inside, view.tokens
    term = parentheses.term[first]
    open_ = pick(parentheses.open + 1, term) - 1
    named = (term >= 0) & (open_ > first)
    term, open_ = np.where(named, term, -1), np.where(named, open_, -1)
    after = np.where(named, np.minimum(parentheses.close[term] + 1, runs.last[first]), -1)

    quotation = pick(view.visible, parentheses.term)
    in_term = outside & (parentheses.term >= 0) & (kind == Kind.NOUN) & ~view.is_word("等 0 第")
    asked = np.flatnonzero(in_term)
    in_term[asked] = np.isin(
        quotation[asked] << 32 | view.word[asked], tokens.quoted_in << 32 | tokens.quoted_words
    )
    term_words = np.append(tokens.quoted_words, 0)
    term_first = term_words[np.searchsorted(tokens.quoted_in, quotation[first])] * named
    term_last = term_words[np.searchsorted(tokens.quoted_in, quotation[first], "right") - 1] * named

    predicate = outside & (kind == Kind.PREDICATE) & ~view.is_word("おい つい いる い")
    predicate &= runs.shift(kind, -1) != Kind.PREDICATE
    # 規定する is named by its noun.
    verb = np.where(view.is_word("する し さ"), runs.shift(view.word, -1), view.word)
    next_predicate = runs.next_where(predicate).take(last + 1, mode="clip")
    last_predicate = pick(runs.last_where(predicate) + 1, open_) - 1
    comma = outside & (kind == Kind.COMMA)
    clause_end = pick(runs.next_where(comma) + 1, after) - 1
    clause_end = np.where(named & (clause_end < 0), runs.last[first], clause_end)
    head = pick(runs.shift(view.word, -1), open_)
    noun = runs.last_where(kind == Kind.NOUN)[last]
    same_ahead = np.zeros(len(first), dtype=np.int64)
    for particle in ("が", "を", "に", "により"):
        holds = outside & view.is_word(particle)
        same_ahead += holds[last] * (1 + count(holds, last, open_, 1))
    next_comma = runs.next_where(comma).take(last + 1, mode="clip")
    return {
        "named": named * (1 + ~outside[first]),
        "term_first": term_first,
        "term_last": term_last,
        "in_term": runs.last_where(in_term)[last] >= first,
        "is_term": named & (view.word[first] == term_first),
        "term_left": count(in_term, np.maximum(runs.first[first], last - 30), last),
        "term_right": count(in_term, last, open_),
        "predicates": count(predicate, last, open_, 3),
        "commas": count(comma, last, open_),
        "subjects": count(outside & view.is_word("が"), last, open_, 1),
        "conjunctions": count(outside & (kind == Kind.CONJUNCTION), last, open_, 1),
        "distance": size_class(open_ - last),
        "next_predicate": pick(verb, np.where(next_predicate < open_, next_predicate, -1)),
        "last_predicate": pick(verb, np.where(last_predicate > last, last_predicate, -1)),
        "particle_after": pick(view.word, after),
        "predicate_after": count(predicate, after, clause_end, 1),
        "same_ahead": same_ahead,
        "head_again": named & (pick(view.word, noun) == head),
        "starts_like": pick(view.word, runs.first[first]) == view.word.take(last + 1, mode="clip"),
        **view.ngrams("next_end", np.where(next_comma < open_, next_comma, -1), 2, -1),
    }
