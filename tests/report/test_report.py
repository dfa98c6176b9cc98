import re
from pathlib import Path

import numpy as np
import pytest

import riddlewalk
from in_process import publish
from riddlewalk.games.hot_potato.simulate import coin_kernel, sample
from riddlewalk.report import Picture, Section, render
from riddlewalk.runs import Look
from riddlewalk.store.results import frame_results

pytestmark = pytest.mark.usefixtures("here")
REPORT = Path("results/report.html")


def test_a_disagreement_stands_at_the_top_of_the_report(monkeypatch):
    for module in (coin_kernel, sample):
        monkeypatch.setattr(module, "binary_chance", lambda heads: np.uint64(0.55 * 2**64))
    with pytest.raises(riddlewalk.RiddlewalkError, match=r"(?i)disagree"):
        publish("games=hot_potato", "trials=5000", "students=8", "formats=png", report=True)
    page = REPORT.read_text()
    assert page.index("DISAGREES") < page.index("<nav>")


def test_an_estimate_is_reported_with_its_precision():
    publish(
        "games=hot_potato",
        "seating=grid 8x8",
        "trials=500",
        "formats=pdf",
        "figure_width=3.5",
        report=True,
    )
    page = REPORT.read_text()
    assert "estimates" in page and "percentage points" in page and "DISAGREES" not in page
    assert page.count('src="data:image/png') == 3


def test_a_config_that_asks_for_nothing_says_so():
    publish("games=[]", report=True)
    assert "no games and no scenarios" in REPORT.read_text()


def test_a_worksheet_is_linked_with_its_pdf_first_and_is_not_shown():
    results = frame_results(riddlewalk.exact("hot_potato", students=3, heads="1/3"))
    pictures = [Picture("hot_potato.png", b"1", 'Ash "wins".'), Picture("worksheet.png", b"2", "")]
    files = [Path(f"figures/worksheet.{kind}") for kind in ("png", "svg", "pdf")]
    section = Section("default", results, Look(), pictures, files, ["`<Door>` is a student."])
    page = render([section], {"riddlewalk": "9.9"})
    assert re.findall(r'<img alt="(.*?)"', page) == ["Ash &#34;wins&#34;."]
    assert re.findall(r"Worksheet \((\w+)\)", page) == ["PDF", "PNG", "SVG"]
    assert "<li>`&lt;Door&gt;` is a student.</li>" in page
    parts = ["(20/7)", "&lt;Door&gt;", "<img", "33.33%</dd>", "config.yaml", "--verify", "walk 9.9"]
    assert sorted(parts, key=page.index) == parts


def test_backticks_in_a_name_stay_text():
    results = frame_results(riddlewalk.exact("hot_potato", names=["a`b`c", "Elm"], heads=0.9))
    page = render([Section("default", results, Look(), [Picture("a.svg", b"1", "")], [])], {})
    assert "a`b`c" in page.partition('class="answer"')[2].partition("</div>")[0]
    assert "<code>b</code>" not in page and 'src="data:image/svg+xml;base64,MQ=="' in page


def test_a_formula_that_disagrees_is_a_finding_and_raises_no_alarm():
    Path("coin.py").write_text(
        "import random\ndef play(): return random.random() < 0.5\ndef formula(): return 0.9\n"
    )
    results = frame_results(riddlewalk.simulate(Path("coin.py"), trials=1000))
    page = render([Section("default", results, Look(), [Picture("a.png", b"1", "")], [])], {})
    assert "DISAGREES with your formula" in page
    assert "exact answer" not in page and 'class="alarm"' not in page
