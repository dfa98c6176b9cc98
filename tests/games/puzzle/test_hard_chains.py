"""Chains with rare exits, extreme weights or many states: each value is right, or it is null."""

import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import riddlewalk
from in_process import game, solved
from puzzles import box, duel, exploding_die, heads_in_a_row, puzzle, ruin, two_runs, until_six
from riddlewalk.games.puzzle.chain import listing
from riddlewalk.games.puzzle.exact import elimination, equations, in_fractions, iteration, solution
from riddlewalk.games.puzzle.exact.result import Solution


def close(expected, rel=1e-10):
    """By relative error alone, down to where floats lose their digits."""
    return pytest.approx(expected, rel=rel, abs=1e-315)


def exact(rules):
    """Return each outcome's chance, and the summary's row."""
    tables = riddlewalk.exact(rules)
    table = tables["win_probability"]
    return dict(zip(table.outcome, table.exact, strict=True)), tables["summary"].iloc[0]


@pytest.mark.parametrize("p", [0.1, 1e-12, 5e-17, 1e-300])
def test_the_duel(p):
    chances, _ = exact(duel(p))
    assert chances == close({"A": 1 / (3 - 2 * p), "B": (2 - 2 * p) / (3 - 2 * p)})


def test_15_heads_in_a_row():
    assert exact(heads_in_a_row(15, 0.3))[1].exact_mean_steps == close((0.3**-15 - 1) / 0.7)


def test_haddad_and_monmeges_chain():
    chances, summary = exact(two_runs(300))
    assert chances == close({-300: 0.7, 300: 0.3}) and summary.states == 599
    assert summary.exact_mean_steps == close(3.0 * 2**299 - 2)
    chances, summary = exact(two_runs(1500))  # no float can hold the chance of either run
    assert chances == close({-1500: 0.7, 1500: 0.3})
    assert np.isnan(summary.exact_mean_steps) and "10^308" in summary.answer


def test_a_loop_that_is_rarely_entered_and_more_rarely_left():
    moves = {0: [("end", 1 - 1e-12), (1, 1e-12)], 1: [(2, 1.0), ("end", 1e-18)]}
    moves[2] = [(1, 1.0), ("end", 1e-18)]
    loop = puzzle(moves=moves.get, outcome=lambda state: state == "end" or None)
    summary = riddlewalk.simulate(loop, trials=100)["summary"].iloc[0]
    assert summary.exact_mean_steps == close(1_000_001) and summary.verdict == "agrees"


@pytest.mark.parametrize("n", [15_000, pytest.param(999_999, marks=pytest.mark.slow)])
def test_a_fair_gamblers_ruin(n):
    chances, summary = exact(ruin(n // 3, 0, n))
    assert chances == close({0: 2 / 3, n: 1 / 3})
    assert summary.exact_mean_steps == close(n // 3 * (n - n // 3))


def test_a_state_to_which_all_others_lead_is_no_obstacle():
    assert exact(heads_in_a_row(3000, 0.875))[1].exact_mean_steps == close((0.875**-3000 - 1) * 8)


def test_a_rare_outcome_of_a_long_finite_game_is_not_cut_off(monkeypatch):
    monkeypatch.setattr(solution, "FIRST_LISTED", 256)
    chances, summary = exact(ruin(1, 0, 1000, (2, 1)))
    assert chances[1000] == close(1 / (2**1000 - 1)) and summary.states == 999


@pytest.mark.parametrize("side", [51, pytest.param(701, marks=pytest.mark.slow)])
def test_a_square_box(side):
    assert list(exact(box(side, 2))[0].values()) == close([1 / 4] * 4)


def test_rounding_errors_are_not_shown_as_digits():
    _, summary = exact(ruin(0, -5000, 5000))
    assert summary.exact_mean_outcome == 0 and 0 < summary.exact_mean_outcome_error < 1e-6
    assert "50% each" in summary.answer and "25,000,000 steps" in summary.answer


def by_elimination(rows):
    """From state 0, each ending's chance and the mean steps. None if a game might never end."""
    rows = {
        state: {"steps": Fraction(1)}
        | {to: Fraction(w) / sum(map(Fraction, row.values())) for to, w in row.items()}
        for state, row in enumerate(rows)
    }
    for state in sorted(rows, reverse=True):
        row = rows.pop(state)
        if (staying := row.pop(state, 0)) == 1:
            row, staying = {"never": Fraction(1)}, 0
        row = {to: value / (1 - staying) for to, value in row.items()}
        for other in rows.values():
            if share := other.pop(state, 0):
                for to, value in row.items():
                    other[to] = other.get(to, 0) + share * value
    return None if "never" in row else row


PRIZES = {"a": 0, "b": 1, "c": 1e250}
FLOATS = st.builds(
    lambda digit, power: digit * 10.0**power, st.floats(1, 9), st.integers(-300, 300)
)
WEIGHTS = [FLOATS, FLOATS.map(Fraction), st.floats(1, 9), st.floats(1e-20, 1) | st.just(1.0)]
# Each threshold between two methods, moved so that a small chain lies beyond it.
METHODS = {
    "as it comes": [],
    "too many bits for fractions": [(in_fractions, "MOST_BITS", 0)],
    "ordered": [(in_fractions, "MOST_STATES", -1), (equations, "SMALL_GROUP", 1)],
    "too large to order": [(equations, "SMALL_GROUP", 1), (elimination, "MOST_ORDERED", 0)],
    "iteration first": [(equations, "QUICK_WORK", 0)],
    "some iteration": [(equations, "MOST_ENTRIES", 2)],
    "only iteration": [(equations, "MOST_ENTRIES", 0)],
}


@st.composite
def chains(draw):
    """Each state's moves. A move along a ring makes loops common."""
    size, weights = draw(st.integers(1, 7)), draw(st.sampled_from(WEIGHTS))
    moves = st.dictionaries(st.sampled_from([*range(size), *PRIZES]), weights, max_size=3)
    ring = draw(st.integers(0, size - 1))
    rows = [{n + 1 if n + 1 < size else ring: draw(weights)} | draw(moves) for n in range(size)]
    rows[draw(st.integers(0, size - 1))]["b"] = draw(weights)
    for row in rows:
        if max(row.values()) < 1:  # they would be taken for chances
            row[min(row, key=str)] = draw(st.sampled_from([1, 1e300]))
    return rows


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=20)
@given(chains())
def test_any_weights_agree_with_a_solve_in_fractions(method, rows):
    rules = puzzle(moves=lambda state: rows[state].items(), outcome=PRIZES.get)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("riddlewalk.games.puzzle.chain.cost.PILOT_STEPS", 20)
        patch.setattr("riddlewalk.games.puzzle.exact.transitions.LENGTHS_BUDGET", 0)
        patch.setattr(iteration, "MOST_WORK", 2e5)
        for change in METHODS[method]:
            patch.setattr(*change)
        if (expected := by_elimination(rows)) is None:
            with pytest.raises(riddlewalk.RiddlewalkError, match="no ending can be reached"):
                solved(game(rules))
            return
        found = Solution(**solved(game(rules))[0])
    steps, may_be_null = expected.pop("steps"), method in ("some iteration", "only iteration")
    chances = dict(zip(found.outcomes, found.chances, strict=True))
    pairs = [(chances.get(PRIZES[name]), chance) for name, chance in expected.items()]
    pairs.append((found.mean_outcome, sum(Fraction(PRIZES[k]) * p for k, p in expected.items())))
    if steps > sys.float_info.max:
        assert found.mean_steps is None
    else:
        pairs.append((found.mean_steps, steps))
    for value, truth in pairs:
        assert (value is None and may_be_null) or value == close(
            float(truth), 1e-7 if may_be_null else 1e-10
        )
    if found.most_steps_left:
        assert found.most_steps_left >= (1 - 1e-10) * found.mean_steps


@pytest.fixture
def only_iteration(monkeypatch):
    monkeypatch.setattr(equations, "MOST_ENTRIES", 0)
    monkeypatch.setattr("riddlewalk.games.puzzle.exact.transitions.LENGTHS_BUDGET", 0)


def test_iteration_solves_a_cube(only_iteration):
    tables = riddlewalk.simulate(box(11, 3), trials=2000)
    assert list(tables["win_probability"].exact) == close([1 / 6] * 6)
    assert tables["summary"].verdict[0] == "agrees"


@pytest.mark.slow
def test_a_cube_of_99_is_solved():
    assert list(exact(box(99, 3))[0].values()) == close([1 / 6] * 6)


def test_iteration_leaves_a_very_rare_outcome_null_and_any_mean_that_needs_it(request):
    walls = box(11, 3, drift=10**4)
    rules = puzzle(
        walls.start, walls.moves, lambda place: {1: 1e30}.get(o := walls.outcome(place), o)
    )
    truth, _ = exact(rules)
    request.getfixturevalue("only_iteration")
    tables = riddlewalk.simulate(rules, trials=2000)
    table, summary = tables["win_probability"].set_index("outcome"), tables["summary"].iloc[0]
    assert truth[1e30] < 1e-23 and np.isnan(table.exact[1e30])
    assert table.exact[-1] == close(truth[-1]) and summary.verdict == "agrees"
    assert np.isnan(summary.exact_mean_outcome) and summary.answer.count("left out") == 2


def test_iteration_gives_no_answer_where_rounding_hides_the_exits(only_iteration):
    with pytest.warns(UserWarning, match="no exact answer"):
        tables = riddlewalk.exact(duel(1e-12))
    assert tables["win_probability"].empty and tables["summary"].states[0] == 2


def test_what_iteration_proves_less_finely_is_rounded(only_iteration):
    assert exact(duel(1e-6))[0]["A"] in [round(1 / (3 - 2e-6), places) for places in (8, 9)]


def test_an_endless_game_is_listed_only_until_the_rest_cannot_matter():
    found = Solution(**solved(game(exploding_die()))[0])
    assert found.states < 20_000 and not found.is_whole
    assert (found.mean_outcome, found.mean_steps) == close((4.2, 1.2))


def test_the_answer_says_that_endless_states_were_cut_off():
    tables = riddlewalk.simulate(until_six(), trials=5000)
    table, summary = tables["win_probability"], tables["summary"].iloc[0]
    assert list(table.exact[[0, 1, 49]]) == close([1 / 6, 5 / 36, 5**49 / 6**50])
    assert (summary.exact_mean_outcome, summary.exact_mean_steps) == close((6, 6))
    assert "cut off" in summary.answer and summary.verdict == "agrees"
    assert tables["summary"].states.isna().all() and len(table) < 200


@pytest.mark.parametrize(
    ("prize", "mean"),
    [
        (lambda n: 1.5**n, 3),
        (lambda n: 1.9**n, 19),
        (lambda n: (-1.5) ** n, -3 / 7),
        (lambda n: 2**n, None),  # St Petersburg
        (lambda n: (-2.0) ** n, None),
        (lambda n: 2**n / n, None),
        (lambda n: 1 + 1e-20 * 2**n, None),
    ],
)
def test_the_mean_prize_for_tossing_until_heads(prize, mean):
    _, summary = exact(until_six(prize, (1, 1)))
    assert summary.exact_mean_steps == close(2)
    if mean:
        assert summary.exact_mean_outcome == close(mean)
    else:
        assert np.isnan(summary.exact_mean_outcome) and "not settled" in summary.answer


@pytest.mark.parametrize("most", [11_000, 30_000])
def test_a_mean_that_grows_only_at_each_power_of_ten_has_not_settled(monkeypatch, most):
    monkeypatch.setattr(listing, "MOST_STATES", most)
    monkeypatch.setattr("riddlewalk.games.puzzle.exact.transitions.LENGTHS_BUDGET", 0)
    rules = puzzle(  # it passes n with chance 1 / n**4
        lambda: 2,
        lambda n: [(n + 1, (n - 1) ** 4), (-n, n**4 - (n - 1) ** 4)],
        lambda n: 10_000 ** len(str(-n - 1)) if n < 0 else None,
    )
    _, summary = exact(rules)
    assert np.isnan(summary.exact_mean_outcome) and "not settled" in summary.answer
    assert summary.exact_mean_steps == close(np.pi**4 / 90)
