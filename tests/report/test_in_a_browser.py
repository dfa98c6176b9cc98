"""The report in chromium: on a wide screen, on a phone, and printed."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest
from playwright.sync_api import sync_playwright

from in_process import publish
from project import ROOT

MARKUP = "<img src=x onerror=alert>"
SCENARIOS = [
    (
        f"name: élan, game: hot_potato, title: 'Class {MARKUP}', seating: class.csv, animate: true,"
        " tallies: {Yew: 5}"
    ),
    "name: rare, game: hot_potato, heads: 3/5, trials: 0, figure_width: 3.5",
    "name: tall, game: board, coins: 6, placements: [[5, 6, 11], [10, 20]]",
    (
        "name: wide, game: hot_potato, figure_width: 13, sweep: {students: 4..5, seed: [1,"
        " 9000000000000000000], until: [everyone], passes: [{-20: 100, -10: 100, -1: 100, 1: 100,"
        " 10: 100, 20: 101}]}"
    ),
]


@pytest.fixture
def page(here):
    if missing := [name for name in ("chromium", "pdftotext") if not shutil.which(name)]:
        skip = pytest.fail if os.environ.get("RIDDLEWALK_TEST_ALL") else pytest.skip
        skip(f"not installed: {', '.join(missing)} (.ci/run installs them)")
    (here / "class.csv").write_text(
        (ROOT / "config/examples/class.csv")
        .read_text()
        .replace("Birch", MARKUP)
        .replace("Cedar", "Cédar"),
        "cp1252",
    )
    scenarios = ", ".join(f"{{{each}}}" for each in SCENARIOS)
    publish("games=[]", "trials=300", "formats=png", f"scenarios=[{scenarios}]", report=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.goto((here / "results/report.html").as_uri())
        yield page
        browser.close()


FIGURES = """all => all.map(figure => {
    const image = figure.querySelector("img"), box = figure.querySelector(".pan");
    const style = getComputedStyle(figure.closest("section"));
    return {
        alt: image.alt, loaded: image.naturalWidth > 0,
        pixelsAnInch: image.width / style.getPropertyValue("--inches"),
        pans: box.scrollWidth > box.clientWidth,
        caption: figure.querySelector("figcaption").checkVisibility() ? figure.innerText : "",
    };
})"""


def figures(page, selector="figure"):
    page.evaluate("async () => { await new Promise(requestAnimationFrame); }")
    page.wait_for_function("[...document.images].every(image => image.complete)")
    return page.eval_on_selector_all(selector, FIGURES)


def check_that_figures_are_readable_and_nothing_sticks_out(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    shown = figures(page)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert len(shown) >= 10
    for figure in shown:
        assert figure["loaded"] and figure["alt"] and figure["pixelsAnInch"] >= 100
        assert not figure["pans"] or figure["caption"].strip().startswith(figure["alt"])
    assert any(figure["pans"] for figure in shown) == (width < 1400)
    for number, main in enumerate(figures(page, ".front figure") if width != 700 else ()):
        is_wide = "figure_width: 3.5" not in SCENARIOS[number]
        assert main["pans"] == bool(main["caption"]) == (width < 400 and is_wide)


def check_that_notes_and_the_worksheet_stand_beside_the_answer(page):
    assert "reach=1" in page.inner_text("#hot_potato-élan .answer + .notes")
    assert page.locator(".notes").count() == 1
    assert "seat 1 " in page.get_attribute("#hot_potato-rare img", "alt").lower()
    assert page.get_attribute(".front .worksheet a", "href").endswith("/worksheet.png")


def check_that_long_tables_are_folded_until_they_are_asked_for(page):
    for table in page.locator("table").all():
        assert table.is_visible() == (table.locator("tbody tr").count() <= 15)
    assert page.locator("#hot_potato-rare summary").inner_text().endswith("30 rows")
    for summary in page.locator("summary").all():
        summary.click()
    assert all(table.is_visible() for table in page.locator("table").all())


def check_that_tables_are_whole_and_in_words(page):
    def rows(section, table=0):
        found = page.locator(f"#{section} table").nth(table).locator("tr").all_inner_texts()
        return [row.split("\t") for row in found]

    headings, *seats = rows("hot_potato-rare")
    assert headings == ["Seat", "Exact chance", "Exact passes"] and len(seats) == 30
    assert (seats[0][1], seats[-1][1]) == ("33.33%", "<0.01%")
    assert [row[1] for row in rows("hot_potato-élan") if row[0] == "6"] == [MARKUP]
    assert rows("board-tall", 1)[1][:2] == ["1 (tied)", "1 2 3 4 5 6"]
    assert page.locator("#board-tall h3", has_text="Worst").count() == 2
    assert len(rows("hot_potato-wide")) == 5
    assert not re.search(r"\de-\d|ci_low|\bnan\b|\(p = ", page.inner_text("main"))


def check_that_links_lead_to_files_and_sections(page):
    addresses = list(
        map(urlparse, page.eval_on_selector_all("a", "all => all.map(each => each.href)"))
    )
    kinds = {Path(address.path).suffix for address in addresses}
    assert kinds == {".html", ".csv", ".png", ".gif", ".yaml", ".json"}
    assert all(Path(unquote(address.path)).is_file() for address in addresses)
    sections = page.eval_on_selector_all("section", "all => all.map(each => each.id)")
    assert [unquote(address.fragment) for address in addresses if address.fragment] == sections


def check_that_each_scenario_prints_with_its_answer_and_main_figure_first(page, paper, tmp_path):
    def poppler(*command):
        return subprocess.check_output(command, text=True)

    page.pdf(path=(pdf := tmp_path / "report.pdf"), format=paper)
    sheets = [" ".join(sheet.split()) for sheet in poppler("pdftotext", pdf, "-").split("\f")]
    pictured = [
        int(line.split()[0]) - 1 for line in poppler("pdfimages", "-list", pdf).splitlines()[2:]
    ]
    for section in page.locator("section").all():
        title, answer = (
            section.locator("h2").inner_text(),
            section.locator(".answer p").first.inner_text(),
        )
        (first,) = [number for number, sheet in enumerate(sheets) if sheet.startswith(title)]
        assert answer[-30:].replace(" ", "") in sheets[first].replace(" ", "") and first in pictured
    printed = "".join(poppler("pdftotext", "-raw", pdf, "-").split())
    for row in page.locator("details tbody tr:last-child").all_text_contents():
        assert "".join(row.split()) in printed
    # A browser shrinks a page that is too wide, so look at the layout for that paper's width too.
    page.emulate_media(media="print")
    page.set_viewport_size(
        {"width": int({"A4": 182, "Letter": 187}[paper] / 25.4 * 96), "height": 800}
    )
    try:
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
        assert not any(figure["caption"] for figure in figures(page))
        assert page.locator(".notes").is_visible()
        for front in page.locator(".front").all():
            box, picture = front.bounding_box(), front.locator("img").bounding_box()
            assert (
                picture["height"] > 200
                and picture["y"] + picture["height"] <= box["y"] + box["height"] + 1
            )
    finally:
        page.emulate_media(media="null")


@pytest.mark.slow
def test_the_report(page, here):
    """One test, so that only one worker makes the report and starts a browser."""
    for width in (1400, 700, 360):
        check_that_figures_are_readable_and_nothing_sticks_out(page, width)
    check_that_notes_and_the_worksheet_stand_beside_the_answer(page)
    check_that_links_lead_to_files_and_sections(page)
    for paper in ("A4", "Letter"):
        check_that_each_scenario_prints_with_its_answer_and_main_figure_first(page, paper, here)
    check_that_long_tables_are_folded_until_they_are_asked_for(page)
    check_that_tables_are_whole_and_in_words(page)
    page.set_viewport_size({"width": 360, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
