"""The segments and features of the layers inside a part.

A layer sees a stretch's own words and those of its parentheses, but no parenthesis within those.
"""

import re

import numpy as np

from lawlogic.statutes.model.tagging.naming import naming_columns
from lawlogic.statutes.model.tagging.parentheses import Parentheses
from lawlogic.statutes.model.tagging.runs import Runs, among, count, pick, ranges
from lawlogic.statutes.model.tagging.segments import Segments, View, size_class, templates
from lawlogic.statutes.syntax.tokens import LIKE_A_NUMBER, Kind, Tokens

# The words that stand for the value of a two-column list: 当該各号に定める額
_VALUE_WORDS = (
    "(?:当該各号|当該?[イ-ト].{0,6}?|イ(?:から|又は|及び|、).{1,5}?|それぞれ次)に(?:定|掲)"
    "|次に定める"
)
VALUE = re.compile(_VALUE_WORDS)
# Only a stretch with one of these can hold a part.
CAN_HOLD_PARTS = re.compile(f"（(?!{LIKE_A_NUMBER}）)|」とあ|」は「|」を「|{_VALUE_WORDS}")
# The ER inside （…をいう。） has a label of its own, so that it cannot run on past the ） as the ER
# before （以下「…」という。） can.
ENCLOSED_MEANING = "ER()"

TEMPLATES = templates(
    place="""
        end1, end2, end3, start1, start2, size start1, start1@1, start2@1, start2@-1, end1@-1,
        end2@-1, end_pos start_pos@1, end_pos@-1 start_pos, shape, shape to_open
    """,
    # A head's type follows from what the parenthesis after it says.
    near_open="""
        closing3, closing5, opening2, shape start_pos end_pos@-1, shape end_pos start_pos@1,
        shape head, shape shape_after opens_again, shape size_of_paren, shape paren_head,
        shape end2, shape start1, shape in_compound, shape in_compound in_compound@1,
        shape in_compound@1 end1, shape in_compound is_first, shape in_compound end1@-1,
        shape echoed, shape echoed@1 end1
    """,
    # The statement that a segment inside a parenthesis belongs to.
    statement="""
        place closing3, place closing5, place opening1, shape end2, shape start1, cue2, cue2 end2,
        cue2 start1@1, cue2 case_before case_ahead, statement_end3, statement_start1, end4,
        statement_end3 case_before case_ahead, shape cue2 case_before case_ahead, start3@1,
        end2 case_before case_ahead cue2, start1 end1@-1 start1@1, start1 start1@1 start2@2
    """,
    # Reading-as, and the term of a naming parenthesis.
    quotation="start3@1, start2@2, start3@2, start2@-1, start2@-2, end3@-1, end2@-1 start2@1",
    # Where a named phrase begins.
    named="""
        end1, end2, end3, end4, start1@1, start2@1, start1, end1 predicates commas, end2 head,
        end2 next_predicate, end1 next_predicate, end1 term_first, end2 term_last,
        end1 term_last conjunctions, in_term, in_term@1 end1, in_term end1, term_left,
        end1 term_left term_right, end2 conjunctions commas, end1 distance, end2 start1@1,
        end1 particle_after, end2 subjects, end1 last_predicate, end1 is_term@1, end1 head_again,
        end1@-1 start1, end2 starts_like, end2 next_end2, is_first end2, end1 verbs, end2 verbs,
        end2 next_verb, end1 verbs commas, end1 verbs verb_after particle_after, end_pos verbs,
        end1 next_verb_pos, is_first verbs, is_first start1, end1 verbs same_ahead,
        end1 start1@1 verbs, end_pos start_pos@1, end1 start2@1, end_pos end_pos@-1 verbs,
        final_kind next_joint, final_kind next_joint verbs, final_pos, final_pos verbs,
        final_kind verbs, final_kind rhymes, noun_char end1, noun_char end1 verbs, end1 next_joint,
        final_kind start1@1, final_kind term_last, final_kind term_first, final_kind head,
        end3 verbs, final_kind in_term
    """,
    # The words that stand for a value.
    value="""
        columns, columns is_first, columns start2, start1@1, start2@1, end1, end1@-1, shape start1,
        value@1 start1, value@-1 start1, container columns
    """,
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
    parentheses = Parentheses(view, inside=level[shown] == 1)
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
        # The parenthesis that the segment's edges lie in. A part's two edges lie in the same.
        "enters": (parentheses.open + 1)[first]
        * (parentheses.inside & (view.kind != Kind.OPEN))[first],
        "leaves": (parentheses.open + 1)[last]
        * (parentheses.inside & (view.kind != Kind.CLOSE))[last],
        "hides": np.searchsorted(tokens.start, segments.end) - view.visible[first]
        > last - first + 1,
    }
    columns |= _parenthesis_columns(view, parentheses, segments.runs, first, last)
    columns |= _statement_columns(view, parentheses, first, last)
    columns |= naming_columns(view, parentheses, first, last)
    return segments


def _value_phrases(view: View, parentheses: Parentheses) -> np.ndarray:
    """1 in the words that point to a value, 2 from there to the next comma, and 0 elsewhere."""
    points = view.tokens.inside(VALUE)[view.visible]
    comma = (view.kind == Kind.COMMA) & ~parentheses.inside
    following = view.runs.last_where(points) > view.runs.last_where(comma)
    return np.where(points, 1, following * 2)


def _branch_numbers(view: View) -> np.ndarray:
    """The numerals that a の ties into a compound noun: 第五条の|二, 百分の|三."""
    shift = view.runs.shift
    numbered = shift(view.is_word("条 項 号 分 0"), -2)
    return view.is_word("0") & shift(view.is_word("の"), -1) & numbered


def _cuts(view: View, parentheses: Parentheses, value: np.ndarray) -> np.ndarray:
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
    branch = _branch_numbers(view)
    bunsetsu = (content & ~(after_noun & noun) & ~branch) | verb
    # A noun that serves as an adverb ends a bunsetsu too: 期間中|資料を
    adverb = view.is_word("際 ほか うち 以後 場合 とき ため それぞれ 他 当該")
    adverb |= view.is_word("中 後 前 上 間") & after_noun & ~runs.shift(adverb, -1)
    adverb = runs.shift(adverb, -1) & noun
    brackets = (Kind.OPEN, Kind.CLOSE, Kind.QUOTATION)
    near_parenthesis = count(bunsetsu, runs.index, parentheses.open, 4) < 4
    between_cases = (runs.last_where(parentheses.case) > parentheses.open) & inside
    last_word = runs.shift(kind, 1) == Kind.OPEN
    return (
        among(kind, *brackets)
        | among(before, *brackets, Kind.STOP)
        | parentheses.cue_start
        | (inside & ((kind == Kind.STOP) | (before == Kind.COMMA)))
        | (runs.shift(parentheses.case, -1) & (kind != Kind.COMMA))
        | (inside & view.is_word("を と") & (runs.shift(kind, 1) == Kind.COMMA))
        | (between_cases & ((kind == Kind.COMMA) & after_noun))
        | (
            ~inside
            & (parentheses.open >= 0)
            & (((bunsetsu | adverb) & near_parenthesis) | (last_word & ~noun))
        )
        | (~inside & (bunsetsu | adverb) & (parentheses.term >= 0))
        | ((value == 1) & ((runs.shift(value, -1) != 1) | view.is_word("当該")))
        | ((value == 2) & after_noun & ~noun)
    )


def _parenthesis_columns(
    view: View, parentheses: Parentheses, runs: Runs, first: np.ndarray, last: np.ndarray
) -> dict[str, np.ndarray]:
    kind = view.kind
    open_, close = parentheses.open[first], parentheses.close[first]
    inside = parentheses.inside[first]
    bracket = kind[first] * among(kind[first], Kind.OPEN, Kind.CLOSE, Kind.QUOTATION, Kind.STOP)
    next_open = runs.next_where(kind[first] == Kind.OPEN)
    after = np.where((close >= 0) & (close < view.runs.last[first]), close + 1, -1)
    to_open = np.clip(next_open - runs.index, 0, 4) * ~inside
    # A term's first word often comes again in its meaning, and a mere modifier's does not.
    keys = (parentheses.open + 1) << 32 | view.word
    echoed = ~inside & np.isin(keys[first], keys[parentheses.inside & (kind == Kind.NOUN)])
    branch = _branch_numbers(view)
    compound = (kind == Kind.NOUN) | view.runs.shift(branch, 1) | view.is_word("同 当該 各")
    before_compound = view.runs.last_where(~compound).take(open_ - 1, mode="clip")
    return {
        "near_open": to_open * (to_open < 4),
        "quotation": (kind[first] == Kind.QUOTATION) * (1 + inside),
        "echoed": echoed,
        "in_compound": ~inside & (open_ > first) & (before_compound < first),
        "place": 1 + inside + 2 * bracket + 32 * parentheses.cue_start[first],
        "shape": parentheses.shape[first],
        "shape_after": pick(parentheses.shape, after),
        "opens_again": pick(kind, after) == Kind.OPEN,
        "to_open": to_open,
        "size_of_paren": size_class(close - open_),
        "head": pick(view.runs.shift(view.word, -1), open_),
        "paren_head": pick(view.runs.shift(view.word, -1), close),
        **view.ngrams("opening", np.where(open_ >= 0, open_ + 1, -1), 2, 1),
        **view.ngrams("closing", np.where(close >= 0, close - 1, -1), 5, -1),
    }


def _statement_columns(
    view: View, parentheses: Parentheses, first: np.ndarray, last: np.ndarray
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
        "case_ahead": inside * (1 + count(parentheses.case, np.maximum(first - 1, 0), end)),
    }
