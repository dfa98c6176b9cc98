"""What the board's and the coins' figures and sentences say, held against their tables."""

import re
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from hypothesis import example, given, reject, settings
from hypothesis import strategies as st

import riddlewalk
from boxes import problems, words
from riddlewalk.games.board.answer import spaced
from riddlewalk.games.board.figures.landing import landing_finding
from riddlewalk.games.board.figures.rankings import rankings_finding
from riddlewalk.games.board.report import report_tables
from riddlewalk.games.track.figures import setting
from riddlewalk.runs import headline
from riddlewalk.store.results import frame_results
from sentences import numbers

SMALL = {"board_length": 30, "jumps": {3: 20, 25: 4}}


def board(trials=0, **keys):
    return riddlewalk.simulate("board", trials=trials, **keys)


def shares(text):
    return [float(share) / 100 for share in re.findall(r"([\d.]+)%", text)]


def test_the_default_rankings_state_their_finding_on_one_scale():
    tables = board(1000)
    figure, table = riddlewalk.draw(tables, "rankings"), tables["rankings"]
    assert numbers(figure.finding) == [3, 4, 5, 6, 79.4, 343, 432, 1, 2, 7, 47.54, 3697, 7776]
    (axes,) = figure.axes
    assert [label.get_text() for label in axes.get_xticklabels()][::4] == ["0%", "100%"]
    left, right = axes.get_xticks()[[0, -1]]
    shown = table.groupby(["objective", "min_gap"], sort=False).head(3)
    bars = (np.array(axes.collections[1].get_segments())[..., 0] - left) / (right - left)
    assert not bars[:, 0].any() and bars[:, 1] == pytest.approx(list(shown.exact))
    dots = (axes.lines[-1].get_xdata() - left) / (right - left)
    assert dots == pytest.approx(list(shown.simulated))
    cells = [text.get_text() for text in axes.texts if text.get_text().endswith("%")]
    assert cells == [f"{chance:.1%}" for chance in [*shown.simulated, *shown.exact]]


def test_narrow_rankings_give_each_placement_in_words_with_no_rank_to_misread():
    shown = words(riddlewalk.draw(board(), "rankings", figure_width=3.25))
    assert "4, 5 and 6" in shown and "1, 2 and 7" in shown
    assert not any(re.match(r"\d+[:=]", text) for text in shown)


def test_own_placements_are_drawn_under_the_best():
    shown = words(riddlewalk.draw(board(placements=[[5, 6, 11]], top=1, min_gaps=1), "rankings"))
    assert [text for text in shown if text.isdecimal()] == [*"45656", "11", *"127"]
    assert "Your placements" in shown and shown.index("70.4%") == shown.index("79.4%") + 1
    shown = words(riddlewalk.draw(board(placements=[[2, 1000]], top=1, min_gaps=1), "rankings"))
    assert shown.index("2 and 1000") == shown.index("4, 5 and 6") + 1


@pytest.mark.parametrize(
    "keys",
    [
        {"min_gaps": list(range(1, 11)), "top": 50, "coins": 2},
        {"min_gaps": [1, 2, 3], "coins": 2, "overshoot": "bounce", "need": 2, **SMALL},
        {"min_gaps": [1, 2, 3, 4], "coins": 2, "overshoot": "stay", **SMALL},
        {"min_gaps": 1, "coins": 2, "die": {face: face**3 for face in range(1, 20)}, **SMALL},
    ],
    ids=lambda keys: str(keys)[:40],
)
def test_the_rankings_are_never_taller_than_wide(keys):
    tables = board(10, placements=[[n, n + 2, 29] for n in range(1, 20)], **keys)
    figure = riddlewalk.draw(tables, "rankings", title="Where would our class put its coins?")
    assert figure.get_figheight() <= figure.get_figwidth() and problems(figure) == []


@pytest.mark.parametrize(
    "keys",
    [{}, {"die": "2d6", "coins": 5}, {"need": 2, "min_gaps": 3, "board_length": 40}, SMALL],
    ids=str,
)
def test_each_finding_agrees_with_its_table(keys):
    tables = board(**keys)
    best, worst = tables["rankings"].groupby("objective").head(1).itertuples()
    finding = riddlewalk.draw(tables, "rankings").finding
    named = re.findall(r"is ([\d, and]+)", finding)
    assert list(map(numbers, named)) == [list(best.placement), list(worst.placement)]
    assert shares(finding) == pytest.approx([best.exact, worst.exact], rel=0.001, abs=1e-6)

    landings = tables["landing_probability"].set_index("space").exact
    finding = riddlewalk.draw(tables, "landing_probability").finding
    assert numbers(finding)[0] == landings.idxmax()
    stated = shares(finding)
    assert stated == pytest.approx([landings.max(), landings.iloc[-1]][: len(stated)], abs=0.005)
    assert (len(stated) == 2) == (keys != SMALL)


@pytest.mark.parametrize("length", [1, 3, 100])
def test_the_finding_on_the_row_of_coins_agrees_with_its_table(length):
    tables = riddlewalk.exact("coin_flips", row_length=length)
    down = tables["coins"].query("heads_down").position.tolist()
    total, count, *named = map(int, re.findall(r"\d+", riddlewalk.draw(tables, "coins").finding))
    assert (total, count, named[-1]) == (length, len(down), down[-1]) and set(named) <= set(down)


@pytest.mark.parametrize("overshoot", ["stay", "bounce"])
def test_a_coin_on_the_last_space_is_said_to_be_sure_and_does_not_lead(overshoot):
    tables = board(overshoot=overshoot, **SMALL)
    assert tables["rankings"].exact[0] == 1 and 30 in tables["rankings"].placement[0]
    others = tables["landing_probability"].set_index("space").exact.drop(30)
    figure, answer = riddlewalk.draw(tables, "rankings"), tables["summary"].answer[0]
    assert numbers(figure.finding) == [30, others.idxmax(), round(100 * others.max())]
    assert numbers(answer)[0] == 30 and f"{tables['summary'].exact_mean_rolls[0]:.2f}" in answer
    for text in (answer, " ".join(words(figure))):
        assert "game: race" in text and "best" not in text.lower() and "100.0%" not in text


@pytest.mark.parametrize(
    ("keys", "is_certain"),
    [
        ({"die": [3]}, True),
        ({"die": "d2", "coins": 2}, True),
        ({"die": {1: 10**14, 2: 1}}, False),
        ({"die": {1: 10**30, 2: 1}}, False),
        ({"die": {1: 10**15, 2: 1}, "jumps": {9: 11}}, False),
    ],
    ids=str,
)
def test_only_a_certain_survival_is_called_certain(keys, is_certain):
    (result,) = frame_results(board(**{"board_length": 12, "min_gaps": 1, "coins": 1} | keys))
    assert result.summary.best_chance == pytest.approx(1, abs=1e-12)
    for text in (result.summary.answer, rankings_finding(result), headline(result)["exact chance"]):
        assert bool(re.search("100%|every game", text, re.IGNORECASE)) == is_certain
    assert is_certain or not re.search("100%|every game", landing_finding(result), re.IGNORECASE)


def test_the_last_space_is_pointed_out_even_if_one_coin_is_not_enough():
    (result,) = frame_results(board(board_length=12, min_gaps=1, coins=2, overshoot="stay", need=2))
    best = result.tables["rankings"].placement[0]
    for text in (result.summary.answer, rankings_finding(result)):
        assert "12, the last space" in text and f"{best[0]} and {best[1]}" in text


def test_need_is_a_clause_of_its_own():
    (result,) = frame_results(board(need=2, board_length=20))
    assert numbers(setting(result)) == [20, 3, 6, 2]
    assert numbers(result.summary.answer)[:3] == [6, 3, 2]


@pytest.mark.parametrize(
    ("die", "length"),
    [({1: 1}, 1000), ({0: 2, 1: 3, 4: 1}, 11), (dict.fromkeys(range(1, 7), 1), 10), ({5: 1}, 3)],
)
def test_the_mean_rolls_have_their_fraction(die, length):
    @cache
    def rolls(space):
        if space >= length:
            return 0
        moves = sum(weight * rolls(space + face) for face, weight in die.items() if face)
        return Fraction(sum(die.values()) + moves, sum(die.values()) - die.get(0, 0))

    expected = [rolls(space) for space in reversed(range(length))][-1]
    tables = board(die=die, board_length=length, coins=1, top=1)
    summary = tables["summary"]
    assert summary.columns[-1] == "exact_mean_rolls_fraction"
    assert summary.exact_mean_rolls_fraction[0] == str(expected)
    assert summary.exact_mean_rolls[0] == pytest.approx(float(expected), rel=1e-12)
    note = report_tables(frame_results(tables)[0])[-1].note
    assert (f"({expected})" in note) == (expected.denominator > 1)


@pytest.mark.parametrize(
    "keys",
    [{}, {"die": "d2", "board_length": 600}, SMALL, {"board_length": 5, "overshoot": "stay"}],
    ids=str,
)
def test_the_mean_rolls_have_no_fraction_if_it_is_long_or_the_chances_have_none(keys):
    assert board(top=1, **keys)["summary"].exact_mean_rolls_fraction.isna().all()


@st.composite
def extreme_boards(draw):
    length = draw(st.sampled_from([1, 2, 3, 9]))
    weights = st.sampled_from([1, 2, 10**7])
    return {
        "board_length": length,
        "die": draw(st.dictionaries(st.sampled_from([0, 1, 2, 3, 1000]), weights, min_size=1)),
        "coins": draw(st.integers(1, min(3, length))),
        "need": draw(st.sampled_from([1, "all"])),
        "overshoot": draw(st.sampled_from(["leave", "leave", "stay"])),
        "placements": [[length]],
    }


@settings(max_examples=15)
@given(extreme_boards(), st.sampled_from([0, 1]))
@example({"board_length": 10**5, "coins": 4, "die": {0: 10**9, 1: 1, 2: 1}}, 0)
@example({"board_length": 1, "coins": 1, "die": [1]}, 1)
def test_sentences_read_well_at_their_extremes(keys, trials):
    if trials and (keys.get("overshoot") == "stay" or 0 in keys["die"]):
        trials = 0  # one such game can take millions of rolls
    try:
        (result,) = frame_results(board(trials, min_gaps=1, top=2, **keys))
    except riddlewalk.RiddlewalkError:
        reject()
    sentences = [result.summary.answer, rankings_finding(result), landing_finding(result)]
    sentences += [table.note for table in report_tables(result) if table.note]
    assert all(text[0].isupper() and text.endswith(".") for text in sentences)
    cells = headline(result).values()
    for text in [*sentences, setting(result), *cells]:
        assert not re.search(r"\de[-+]?\d|\b(nan|inf|None)\b|<NA>|  |-\d", text), text
        assert not re.search(r"(?<![\d,.])1 (roll|coin|space|game|placement)s", text), text
    best = result.tables["rankings"].exact[0]
    assert best == 1 or not re.search(r"(?<![\d.])100%", rankings_finding(result))
    assert best == 0 or shares(rankings_finding(result))[:1] != [0]


def test_a_headline_does_not_round_onto_a_half():
    assert 0.498 < shares(riddlewalk.draw(riddlewalk.exact("board", die="2d6")).finding)[0] < 0.5


def test_one_coin_is_ranked_once():
    tables = riddlewalk.exact("board", coins=1)
    said = " ".join([tables["summary"].answer[0], *words(riddlewalk.draw(tables))])
    assert said.count("the best placement is") == 2 and "apart" not in said


def test_a_long_placement_is_cut_between_its_numbers():
    assert spaced([6, 9, 11, 13, 16, 18, 20, 23, 25, 27], 24) == "6 9 11 13 16 18 20 23 …"
