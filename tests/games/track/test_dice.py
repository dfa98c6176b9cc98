from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import riddlewalk
from in_process import game, load
from riddlewalk.pipeline.plan import Plan


@st.composite
def pools(draw):
    """A term of dice notation, and the same in icepool."""
    dice, sides = draw(st.integers(1, 5)), draw(st.integers(1, 12))
    die, kept = icepool.d(sides), draw(st.integers(1, dice))
    highest, lowest = die.highest(dice, kept), die.lowest(dice, kept)
    choices = {
        "": dice @ die,
        f"kh{kept}": highest,
        f"k{kept}": highest,
        f"kl{kept}": lowest,
        f"dl{dice - kept}": highest,
        f"dh{dice - kept}": lowest,
    }
    choice = draw(st.sampled_from(list(choices)))
    return f"{dice}d{sides}{choice}", choices[choice]


@settings(max_examples=40)
@given(pools(), pools(), st.booleans(), st.integers(0, 3))
def test_notation_against_icepool(first, second, subtracts, lowest):
    total = first[1] - second[1] if subtracts else first[1] + second[1]
    shift = max(lowest, total.min_outcome() == total.max_outcome()) - total.min_outcome()
    die = game(
        "board", die=f"{first[0]} {'-' if subtracts else '+'} {second[0]}{shift:+}"
    ).rules.die
    expected = {
        face + shift: Fraction(ways, total.denominator()) for face, ways in total.items() if ways
    }
    assert {face: Fraction(weight, die.total) for face, weight in die.pairs} == expected


@pytest.mark.parametrize(
    "spellings",
    [
        ["2d6", "d6+d6", "2W6", "2 D 6", "1d6 + 1d6", "2d6kh2", "2d6+1-1"],
        ["d100", "d%", "1D%"],
        ["4d6kh3", "4d6dl1", "4D6 KH 3", "4d6k3", "4d6d1"],
        ["d6-1", "d6 − 1", "[0, 1, 2, 3, 4, 5]", "6-d6"],
    ],
    ids=lambda spellings: spellings[0],
)
def test_spellings_of_one_die_share_their_shards_and_their_search(spellings):
    assert (
        len(
            {
                tuple(Plan(load([], ["games=board", f"die={die}"])).computation.efforts)
                for die in spellings
            }
        )
        == 1
    )


@pytest.mark.parametrize(
    ("die", "placement", "fraction"),
    [("d6+d8", [8, 9, 10], "94705/221184"), ("2d6kh1", [4, 5, 6], "156229/186624")],
)
def test_known_best_placements_with_the_die_as_it_was_written(die, placement, fraction):
    tables = riddlewalk.exact("board", die=die)
    assert (tables["rankings"].placement[0], tables["rankings"].exact_fraction[0]) == (
        placement,
        fraction,
    )
    assert f"With {die} and" in tables["summary"].answer[0]
    assert any(die in text.get_text() for text in riddlewalk.draw(tables, "rankings").texts)


def test_a_zero_changes_no_landing_and_only_takes_longer():
    ur = riddlewalk.simulate(
        "board", die={0: 1, 1: 4, 2: 6, 3: 4, 4: 1}, board_length=50, trials=50_000
    )
    moving = riddlewalk.exact("board", die={1: 4, 2: 6, 3: 4, 4: 1}, board_length=50)
    for name in ("landing_probability", "rankings"):
        assert ur[name].exact.equals(moving[name].exact)
    summary = ur["summary"].iloc[0]
    assert summary.exact_mean_rolls == pytest.approx(
        moving["summary"].exact_mean_rolls[0] * 16 / 15
    )
    assert (summary.mean_rolls, summary.verdict) == (
        pytest.approx(summary.exact_mean_rolls, rel=0.003),
        "agrees",
    )


@pytest.mark.parametrize(
    ("die", "words"),
    [
        ("d6-2", "can total -1"),
        ("d6-d8", "can total -7"),
        ("d6!", "exploding"),
        ("2d6!>5", "exploding"),
        ("d1-1", "never move"),
        ([0, 0], "never move"),
        ({0: 1e12, 1: 1}, "so seldom"),
        ("2d6kh3", "Keep from 1 to all 2"),
        ("d6 8", "such as"),
        ("d6 d8", "such as"),
        ("15d6+15d6", "1 to 20 dice"),
        ("d1000+1", "1,000"),
    ],
)
def test_dice_that_cannot_be_played_are_refused_saying_why(die, words):
    with pytest.raises(riddlewalk.RiddlewalkError, match=f"die: .*{words}"):
        game("board", die=die)


def test_d66_has_66_sides_and_a_note():
    with pytest.warns(UserWarning, match="not two dice read as digits"):
        assert riddlewalk.exact("board", die="d66")["rankings"].placement[0] == [64, 65, 66]
