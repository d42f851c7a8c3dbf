from itertools import pairwise

from lawlogic.statutes.law import Sentence
from lawlogic.statutes.syntax import tokens as tokenising
from lawlogic.statutes.syntax.sentence import ParsedSentence
from lawlogic.statutes.syntax.tokens import Kind


def tokenise_sentences(texts):
    return tokenising.tokenise_sentences([ParsedSentence(0, Sentence(text)) for text in texts])


def test_a_sentence_keeps_the_kind_of_each_word():
    sentences = [
        ParsedSentence(0, Sentence(text))
        for text in ("", "本を貸す。", "町は、図書室（「分室」を含む。）")
    ]
    tokenising.tokenise_sentences(sentences)
    assert [sentence.kinds for sentence in sentences] == ["", "npvv.", "np,nnn(qqqqpvv.)"]
    assert sentences[2].phrase(0, 6).last_noun().text == "図書室"


def surfaces(tokens):
    edges = [*tokens.start.tolist(), len(tokens.text)]
    return [tokens.text[a:b].rstrip("\n") for a, b in pairwise(edges)]


def test_a_quotation_is_one_token_and_parentheses_have_depth():
    tokens = tokenise_sentences(["本（以下「町の資料」という。）", "", "棚"])
    assert surfaces(tokens) == ["本", "（", "以下", "「町の資料」", "と", "いう", "。", "）", "棚"]
    assert tokens.depth.tolist() == [0, 1, 1, 1, 1, 1, 1, 1, 0]
    assert tokens.sentence.tolist() == [0] * 8 + [2]
    assert tokens.kind[3] == Kind.QUOTATION


def test_a_law_number_goes_with_the_word_before():
    assert surfaces(tokenise_sentences(["条例（令和元年条例第一号）の"])) == [
        "条例（令和元年条例第一号）",
        "の",
    ]


def test_characters_that_mecab_drops_do_not_shift_offsets():
    tokens = tokenise_sentences(["本　\0\t\x0b\xd0\ud800\n棚", "机"])
    assert tokens.start[-2:].tolist() == [8, 10]


def test_katakana_laws_get_the_words_of_modern_ones():
    old, new = (
        tokenise_sentences(["館長ハ資料ヲ管理ス"]),
        tokenise_sentences(["館長は資料を管理す"]),
    )
    assert old.word.tolist() == new.word.tolist()
    assert not tokenise_sentences(["デジタルカメラ"]).katakana[0]
