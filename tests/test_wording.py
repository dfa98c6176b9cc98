"""Numbers in sentences are plain and true at any size."""

import re
from math import inf

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from riddlewalk import wording
from riddlewalk.setting_words import digits_typed

NOT_FOR_PEOPLE = re.compile(r"\d[eE][-+]?\d|\b(nan|inf|None)\b|<NA>")
chances = st.floats(0, 1) | st.integers(0, 320).flatmap(
    lambda power: st.sampled_from([10.0**-power, 1 - 10.0**-power])
)
sizes = chances | st.floats(0, 1e300) | st.integers(0, 20).map(lambda power: 10.0**power)


def value(text):
    """The number that a text starts with."""
    digits, power, word = re.match(r"[<>]?([\d,.]+)(?: × 10\^(\d+)| (\w+illion))?", text).groups()
    power = power or {"million": 6, "billion": 9, "trillion": 12, None: 0}[word]
    return float(f"{digits.replace(',', '')}e{power}")


@given(chances, st.integers(1, 10))
@example(1.0, 2)
@example(0.5, 1)
@example(0.499, 2)
@example(1 - 1e-15, 3)
@example(0.500001, 3)
def test_a_percentage_is_near_its_chance_and_never_0_50_or_100_unless_it_is(chance, digits):
    text = wording.percent(chance, digits)
    assert not NOT_FOR_PEOPLE.search(text)
    if text.startswith("<"):
        assert 0 < 100 * chance < value(text)
    elif text.startswith(">"):
        assert value(text) < 100 * chance < 100
    else:
        assert value(text) == pytest.approx(100 * chance, rel=0.51 * 10 ** (1 - digits), abs=0)
    assert text != "100%" or chance == 1
    assert text != "50%" or abs(chance - 0.5) <= 1e-12


@given(st.lists(chances, max_size=5), st.integers(0, 6))
def test_a_column_of_percentages_is_never_0_or_100_unless_it_is(column, decimals):
    for chance, text in zip(column, wording.percents(column, decimals), strict=True):
        assert not NOT_FOR_PEOPLE.search(text)
        assert value(text) == pytest.approx(100 * chance, abs=1.01 * 10**-decimals)
        assert value(text) not in (0, 100) or value(text) == 100 * chance


@given(sizes)
def test_a_size_is_written_plainly(size):
    for write, error in ((wording.number, 1e-9), (wording.roughly, 0.05), (wording.points, 0.05)):
        assert not NOT_FOR_PEOPLE.search(write(size))
        assert value(write(size)) == pytest.approx(size, rel=error, abs=0)
    assert not NOT_FOR_PEOPLE.search(f"{wording.amount(size)} {wording.duration(size)}")
    assert (wording.amount(size) == "0") == (size == 0)
    assert value(wording.amount(size)) == pytest.approx(size, rel=0.05, abs=0.0051)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (wording.roughly(999_999), "1 million"),
        (wording.roughly(13 * 10**400), "1.3 × 10^401"),
        (wording.roughly(inf), "10^308 or more"),
        (wording.duration(0), "1 second"),
        (wording.duration(1e14), "3.2 million years"),
        (wording.signed(-1234.5678), "−1,235"),
        (wording.signed(2.5e-12), "2.5 × 10^−12"),
        (wording.with_margin(0.52141, 0.52093, 0.52189), "0.5214 ± 0.0005"),
        (wording.with_margin(-1234.5, -1262, -1207), "−1,230 ± 30"),
        (wording.points(1.02), "1 percentage point"),
        (wording.as_typed([0.00005]), "[0.00005]"),
        (digits_typed(1234.5), "1,234.5"),
        (digits_typed(2.5e300), "2.5 × 10^300"),
    ],
)
def test_examples(text, expected):
    assert text == expected
