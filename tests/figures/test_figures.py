"""Figures at small and large settings: everything is on the page, and no data is cut off."""

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from in_process import publish
from riddlewalk.figures import draw
from riddlewalk.figures.style import house_style
from riddlewalk.store.results import read_results

SCENARIOS = [
    "game: hot_potato, students: 1",
    "game: hot_potato, students: 2, trials: 1",
    "game: hot_potato, students: 1000",
    "game: hot_potato, heads: 3/5",
    "game: hot_potato, heads: 0",
    "game: hot_potato, students: 6, passes: {-2: 1, 0: 1, 1: 1}",
    "game: hot_potato, seating: grid 1x2",
    "game: hot_potato, seating: grid 40x3",
    "game: hot_potato, seating: line",
    "game: hot_potato, seating: complete",
    "game: hot_potato, seating: [[0, 1], [1, 2], [2, 0], [2, 3]]",
    f"game: hot_potato, seating: {[[seat // 3, seat] for seat in range(1, 400)]}",
    "game: hot_potato, sweep: {seating: [circle, grid 5x6], students: [29], trials: [1, 1000]}",
    f"game: hot_potato, students: 3, sweep: {{seed: {list(range(45))}}}",
    "game: board, board_length: 1, coins: 1, min_gaps: 1",
    "game: board, coins: 12, top: 30, min_gaps: [1, 50]",
    "game: board, die: [2, 4, 6], placements: [[1], [5, 6, 11], [2, 1000]]",
    "game: board, die: d300, coins: 2, top: 2",
    "game: board, top: 1, sweep: {die: [d4, [1, 1, 1, 5, 7, 9, 20, 21]]}",
    "game: board, top: 1, sweep: {coins: [1, 9]}",
    "game: coin_flips, row_length: 1",
    "game: coin_flips, row_length: 50000",
    "game: coin_flips, sweep: {row_length: [1, 500]}",
]


@pytest.fixture
def figures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def drawn(keys):
        plan = publish("games=[]", "trials=300", f"scenarios=[{{name: a, {keys}}}]")
        (scenario,) = plan.scenarios
        results = read_results(plan.paths.folder(scenario))
        with house_style():
            found = {name: draw(name, results, scenario.look) for name in scenario.figure_names}
            for figure in found.values():
                FigureCanvasAgg(figure).draw()
        return found, results[0]

    return drawn


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("keys", SCENARIOS, ids=lambda keys: keys[6:60])
def test_nothing_falls_off_the_page(figures, keys):
    for name, figure in figures(keys)[0].items():
        used, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
        assert used.x0 >= 0 and used.y0 >= 0 and used.x1 <= width and used.y1 <= height, name


@pytest.mark.parametrize("keys", ["trials: 100000", "heads: 3/5", "students: 2, trials: 3"])
def test_the_radial_axis_holds_every_interval_and_the_titles_hold_the_facts(figures, keys):
    drawn, result = figures(f"game: hot_potato, {keys}")
    chances, game = drawn["hot_potato"].axes
    table, path = result.tables["win_probability"], result.tables["sample_path"]
    low, high = chances.get_ylim()
    assert low <= min(table.ci_low.min(), table.exact.min())
    assert high > max(table.ci_high.max(), table.exact.max())
    assert high - low < 1.5 * np.ptp([*table.ci_low, *table.ci_high, *table.exact])
    assert f"{result.run.trials:,} games" in chances.get_title()
    assert f"{path.step[-1]:,} pass" in game.get_title()
    teacher = chances.transData.transform((0, high))
    assert teacher == pytest.approx((chances.bbox.intervalx.mean(), chances.bbox.y0))
    words = " ".join(text.get_text() for text in drawn["hot_potato"].findobj(Text))
    assert f"highest: seat {table.seat[table.wins.argmax()]}," in words


def test_own_placements_are_drawn_beside_the_optimum(figures):
    drawn, _ = figures("game: board, placements: [[5, 6, 11]]")
    track, chances = drawn["rankings"].axes[:2]
    assert [text.get_text() for text in track.texts][:7] == [*"45656", "11", "best"]
    assert [text.get_text() for text in chances.texts][:2] == ["79.398%", "70.437%"]


def test_a_large_room_is_drawn_with_all_its_links(figures):
    drawn, _ = figures("game: hot_potato, seating: grid 60x60, trials: 1")
    links = drawn["hot_potato"].axes[0].collections[0]
    assert len(links.get_segments()) == 2 * 60 * 59
