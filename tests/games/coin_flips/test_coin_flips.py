import pytest

from riddlewalk import exact


@pytest.mark.parametrize("length", [1, 2, 100, 361])
def test_a_coin_is_turned_once_for_each_divisor_and_the_squares_end_down(length):
    coins = exact("coin_flips", row_length=length)["coins"]
    positions = range(1, length + 1)
    assert list(coins.flips) == [sum(n % k == 0 for k in positions) for n in positions]
    assert list(coins.position[coins.heads_down]) == [k * k for k in positions if k * k <= length]
