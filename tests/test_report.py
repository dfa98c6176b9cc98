import pytest

from in_process import publish
from riddlewalk import announce, layout, simulation
from riddlewalk.hot_potato import simulate


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_disagreement_is_loud_in_the_terminal_and_the_report(monkeypatch, capsys):
    monkeypatch.setattr(simulate, "binary_chance", lambda heads: int(0.55 * 2**64))
    publish("games=hot_potato", "trials=5000", "formats=png", report=True)
    assert "DISAGREES WITH THE EXACT ANSWER" in capsys.readouterr().err
    page = layout.REPORT.read_text()
    assert page.index("DISAGREES") < page.index("<nav>")


def test_an_estimate_is_reported_with_its_precision():
    publish("games=hot_potato", "seating=grid 5x6", "trials=500", "formats=pdf", report=True)
    page = layout.REPORT.read_text()
    assert "no exact answer" in page and "percentage points" in page and "DISAGREES" not in page
    assert page.count("data:image/png") == 2


def test_a_config_that_asks_for_nothing_says_so():
    publish("games=[]", report=True)
    assert "no games and no scenarios" in layout.REPORT.read_text()


def test_a_long_shard_shows_its_progress(monkeypatch, capsys):
    monkeypatch.setattr(announce, "PROGRESS_SECONDS", 0)
    monkeypatch.setattr(simulation, "BATCH_SECONDS", 0)
    publish("games=hot_potato", "trials=4")
    lines = capsys.readouterr().err.splitlines()
    assert [line.split()[1] for line in lines] == ["25%", "50%", "75%"]
