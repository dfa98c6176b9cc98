"""What the docs show, works."""

import doctest
import re
import runpy
import shlex
import shutil

import pytest
import yaml
from openpyxl import Workbook

import riddlewalk
from in_process import load, publish
from project import ROOT
from riddlewalk.config.layers import key_names, models
from riddlewalk.registry import NAMES, game_class

PAGES = [ROOT / "README.md", ROOT / "config/README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = sorted(ROOT.glob("config/examples/*.yaml"))


def blocks(language):
    pattern = re.compile(f"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [(page, block) for page in PAGES for block in pattern.findall(page.read_text())]


def test_python_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    publish("games=hot_potato")
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for page in PAGES:
        text = "\n".join(block for source, block in blocks("pycon") if source == page)
        runner.run(doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0))
    assert (runner.failures, runner.tries > 10) == (0, True)


def test_settings_in_the_docs_are_valid(here, tmp_path):
    book = Workbook()  # the plan that the page for teachers shows
    for row in re.findall(r"^\| \*\*\d\*\* (.*)", (ROOT / "docs/classroom.md").read_text(), re.M):
        book.active.append(row.split("|")[1:-1])
    book.save("class.xlsx")
    book.active.title = "4A"
    for title in ("4B", "4C"):
        book.copy_worksheet(book["4A"]).title = title
    book.save("school.xlsx")
    for path in [*ROOT.glob("config/examples/*.csv"), *ROOT.glob("config/puzzles/*.py")]:
        shutil.copy(path, here)
    shown = [block for page, block in blocks("python") if page.name == "puzzle.md"]
    for name, block in zip(("stick", "reroll", "potato"), shown, strict=True):
        (here / f"{name}.py").write_text(block)
    scores = riddlewalk.simulate("reroll.py", trials=5000, sweep={"keep": "2..6"})["summary"]
    assert list(scores.mean_outcome) == pytest.approx([4, 4.3, 4.4, 4.3, 4], abs=0.08)
    answer = riddlewalk.exact("potato.py", students=12)["summary"].answer[0]
    assert answer.partition(". ")[0] in (ROOT / "docs/puzzle.md").read_text()
    commands = [
        line for _, block in blocks("sh") for line in block.splitlines() if " --config " in line
    ]
    assert commands and blocks("yaml")
    for command in commands:
        assert load([], shlex.split(command.split(" --config ")[1], comments=True)) != load()
    for _, block in blocks("yaml"):
        (tmp_path / "shown.yaml").write_text(block)
        assert load([tmp_path / "shown.yaml"]) != load()


def test_every_key_and_example_is_documented():
    tables = PAGES[1].read_text() + (ROOT / "docs/race.md").read_text()
    assert all(f"| `{key}` |" in tables for key in key_names(models()))
    gallery = (ROOT / "docs/examples.md").read_text()
    assert all(path.name in gallery and f"figures/{path.stem}.png" in gallery for path in EXAMPLES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_examples_are_valid():
    assert all(load([example]) for example in EXAMPLES)


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_examples_run(here, example):
    plan = publish("trials=2000", "formats=png", files=[example], report=True)
    assert "DISAGREES" not in plan.paths.report.read_text()
    assert {path.parts[-3] for path in here.glob("results/*/*/figures/*.png")} == {
        s.name for s in plan.scenarios
    }


def test_the_page_of_columns_is_that_of_the_glossaries():
    page = runpy.run_path(str(ROOT / "docs/columns.py"))["page"]()
    assert (ROOT / "docs/columns.md").read_text(encoding="utf-8") == page, "Run `make gallery`."


def test_the_docs_say_what_every_figure_shows():
    page = (ROOT / "docs/results.md").read_text(encoding="utf-8")
    table = page.partition("| game | figure | shows |")[2].partition("\n\n")[0]
    drawn = [name for game in NAMES for name in game_class(game).figure_names]
    assert sorted(re.findall(r"^\|[^|]*\| `(\w+)` \|", table, re.MULTILINE)) == sorted(drawn)


def test_the_citation_has_this_version():
    assert yaml.safe_load((ROOT / "CITATION.cff").read_text())["version"] == riddlewalk.__version__
