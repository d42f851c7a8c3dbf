import json
import random
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def example():
    return Path(__file__).parents[3] / "examples" / "judgment.txt"


@pytest.fixture(scope="session")
def write_labels():
    """Invented judgments whose roles and relevance follow from their words."""

    def write(path, count, seed=0):
        generator = random.Random(seed)
        stock = [
            ("FACT", False, "The tenant painted the {} of the house in 2050 ."),
            ("BACKGROUND", True, "The statute provides that a {} is a fixture ."),
            ("FRAMING", False, "It seems to me that the {} is of no importance to the court ."),
        ]
        with path.open("w") as file:
            for number in range(count):
                lines = [
                    (role, relevant, text.format(f"door{generator.randrange(10**6)}"))
                    for role, relevant, text in generator.choices(stock, k=30)
                ]
                lines.append(("DISPOSAL", True, "I would dismiss the appeal ."))
                sentences = [
                    {
                        "judge": "ash",
                        "paragraph": str(i // 3 + 1),
                        "text": t,
                        "role": r,
                        "relevant": y,
                    }
                    for i, (r, y, t) in enumerate(lines)
                ]
                print(json.dumps({"id": f"case-{number}", "sentences": sentences}), file=file)
        return path

    return write
