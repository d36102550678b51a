import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from id3core.report.page.thresholds import shortest
from id3core.table.intervals import spell

DAY = 86_400
FLOATS = st.floats(allow_nan=False, allow_infinity=False)


@pytest.mark.parametrize(
    ("below", "threshold", "above", "kind", "shown"),
    [
        (-3.7777777, -3.722222225, -3.6666667, "numeric", "-3.7"),
        (2, 2.5, 3, "numeric", "2"),  # 3 would move the rows that hold it
        (0.115, 0.115, 0.12, "numeric", "0.115"),
        (1210, 1480.5, 1751, "numeric", "1500"),
        (-0.3, -0.1, 0.1, "numeric", "0"),
        (1.23e-30, 1.5551e-30, 1.88e-30, "numeric", "1.6e-30"),
        (DAY - 100, DAY + 450.5, DAY + 1001, "date", "1970-01-02"),
        (3610, 3655.5, 3701, "time", "01:01"),
        (5, 7.123, 6, "numeric", "7.123"),  # no row is above it
    ],
)
def test_the_shortest_threshold(below, threshold, above, kind, shown):
    assert spell(shortest(threshold, np.array([below, above], float), kind), kind) == shown


@given(st.lists(FLOATS, min_size=1), FLOATS, st.sampled_from(["numeric", "date"]))
def test_no_row_changes_sides(numbers, threshold, kind):
    values = np.sort(numbers)
    assert np.array_equal(values <= shortest(threshold, values, kind), values <= threshold)
