"""The segments and features of a sentence's top layer, which sees no parenthesis."""

import re
from functools import partial

import numpy as np

from lawlogic.statutes.model.tagging.runs import among, count, pick, ranges
from lawlogic.statutes.model.tagging.segments import Segments, View, size_class, templates
from lawlogic.statutes.syntax.tokens import Kind, Tokens

# What can end a part with no comma: 次の各号のいずれかに該当する|者は、
_BEFORE_TOPIC = re.compile("該当する|場合における|ときにおける|従業者が|この場合において(?![はも])")
_PENALTY = re.compile("に処[すし]|併科|罪を犯した")
_SHORT_ENDS = ("end1", "end2", "end3", "end4")

TEMPLATES = templates(
    clause="""
        end1, end2, end3, end4, end5, end6, end2 size, end2 end_pos, start1, start2, start3,
        start1 end3, start2 end2, start1 size is_first, end2@-1, end3@-1, end4@-1, end3@-2, end3@2,
        end2@1, end3@1, end4@1, start1@1, start2@1, end2 start1@1, end2 size@1 end2@1, end2 end2@1,
        end3 end3@1, end3 end3@-1, end3 is_first is_last, head end2, head_char end2,
        end2 has_predicate has_subject, closer, closer end2, closer end3, closer end_pos,
        closer end2 closer_before, closer end3 next_closer, closer next_closer start1,
        closer start2 end2, next_closer end4, ending3, ending5 end2, ending3 end3,
        end2 penalty next_closer, end1 closer penalty to_closer, end_pos next_closer start1@1,
        end3 closer start1@1, end_pos closer closer_before, end3 closer closer_before,
        end1 closer to_closer closer_before, end_pos end1 closer next_closer, start1 end3 closer,
        closer_end3, closer_end3 end3, next_closer_end3 end3
    """,
    condition="cue, cue next_closer, cue start1@1",
    katakana="end1, end_pos start_pos@1, start1, start1@1, closer end1",
    # Is a topic the unspoken subject of a condition (T3) or not (T2)?
    topic="if_closer next_closer closer_before, head, ending3 head_char",
    before_condition="""
        if_end3, if_verb2, if_verb3, if_verb4, if_verb1 if_subjects, if_verb2 if_object,
        if_subjects if_object, if_subject, if_after2, if_after1 if_verb2, head, head_char,
        if_subjects head_char, if_start1, if_start2, ending5, if_subjects if_first_case if_verb1,
        if_free, if_free closer_before, if_free head_char, if_free ending3, if_free if_verb2
    """,
    after_condition="head_char, was_end6, start1, if_closer, was_verb",
    # An item's type follows from the part that points to it.
    role="lead, pointer, lead pointer, lead end2, start1, end3",
)


def outer_segments(
    tokens: Tokens, sentences: np.ndarray, whole: np.ndarray, context: dict[str, np.ndarray]
) -> Segments:
    """Segments of the given sentences, each of which has tokens. A `whole` sentence is not cut.

    `context` holds the columns role, lead and pointer, with a value for each sentence.
    """
    starts = np.searchsorted(tokens.sentence, sentences)
    visible, stretch = ranges(starts, np.searchsorted(tokens.sentence, sentences, "right"))
    shown = (tokens.depth[visible] == 0) | (visible == starts[stretch])
    view = View(tokens, visible[shown], stretch[shown])
    penalty = view.runs.any(tokens.inside(_PENALTY)[view.visible])
    katakana = tokens.katakana[sentences][view.runs.ids]
    first, last = view.cut(_cuts(view, penalty, katakana) & ~whole[view.runs.ids])

    columns = {name: values[view.runs.ids[first]] for name, values in context.items()}
    columns |= {
        "penalty": penalty[first],
        "katakana": katakana[first],
        "clause": columns["role"] == 0,
    }
    segments = view.segments(first, tokens.sentence_starts[sentences + 1] - 1, columns)
    columns |= _own_columns(view, first, last)
    columns |= _clause_columns(view, segments, first, last)
    return segments


def _cuts(view: View, penalty: np.ndarray, katakana: np.ndarray) -> np.ndarray:
    kind, runs = view.kind, view.runs
    before = runs.shift(kind, -1)
    binds = (
        view.is_word("は も ば") & (kind == Kind.PARTICLE) & (runs.shift(kind, 1) != Kind.AUXILIARY)
    )
    begins_phrase = among(kind, Kind.NOUN, Kind.OTHER, Kind.QUOTATION, Kind.PREDICATE)
    after_predicate = among(before, Kind.PREDICATE, Kind.AUXILIARY)
    connective = view.is_word("ただし 但し 但 なお また") & (runs.index == runs.first)
    before_topic = view.tokens.inside(_BEFORE_TOPIC)[view.visible]
    cuts = (
        (before == Kind.COMMA)
        | runs.shift(binds, -1)
        | runs.shift(connective, -1)
        | (runs.shift(before_topic, -1) & ~before_topic)
        | (penalty & after_predicate & (kind == Kind.NOUN))  # 資料を汚損した|者は
        # Katakana laws often have no punctuation at all.
        | (katakana & (view.is_word("亦 此 此の 但し") | runs.shift(view.is_word("但し"), -1)))
        | (katakana & begins_phrase & (after_predicate | runs.shift(view.is_word("て 外 得"), -1)))
    )
    return cuts & ~among(kind, Kind.COMMA, Kind.STOP)


def _final_words(view: View, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """Each segment's last token but for a comma."""
    return last - ((view.kind[last] == Kind.COMMA) & (last > first))


def _ends_condition(view: View) -> np.ndarray:
    """Whether a token completes one of the labelling guide's endings of a condition."""
    runs, is_word = view.runs, view.is_word
    before = partial(runs.shift, by=-1)
    # とき or 場合 and what may follow them: 場合であつても, ときに限り, 場合を除くほか
    tail = is_word("は も に で を て の あつ おい 於 除き 除く 限り ほか 外 と 雖")
    case = pick(is_word("とき 場合"), runs.last_where(~tail))
    after_predicate = before(among(view.kind, Kind.PREDICATE, Kind.AUXILIARY))
    return (
        (case & is_word("は も て 除き 限り"))
        | (case & is_word("ほか 外") & ~runs.shift(is_word("とき 場合"), -2))
        | (is_word("ば 限り") & after_predicate)
        | (is_word("は") & before(is_word("に") & after_predicate))
        | (is_word("は") & before(is_word("間") & before(is_word("いる ある"))))
        | (
            is_word("は")
            & before(is_word("て") & before(is_word("当たつ あたつ 当つ 際し あつ 在り")))
        )
    )


def _own_columns(view: View, first: np.ndarray, last: np.ndarray) -> dict[str, np.ndarray]:
    runs, kind = view.runs, view.kind
    head = runs.last_where((kind == Kind.NOUN) & ~view.is_word("等"))[last]
    final = _final_words(view, first, last)
    condition = _ends_condition(view)[final] * (1 + view.is_word("て")[final])
    ends = view.ngrams("end", last, 6, -1)
    # Conditions all end alike to the CRF, so that the rare endings gain from the common ones.
    ends |= {name: np.where(condition, condition, ends[name]) for name in _SHORT_ENDS}
    return {
        **ends,
        "condition": condition,
        "cue": view.ngrams("cue", final, 3, -1)["cue3"],
        **view.ngrams("start", first, 3, 1),
        **view.ngrams("ending", runs.last[first], 5, -1),
        "end_pos": np.where(condition, condition, view.pos[final]),
        "start_pos": view.pos[first],
        "head": pick(view.word, head) * (condition == 0),
        "head_char": pick(view.last_char, head) * (condition == 0),
        "size": size_class(last - first),
        "is_first": first == runs.first[first],
        "is_last": last == runs.last[first],
        "has_predicate": runs.last_where(kind == Kind.PREDICATE)[last] >= first,
        "has_subject": runs.last_where(view.is_word("が"))[last] >= first,
    }


def _clause_columns(
    view: View, segments: Segments, first: np.ndarray, last: np.ndarray
) -> dict[str, np.ndarray]:
    """What lies ahead: the closers, which are segments that look like the end of a part."""
    words, runs, own = view.runs, segments.runs, segments.columns
    final = _final_words(view, first, last)
    case_word = words.last_where(view.is_word("とき 場合 際し 当たつ あたつ 限り 間"))[final]
    particle = view.is_word("は も") & (view.kind == Kind.PARTICLE)
    condition = own["condition"] > 0
    topic = particle[final] & ~condition
    closes = condition | topic | own["is_last"]
    # A plain は can mark a subject; the は of については cannot.
    plain = words.shift(view.kind, -1)[final] != Kind.PARTICLE
    shape = condition * 1 + topic * (2 + plain) + own["is_last"] * 4
    closer = runs.next_where(closes)
    next_closer = runs.shift(closer + 1, 1) - 1

    ahead = runs.shift(runs.next_where(condition) + 1, 1) - 1
    if_end = np.where(topic & (ahead >= 0), last[ahead], -1)
    # The last of several joined conditions counts as much as the first.
    joined = pick(next_closer + 1, ahead) - 1
    joined_end = np.where((if_end >= 0) & pick(condition, joined), last[joined], if_end)
    verb_end = np.where(if_end >= 0, np.maximum(case_word[ahead], first[ahead] + 1) - 1, -1)
    verb_end = np.where(pick(case_word < first, ahead) & (if_end >= 0), if_end - 1, verb_end)
    ga, wo = view.is_word("が"), view.is_word("を")
    subject = pick(words.last_where(ga) + 1, if_end) - 1
    subject = np.where(subject > last, subject, -1)
    first_case = words.next_where(ga | wo).take(last + 1, mode="clip")
    # 必要があると認める and its like have a が, yet the topic does the judging.
    acts = view.is_word("認める 認め 思料 判断 知つ 受け 発見 しよう")
    free = count(ga, last, if_end, 1) + 2 * count(acts, last, joined_end, 1)
    free += 4 * (joined_end > if_end) * (1 + count(ga, if_end, joined_end, 1))
    # A condition can also come before its topic.
    was = runs.shift(runs.last_where(closes) + 1, -1) - 1
    was = np.where(topic & pick(condition, was), was, -1)
    was_end = np.where(was >= 0, last[was], -1)
    opener = pick(runs.shift(runs.last_where(closes) + 1, -1), was) - 1
    return {
        "closer": shape[closer],
        "closer_end3": own["end3"][closer],
        "next_closer_end3": pick(own["end3"], next_closer),
        "to_closer": np.minimum(closer - runs.index, 3),
        "next_closer": pick(shape, next_closer),
        "closer_before": runs.shift(pick(shape, runs.last_where(closes)), -1),
        "topic": shape * topic * own["clause"],
        "before_condition": (if_end >= 0) * (1 + plain + 2 * count(topic, runs.index, ahead, 1)),
        "was_verb": pick(words.shift(view.word, -3), pick(case_word + 1, was) - 1),
        "if_closer": (if_end >= 0) * (1 + count(topic, runs.index, ahead, 1)),
        **view.ngrams("if_end", if_end, 3, -1),
        **view.ngrams("if_verb", verb_end, 4, -1),
        **view.ngrams("if_after", np.where(subject >= 0, subject + 1, -1), 2, 1),
        **view.ngrams("if_start", np.where(if_end >= 0, last + 1, -1), 2, 1),
        "if_subject": pick(words.shift(view.word, -1), subject),
        "if_subjects": count(ga, last, if_end) + (if_end >= 0),
        "if_object": count(wo, np.maximum(subject, last), if_end, 1),
        "if_first_case": pick(view.word, np.where(first_case <= if_end, first_case, -1)),
        "after_condition": (was >= 0)
        * (1 + count(ga, np.maximum(words.first[first], pick(last, opener)), was_end, 1)),
        **view.ngrams("was_end", was_end, 6, -1),
        "if_free": (1 + free) * (if_end >= 0),
    }
