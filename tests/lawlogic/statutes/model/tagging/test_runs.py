import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lawlogic.statutes.model.tagging.runs import Runs


@given(st.lists(st.integers(1, 5), min_size=1, max_size=6), st.sampled_from([-3, -2, -1, 1, 2, 3]))
def test_a_shift_never_looks_into_another_run(lengths, by):
    ids = np.repeat(np.arange(len(lengths)), lengths)
    expected = [
        at + by + 1 if 0 <= at + by < len(ids) and ids[at + by] == ids[at] else 0
        for at in range(len(ids))
    ]
    assert Runs(ids).shift(np.arange(len(ids)) + 1, by).tolist() == expected
