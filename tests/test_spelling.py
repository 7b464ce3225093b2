"""A short exact number is printed whole; the rest share their decimals, and are marked."""

import pytest

from site_builder.words.numbers import equals, spelling


@pytest.mark.parametrize(
    ("values", "sign", "shown"),
    [
        ((1, -1.25, 10.5, 1.015625), "=", "1 −1.25 10.5 1.015625"),
        ((0.1 * 3, 123456789, 0), "=", "0.3 123456789 0"),
        ((-1.42367554, 0.56072998, -0.86294556), "≈", "−1.42 0.56 −0.86"),
        ((1 / 30, 0.50001234, 0.125), "≈", "0.033 0.500 0.125"),
        ((-0.00269512345, 2), "≈", "−0.003 2"),
        ((1e12 / 3, 1e-7 / 3), "≈", "3.33 × 10¹¹ 3 × 10⁻⁸"),
    ],
)
def test_numbers_that_are_read_together(values, sign, shown):
    assert (equals(*values), " ".join(map(spelling(values), values))) == (sign, shown)
