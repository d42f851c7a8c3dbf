from lawlogic.statutes.law import Sentence
from pipeline.views.site.grids import grid, stretches


def test_a_cell_stays_under_its_heading_when_cells_are_merged_or_empty():
    columns = [0, 1, 2, 4, 1, 2, 2, 4, 2, 4, 1, 4, 0]
    sentences = [Sentence("", column=column) for column in columns]
    runs = list(stretches(sentences))
    assert [in_table for in_table, _ in runs] == [False, True, False]
    assert [[cell.sentences for cell in row] for row in grid(sentences, runs[1][1])] == [
        [[1], [2], [3]],
        [[4], [5, 6], [7]],
        [[], [8], [9]],
        [[10], [], [11]],
    ]
