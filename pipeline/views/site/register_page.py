"""What the template of a law's register needs to know: the cells of `lawlogic register`."""

from collections import Counter
from typing import Any

from pipeline.views.register import cells
from pipeline.views.register.gathering import Register


def register_context(register: Register) -> dict[str, Any]:
    duties = [line.duty for line in register.lines]
    return {
        "register": register,
        "cells": cells,
        "actors": Counter(
            name for duty in duties for name in dict.fromkeys([*duty.actors, *duty.actor_kinds])
        ).most_common(),
        "modalities": Counter(duty.modality for duty in duties).most_common(),
    }
