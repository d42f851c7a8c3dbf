import pickle
from dataclasses import FrozenInstanceError

import pytest

from lawlogic import Part
from lawlogic.frozen import quick


def test_what_is_built_quickly_is_the_frozen_class_itself():
    part, usual = quick(Part)("C", 0, 0, 2, "置く", parent=3), Part("C", 0, 0, 2, "置く", 1, 3, 1.0)
    assert type(part) is Part
    assert (part, hash(part), pickle.loads(pickle.dumps(part))) == (usual, hash(usual), usual)
    with pytest.raises(FrozenInstanceError):
        part.start = 1
