"""Features for the tagger's hardest question: where does the phrase begin that a term names?"""

import numpy as np

from lawlogic.statutes.model.tagging.parentheses import Parentheses
from lawlogic.statutes.model.tagging.runs import among, count, pick
from lawlogic.statutes.model.tagging.segments import View, size_class
from lawlogic.statutes.syntax.tokens import Kind


def naming_columns(
    view: View, parentheses: Parentheses, first: np.ndarray, last: np.ndarray
) -> dict[str, np.ndarray]:
    """How a segment stands to the next （以下「Y」という。）, and to the words between the two."""
    if not parentheses.names.any():
        return {"named": np.zeros(len(first), dtype=bool)}  # It is the gate of all the others.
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
    since = np.searchsorted(tokens.quoted_in, quotation[first])
    until = np.searchsorted(tokens.quoted_in, quotation[first], "right")
    term_first, term_last = term_words[[since, until - 1]] * (named & (until > since))

    predicate = outside & (kind == Kind.PREDICATE) & ~view.is_word("おい つい いる い")
    predicate &= runs.shift(kind, -1) != Kind.PREDICATE
    # 規定する is named by its noun.
    verb = np.where(view.is_word("する し さ"), runs.shift(view.word, -1), view.word)
    # These only link two nouns (第五条に規定する施設), so no earlier phrase depends on them.
    linking = view.is_word("掲げる 係る よる より 関する 対する 基づく おけ 規定")
    takes_arguments = predicate & ~linking & ~(view.is_word("する") & runs.shift(linking, -1))
    takes_arguments &= ~(view.is_word("定める") & runs.shift(view.is_word("に で"), -1))
    next_verb = runs.next_where(takes_arguments).take(last + 1, mode="clip")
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
    # What ends the next run of nouns tells a list (図書、記録|及び写真) from a new phrase.
    joint = outside & among(kind, Kind.PARTICLE, Kind.CONJUNCTION) & ~view.is_word("の")
    next_joint = runs.next_where(joint | view.is_word("他")).take(last + 1, mode="clip")
    final = last - ((kind[last] == Kind.COMMA) & (last > first))
    noun_char = pick(view.last_char, noun)
    return {
        "next_joint": pick(view.word, np.where(next_joint < open_, next_joint, -1)),
        "final_kind": kind[final] + 16 * (final < last),
        "final_pos": view.pos[final] * 2 + (final < last),
        "noun_char": noun_char,
        "rhymes": noun_char == pick(runs.shift(view.last_char, -1), open_),
        "named": named * (1 + ~outside[first]),
        "term_first": term_first,
        "term_last": term_last,
        "in_term": runs.last_where(in_term)[last] >= first,
        "is_term": named & (view.word[first] == term_first),
        "term_left": count(in_term, np.maximum(runs.first[first], last - 30), last),
        "term_right": count(in_term, last, open_),
        "predicates": count(predicate, last, open_, 3),
        "verbs": count(takes_arguments, last, open_, 3),
        "next_verb": pick(verb, np.where(next_verb < open_, next_verb, -1)),
        "next_verb_pos": pick(view.pos, np.where(next_verb < open_, next_verb, -1)),
        "verb_after": count(takes_arguments, after, clause_end, 1),
        "commas": count(comma, last, open_),
        "subjects": count(outside & view.is_word("が"), last, open_, 1),
        "conjunctions": count(outside & (kind == Kind.CONJUNCTION), last, open_, 1),
        "distance": size_class(open_ - last),
        "next_predicate": pick(verb, np.where(next_predicate < open_, next_predicate, -1)),
        "last_predicate": pick(verb, np.where(last_predicate > last, last_predicate, -1)),
        "particle_after": pick(view.word, after),
        "same_ahead": same_ahead,
        "head_again": named & (pick(view.word, noun) == head),
        "starts_like": pick(view.word, runs.first[first]) == view.word.take(last + 1, mode="clip"),
        **view.ngrams("next_end", np.where(next_comma < open_, next_comma, -1), 2, -1),
    }
