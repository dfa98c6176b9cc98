"""Each figure and table holds the recipe that makes it again."""

import re
import shutil
import subprocess
from contextlib import chdir
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
from openpyxl import Workbook
from PIL import Image, PngImagePlugin
from pypdf import PdfReader, PdfWriter

from in_process import load, publish
from project import ROOT, SNAKEMAKE
from riddlewalk import RiddlewalkError, __version__
from riddlewalk.drawing import draw
from riddlewalk.drawing.private_text import draw_for_publication, texts
from riddlewalk.pipeline.jobs.draw import pictures
from riddlewalk.recipes.embedded import read_config
from riddlewalk.store.results import read_results
from stand_in import verified

NAMES = ("Yew", "Alder", "Birch", "Zoë")
SETTINGS = [
    "games=[]",
    "scenarios=[{name: ours, game: hot_potato}]",
    "seating=class.csv",
    "teacher=Ms Yew",
    "tallies={Birch: 2}",
    "trials=200",
    "title=Кто? <b> & (x) \\ 1",
    "formats=png,svg,pdf",
    "figure_width=3.25",
]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("made")):
        Path("class.csv").write_text("Ms Yew,Alder\nBirch,Zoë", encoding="utf-8")
        publish(*SETTINGS, report=True)
    return folder / "results/hot_potato/ours"


@pytest.mark.slow
def test_a_figure_under_any_name_makes_itself_again_in_a_folder_with_another_config(made, here):
    shutil.copy(made / "figures/hot_potato.png", "sent")
    Path("config").mkdir()
    Path("config/config.yaml").write_text("until: everyone\nbroken: [")
    subprocess.run([SNAKEMAKE.with_name("riddlewalk"), "-c2", "--configfile", "sent"], check=True)
    files = [path for path in made.glob("*/*") if path.parent.name in ("tables", "figures")]
    assert len(files) > 20
    for path in files:
        assert path.read_bytes() == Path("results/hot_potato/ours", *path.parts[-2:]).read_bytes()


def test_every_format_holds_the_same_recipe_and_the_version(made):
    png, svg, pdf = (read_config(made / f"figures/hot_potato.{k}") for k in ("png", "svg", "pdf"))
    assert png == svg == pdf and png.values["recipe"]["riddlewalk"] == __version__
    table = read_config(made / "tables/summary.parquet").values
    assert table.items() < png.values.items() and "title" not in table


def test_a_figure_that_shows_no_names_holds_none_and_is_still_made_again(made, here):
    nameless = set()
    for svg in made.glob("figures/*.svg"):
        is_shown = any(name in svg.read_text().partition("</metadata>")[2] for name in NAMES)
        for kind in ("png", "svg", "pdf"):
            recipe = str(read_config(svg.with_suffix(f".{kind}")).values)
            assert any(name in recipe for name in NAMES) == is_shown
        nameless |= set() if is_shown else {svg.stem}
    assert "game_length" in nameless
    plan = publish(files=[made / "figures/game_length.pdf"])
    (scenario,) = plan.scenarios
    results = read_results(plan.paths.folder(scenario))
    paths = [*made.glob("figures/game_length.*"), made / "figures/worksheet.svg"]
    for path, data, _ in pictures("ours", results, scenario.figure_keys, paths):
        assert (path.read_bytes() == data) == (path.stem in nameless)


MARKED = re.compile(r"Qz\w*", re.IGNORECASE)
LONG = "a" * 25
FILES = {
    "Qzfolder/Qzplan.csv": "Qztitle of the room 7\n\n[Qzsign sits with Qzash],Qzyew,(Qzgone)\n"
    f"Qzash,Qzash,Qzelm{LONG}Qztail\nQzelm{LONG}Qzend,Qzfir Qzjunior,Qzaway",
    "Qzother/Qzplan.csv": "Qzyew,Qzoak\nQzlime,[Qzdoor]",
    "Qzfolder/Qzlinks.txt": "Qzyew,Qzoak\nQzoak,Qzlime",
    "Qzfolder/Qznames.txt": "\n".join(f"Qzchild{number}x" for number in range(70)),
    "Qzfolder/Qztallies.csv": "Qzfir Qzjunior,2",
    "Qzfolder/Qzboard.csv": "2,5",
}
MANY = ", ".join(f"Qzchild{number}x" for number in range(12))
PLAN = "seating: Qzfolder/Qzplan.csv, teacher: Qzyew"


def slow(scenario):
    return pytest.param(scenario, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    "scenario",
    [
        f"{PLAN}, absent: Qzaway, trials: 0",
        slow(f"{PLAN}, absent: Qzaway, tallies: Qzfolder/Qztallies.csv, formats: [png, svg, pdf]"),
        slow("names: Qzfolder/Qznames.txt, teacher: Qzyew, heads: 0.6, trials: 0"),
        "seating: Qzfolder/Qzplan.xlsx, teacher: Qzyew, sweep: {sheet: [Qzsheet, Qzsecond]}",
        "teacher: Qzyew, sweep: {seating: [Qzfolder/Qzplan.csv, Qzother/Qzplan.csv, grid 2x2]}",
        "teacher: Qzyew, sweep: {links: [Qzfolder/Qzlinks.txt, [[Qzyew, Qzpine]]]}",
        slow(f"sweep: {{names: [[{MANY}], [Qznew, {MANY}]], tallies: [{{Qzchild7x: 1}}]}}"),
        slow(f"names: [{MANY}], sweep: {{absent: [[], [{MANY[11:]}]], teacher: [Qzyew, Qzoak]}}"),
        f"game: race, board_length: 9, sweep: {{version: {{Qzfirst{LONG * 2}: {{seed: 1}}}}}}",
        "game: race, board_length: 9, sweep: {jumps: [Qzfolder/Qzboard.csv, {}]}",
    ],
)
def test_a_figure_holds_no_marked_word_that_it_does_not_show(here, scenario):
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    book = Workbook()
    for sheet in ("Qzsheet", "Qzsecond", "Qzunused"):
        book.create_sheet(sheet).append(["Qzyew", "Qzoak", "Qzlime", "[Qzdoor]"])
    book.save("Qzfolder/Qzplan.xlsx")
    entry = f"name: a, {'' if 'game:' in scenario else 'game: hot_potato, '}{scenario}"
    look = ["games=[]", "trials=50", "figure_width=3.5", "formats=svg"]
    plan = publish(*look, f"scenarios=[{{{entry}}}]")
    (made,) = plan.scenarios
    figures, keys = plan.paths.figures(made), made.figure_keys
    results = read_results(plan.paths.folder(made))
    files = {path: data for path, data, _ in pictures("a", results, keys, figures)}
    for path, data in files.items():
        svg = ElementTree.fromstring(files[path.with_suffix(".svg")])
        drawing = "".join("".join(text.itertext()) for text in svg.findall(".//{*}text"))
        # Packed pixels spell anything, and a PDF may keep its recipe in UTF-16.
        held = re.sub(rb'(?s)IDAT.*|base64,[^"]*', b"", data).decode(errors="replace")
        held = str(PdfReader(BytesIO(data)).metadata) if path.suffix == ".pdf" else held
        assert [word for word in MARKED.findall(held) if word not in drawing] == [], path
        if path.suffix == ".svg":
            whole = draw(path.stem, results, made.look)
            published, _ = draw_for_publication(path.stem, results, made.look)
            assert MARKED.findall(str(texts(published))) == MARKED.findall(str(texts(whole)))
            assert published.finding == whole.finding
            Path(path.stem).mkdir()
            with chdir(path.stem):
                Path("sent").write_bytes(data)
                again = publish(files=["sent"])
                tables = read_results(again.paths.folder(made))
                assert next(pictures("a", tables, keys, [path]))[1] == data
                agrees, said = verified("results", new_run=Path.cwd())
                assert agrees, said
    assert any(MARKED.search(data.decode("latin-1")) for data in files.values())


def test_no_file_holds_a_path_of_this_machine_or_a_date(made):
    root = made.parents[1]
    for path in [*made.glob("*/*"), *root.glob("*.*")]:
        data = path.read_bytes()
        assert str(root.parent).encode() not in data and str(ROOT).encode() not in data
        assert not re.search(rb"dc:date|CreationDate|tIME", data.partition(b"IDAT")[0][:5000])


def with_recipe(made, change):
    with Image.open(made / "figures/hot_potato.png") as image:
        info = PngImagePlugin.PngInfo()
        if text := change(image.info["riddlewalk"]):
            info.add_text("riddlewalk", text)
        image.resize((9, 9)).save("sent.png", pnginfo=info)
    return "sent.png"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda text: None, "sent.png: has no recipe.*stripped"),
        (lambda text: text[: text.index("trials")], "sent.png: .*damaged"),
        (lambda text: text[:40] + "}]\0", "sent.png: .*damaged"),
        (lambda text: "a photograph", "sent.png: .*damaged"),
        (lambda text: text.replace("format: 1", "format: 2"), "sent.png: .*newer.*Upgrade"),
        (lambda text: "links: class.csv\n" + text[text.index("games") :], "names the file class"),
        (lambda text: text.replace("trials: 200", "trials: 1e13"), "trials: 1e13 is not allowed"),
        (lambda text: text + "#" * 10**7, "limit of 10 MB"),
    ],
)
def test_a_bad_recipe_is_refused_in_one_line(made, here, change, words):
    Path("class.csv").write_text("Teacher,Ash")
    with pytest.raises(RiddlewalkError, match=words) as refusal:
        load([with_recipe(made, change)])
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    "points",
    ["[]", "7", "[7]", "[{labels: {}}]", "[{labels: {seed: 1}}, {labels: {seed: 1}}]"],
)
def test_damaged_points_are_refused(here, points):
    entry = f"{{name: a, game: board, points: {points}}}"
    Path("a.yaml").write_text(f"scenarios: [{entry}]\nrecipe: {{format: 1}}")
    with pytest.raises(RiddlewalkError, match=r"points: .*damaged"):
        load(["a.yaml"])


def test_other_pictures_and_damaged_files_are_refused_by_name(made, here):
    Image.new("RGB", (9, 9)).save("photo.jpg")
    Path("drawn.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    (printed := PdfWriter()).add_blank_page(9, 9)
    printed.write("printed.pdf")
    for name in ("photo.jpg", "drawn.svg", "printed.pdf"):
        with pytest.raises(RiddlewalkError, match=f"{name}: has no recipe"):
            load([name])
    with pytest.raises(RiddlewalkError, match=r"report.html: .*Give a YAML file"):
        load([made.parents[1] / "report.html"])
    for path in [*made.glob("figures/hot_potato.*"), made / "tables/summary.parquet"]:
        Path("cut").write_bytes(path.read_bytes()[:900])
        with pytest.raises(RiddlewalkError, match=r"cut:? is damaged"):
            load(["cut"])
