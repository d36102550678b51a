import pytest

from id3core.wording import quantity


@pytest.mark.parametrize(
    "value, spread, text",
    [
        (5.636022, 0.8073, "5.636"),
        (206855.8169, 115393.0, "206,856"),
        (1e9 + 0.256, 1.02, "1,000,000,000.26"),
        (0.00001031234, 0.000001, "0.00001031"),
        (-3.14159, 2.0, "-3.14"),
        (3.5123, 1e10, "3.51"),
        (1234.5678, 0.0, "1,234.5678"),
        (100.0, 3.0, "100"),
        (1.23456e-30, 1e-30, "1.23e-30"),
        (1.23456e40, 1e39, "1.235e+40"),
        (-0.0, 1.0, "0"),
    ],
)
def test_a_quantity_has_the_digits_that_its_spread_calls_for(value, spread, text):
    assert quantity(value, spread) == text
