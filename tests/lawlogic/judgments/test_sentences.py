import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawlogic.judgments.readers.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["This is Ash v. Oak again.", "It binds us."],
        ["He relied on s. 3(1) of the Act.", "That was wrong."],
        ["See para. 4 and paras. 7-9 of Sch. 2.", "They are clear."],
        ["Kite Co. Ltd. sold the string.", "It broke."],
        ["He sued Kite Ltd.", "The claim failed."],
        ["Fern et al. take another view.", "I do not."],
        ["Elm L.J. and Yew M.R. agreed.", "So do I."],
        ["It is Ash v. Oak [2080] 1 W.L.R. 12, 15.", "Nothing turns on it."],
        ["It is Ash v. Oak (1880) 2 Esp. 75 and no other.", "Nothing turns on it."],
        ["The report (Cmnd. 123) says so.", "Mr. Fern disagreed."],
        ["She was entitled to do so.", "Mr Fern refused."],
        ["It was 25 per cent.", "His share was less."],
        ["He said: “It is late.", "It was always late.", "Why wait?”", "The judge agreed."],
        ["2. The second point is short.", "It fails."],
        ["“A kite . . . may be flown.”", "That is all."],
    ],
)
def test_splits_where_a_lawyer_would(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@given(
    st.lists(
        st.sampled_from(["The", "v.", "end.", "“A", "so.”", "3.", "(a)", "…", "Ltd.", "?"]),
        min_size=1,
    )
)
def test_no_character_is_lost(words):
    text = " ".join(words)
    assert "".join(split_sentences(text)).replace(" ", "") == text.replace(" ", "")
