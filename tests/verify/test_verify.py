"""`riddlewalk --verify` passes every honest folder, and no altered one in silence."""

import base64
import json
import math
import re
import shutil
import subprocess
import tarfile
import tempfile
from contextlib import chdir
from io import BytesIO
from pathlib import Path

import matplotlib
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image, PngImagePlugin
from pypdf import PdfWriter
from pypdf.annotations import FreeText

from in_process import publish
from project import ROOT, SNAKEMAKE
from riddlewalk import RiddlewalkError, __version__
from riddlewalk.drawing import saving
from riddlewalk.pipeline.jobs import tabulate
from riddlewalk.store.datapackage import package, resource
from riddlewalk.store.parquet import read_metadata
from riddlewalk.store.shards import read_shard, write_shard
from riddlewalk.store.tables import csv_text
from riddlewalk.verify.new_run import read_options
from stand_in import verified

SWEEP = "{name: b, game: race, board_length: 9, formats: [svg], sweep: {players: [2, 3]}}"
SETTINGS = [
    "games=hot_potato",
    "students=4",
    "trials=300",
    "figure_width=3.5",
    "formats=png,svg,pdf",
    f"scenarios=[{SWEEP}]",
]
CLASS, RACE = Path("results/hot_potato/default"), Path("results/race/b")
SEATS, SUMMARY = (CLASS / f"tables/{name}.parquet" for name in ("win_probability", "summary"))
REPORT, CONFIG, PACKAGE = (
    Path("results", name) for name in ("report.html", "config.yaml", "datapackage.json")
)
ALL = "Verified: 11 tables, config.yaml, 10 figures, the report and datapackage.json.\n"


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """An honest run, and another with other settings for the same scenarios."""
    folder = tmp_path_factory.mktemp("runs")
    for name, changes in {"honest": [], "other": ["students=5", "seed=1"]}.items():
        (folder / name).mkdir()
        with chdir(folder / name):
            publish(*SETTINGS, *changes, report=True)
    return folder


@pytest.fixture
def verify(runs, here):
    """Of a copy of the honest folder."""
    shutil.copytree(runs / "honest/results", "results")
    return lambda path="results", *words: verified(path, *words, new_run=runs)


def command(*arguments):
    words = [SNAKEMAKE.with_name("riddlewalk"), "--cores", "1", "--verify", *arguments]
    return subprocess.run(words, capture_output=True, text=True)


def edit(path, old, new):
    data = path.read_bytes()
    assert old.encode() in data
    path.write_bytes(data.replace(old.encode(), new.encode()))


def rewrite(path, change=lambda table: table, describe=lambda text: text):
    """As a careful forger would: the CSV file and the Data Package are kept in step."""
    table = pq.read_table(path)
    text = describe(table.schema.metadata[b"riddlewalk"].decode())
    pq.write_table(table := change(table).replace_schema_metadata({"riddlewalk": text}), path)
    frame = table.to_pandas(integer_object_nulls=True)
    path.with_suffix(".csv").write_text(csv_text(frame), encoding="utf-8")
    if PACKAGE.exists():
        old, csv = json.loads(PACKAGE.read_text()), path.with_suffix(".csv")
        entry = resource(csv, PACKAGE.parent, path.parts[1], ["players"] * (RACE in path.parents))
        entries = {each["path"]: each for each in [*old["resources"], entry]}
        PACKAGE.write_text(package(entries.values(), old["versions"]))


def with_cell(name, change, row=0):
    def changed(table):
        cells = table[name].to_pylist()
        cells[row] = change(cells[row])
        column = pa.array(cells, table[name].type)
        return table.set_column(table.column_names.index(name), name, column)

    return changed


def without_recipe(text):
    return json.dumps({key: value for key, value in json.loads(text).items() if key != "recipe"})


# The real command.


def test_an_honest_folder_agrees_and_is_left_as_it_was_and_nothing_in_it_is_run(verify, here):
    def state():
        return {path: path.stat().st_mtime_ns for path in here.rglob("*")}

    trap = f"open({str(here / 'mark')!r}, 'w')"
    for name in ("yaml.py", "snakemake.py", "sitecustomize.py", "Snakefile"):
        Path("results", name).write_text(trap)
    for name in ("config", "profiles/default"):
        Path("results", name).mkdir(parents=True)
        Path("results", name, "config.yaml").write_text("snakefile: yaml.py\npuzzle: yaml.py")
    before = state()
    with chdir("results"):
        done = command(".")
    assert done.returncode == 0 and done.stdout.startswith(ALL.strip()), done
    assert "Not checked: 6 other files" in done.stdout
    assert "To simulate: 900 games" in done.stderr and "roughly" in done.stderr
    assert state() == before


def test_a_forgery_with_matching_shards_stamps_and_checksums_is_caught(here):
    publish("games=hot_potato", "students=4", "trials=300")
    (shard,) = here.glob("results/shards/*/*/*")
    counts, identity = read_shard(shard)
    counts["wins"][1:3] += [1, -1]
    write_shard(shard, counts, identity)
    publish("games=hot_potato", "students=4", "trials=300")
    done = command("results")
    assert done.returncode == 1 and f"{SEATS}: column `wins`" in done.stdout, done


# Any one alteration.


def other(value):
    if isinstance(value, str):
        return re.sub(r"\d|$", lambda digit: "8" if digit[0] == "7" else "7", value, count=1)
    return 1 if value is None else value + 1


def alter_a_cell(draw, path):
    table = pq.read_table(path)
    name, row = draw(st.sampled_from(table.column_names)), draw(st.integers(0, len(table) - 1))
    is_text = pa.types.is_string(table[name].type)
    rewrite(path, with_cell(name, lambda cell: other(cell or "" if is_text else cell), row))


def alter_a_digit(draw, path):
    """One that a reader sees."""
    text = path.read_text(encoding="utf-8")
    seen = {
        ".svg": r">[^<]*?(\d)[^<]*</text>",
        ".html": r"(?:<td>|<p>|<dd>|alt=\")[^<>\"]*?(\d)",
        ".yaml": r"(?:students|seed|trials|board_length|players|figure_width): \[?(\d)",
        ".json": r'"(?:bytes|hash)": "?[a-z]*(\d)',
        ".csv": r"(?:^|,)(\d)",
    }
    start = draw(st.sampled_from([m.start(1) for m in re.finditer(seen[path.suffix], text, re.M)]))
    path.write_text(text[:start] + other(text[start:]), encoding="utf-8")


def painted(draw, data):
    with Image.open(BytesIO(data)) as image:
        info = PngImagePlugin.PngInfo()
        for key, text in image.text.items():
            info.add_text(key, text)
        place = tuple(draw(st.integers(0, size - 1)) for size in image.size)
        image.putpixel(place, (1, 2, 3, 255))
        image.save(file := BytesIO(), "png", pnginfo=info, compress_level=1)
    return file.getvalue()


def alter_a_pixel(draw, path):
    if path.suffix == ".png":
        return path.write_bytes(painted(draw, path.read_bytes()))
    old = draw(st.sampled_from(re.findall(r"base64,([^\"]+)", path.read_text())))
    edit(path, old, base64.b64encode(painted(draw, base64.b64decode(old))).decode())


def annotate(draw, path):
    writer = PdfWriter(clone_from=path)
    writer.add_annotation(0, FreeText(text="59.9%", rect=(9, 9, 90, 30)))
    writer.write(path)


def swap_with_a_neighbour(draw, path):
    others = sorted(set(Path("results").glob(f"*/*/*/*{path.suffix}")) - {path})
    shutil.copy(draw(st.sampled_from(others)), path)


def alter_the_settings(draw, path):
    old = draw(st.sampled_from(['"trials": 300', "seed: 2017", f"riddlewalk: {__version__}"]))
    rewrite(path, describe=lambda text: text.replace(old, other(old)))


def alterations(runs):
    def swap_with_another_run(draw, path):
        shutil.copy(runs / "other" / path, path)

    def remove(draw, path):
        assume(len(list(path.parent.iterdir())) > 1)  # a scenario may have no figures at all
        path.unlink()

    def junk(draw, path):
        path.write_bytes(draw(st.binary(max_size=30)))

    anything = [swap_with_another_run, junk]
    in_a_set = [*anything, remove, swap_with_a_neighbour]
    return {
        "*/*/tables/*.parquet": [*in_a_set, alter_a_cell, alter_the_settings],
        "*/*/tables/*.csv": [*in_a_set, alter_a_digit],
        "*/*/figures/*.png": [*in_a_set, alter_a_pixel],
        "*/*/figures/*.svg": [*in_a_set, alter_a_digit],
        "*/*/figures/*.pdf": [*in_a_set, annotate],
        "report.html": [*anything, alter_a_digit, alter_a_pixel],
        "config.yaml": [*anything, alter_a_digit],
        "datapackage.json": [*anything, alter_a_digit],
    }


@pytest.mark.parametrize("pattern", alterations(None))
@settings(max_examples=12)
@given(data=st.data())
def test_any_one_alteration_is_named_or_counted_as_not_checked(runs, pattern, data):
    ignored = shutil.ignore_patterns("shards", "solved", ".*")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(runs / "honest/results", "results", ignore=ignored)
        alter = data.draw(st.sampled_from(alterations(runs)[pattern]))
        # Without `tallies` that table has no rows, and the race has no jumps.
        files = sorted(f for f in Path("results").glob(pattern) if not re.match("tal|jum", f.stem))
        path = data.draw(st.sampled_from(files))
        before = path.read_bytes()
        alter(data.draw, path)
        is_same = path.exists() and path.read_bytes() == before  # as exact tables may be
        agrees, said = verified("results", new_run=runs)
    if is_same:
        assert said == ALL
    elif agrees:  # only a version or a look can be passed over
        assert path in (CONFIG, REPORT), said
        assert path.stem in said.partition("Not checked")[2]
    else:
        assert f"{path}: " in said


# Honest folders.


def test_an_honest_folder_has_nothing_passed_over(verify):
    assert verify() == (True, ALL)
    assert "* -text" in Path("results/.gitattributes").read_text().splitlines()
    for hidden in list(Path("results").rglob(".*")):
        shutil.rmtree(hidden) if hidden.is_dir() else hidden.unlink()
    assert verify() == (True, ALL)
    for path in Path("results").rglob("*"):  # as git may leave them
        if path.suffix in (".csv", ".svg", ".html", ".yaml", ".json"):
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert verify() == (True, ALL)


def test_a_folder_with_only_tables_or_without_its_records_agrees(verify):
    CONFIG.unlink()
    PACKAGE.unlink()
    assert verify() == (True, "Verified: 11 tables, 10 figures and the report.\n")
    REPORT.unlink()
    for folder in (CLASS, RACE):
        shutil.rmtree(folder / "figures")
    assert verify() == (True, "Verified: 11 tables.\n")


def test_what_earlier_runs_left_is_held_to_its_own_recipes(verify):
    publish(*SETTINGS, "scenarios=[]")
    assert verify() == (True, ALL)
    rewrite(RACE / "tables/win_probability.parquet", with_cell("wins", other))
    assert not verify()[0]


def test_tables_with_a_new_look_pass_and_new_settings_show_the_old_figures_to_be_stale(verify):
    publish(*SETTINGS, "title=Who?")
    agrees, said = verify()
    assert agrees and "Not checked: the look" in said
    publish(*SETTINGS, "students=5", "seed=1")
    agrees, said = verify()
    assert not agrees and f"{CLASS}/figures/hot_potato.png: was not drawn from the settings" in said
    assert f"{REPORT}: " in said and "In agreement: 11 tables" in said


def test_other_last_digits_pass_and_so_does_what_was_drawn_and_worded_from_them(runs, here):
    write = tabulate.write_table

    def nudged(path, table, described):
        for name in table.filter(like="exact").select_dtypes(float):
            table[name] = np.nextafter(table[name], 0) - 1e-13
        write(path, table, described)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tabulate, "write_table", nudged)
        publish(*SETTINGS, report=True)
    assert SEATS.read_bytes() != (runs / "honest" / SEATS).read_bytes()
    assert verified("results", new_run=runs) == (True, ALL)
    for step, words in ((1, "Not checked: 1 sentence"), (2, "column `answer`")):
        rewrite(RACE / "tables/summary.parquet", with_cell("answer", next_decimal))
        assert words in verified(RACE / "tables", new_run=runs)[1], step


def next_decimal(text):
    def raised(number):
        places = len(number[1])
        return f"{float(number[0]) + 10**-places:.{places}f}"

    return re.sub(r"\d+\.(\d+)", raised, text, count=1)


def test_coordinates_may_have_other_last_digits(verify):
    svg = CLASS / "figures/hot_potato.svg"
    text = svg.read_text()
    edit(svg, re.search(r'clipPath id="(\w+)"', text)[1], "p0123456789")
    edit(svg, old := re.search(r"L (\d+\.\d{5}[0-8]) ", text)[1], f"{float(old) + 1e-6:.6f}")
    assert verify() == (True, ALL)
    edit(svg, f"{float(old) + 1e-6:.6f}", f"{float(old) + 0.1:.6f}")
    assert not verify()[0]


def test_what_other_libraries_drew_is_compared_if_it_can_be(verify):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(saving, "drawn_with", lambda: "Drawn with numpy 1.0 on Plan9;")
        publish(*SETTINGS, report=True)
    svg = CLASS / "figures/hot_potato.svg"
    assert "Plan9" in svg.read_text()
    assert verify() == (True, ALL)
    edit(svg, "Every seat", "No seat")
    edit(CLASS / "figures/game_length.svg", matplotlib.__version__, "3.0.0")
    agrees, said = verify()
    assert agrees and "8 figures" in said and "Not checked: 2 figures, which other versions" in said


def test_one_table_or_one_figure_is_checked_under_any_name(verify):
    for path, thing in ((SEATS, "table"), (CLASS / "figures/game_length.svg", "figure")):
        assert (
            verify(path) == verify(shutil.copy(path, "sent")) == (True, f"Verified: 1 {thing}.\n")
        )
    edit(Path("sent"), "passes", "tosses")
    assert verify("sent")[1].startswith("sent: is not the figure")
    assert verify(SEATS.with_suffix(".csv"))[0]
    assert verify(RACE) == (True, "Verified: 5 tables and 1 figure.\n")


# The kinds of fault, by their messages.


@pytest.mark.parametrize(
    ("change", "column"),
    [
        (with_cell("wins", other), "wins"),
        (with_cell("exact", lambda chance: chance + 1e-8), "exact"),
        (with_cell("exact", lambda chance: None), "exact"),
        (with_cell("exact", lambda chance: math.nan), "exact"),
        (with_cell("exact_fraction", lambda text: "1/5"), "exact_fraction"),
        (with_cell("name", lambda name: "Ash"), "name"),
        (lambda table: table.slice(0, 3), "seat"),
        (lambda table: table.drop_columns("ci_low"), "ci_low"),
        (lambda table: table.append_column("luck", table["wins"]), "luck"),
    ],
)
def test_a_changed_table_is_named_with_its_first_differing_column(verify, change, column):
    rewrite(SEATS, change)
    agrees, said = verify(SEATS)
    assert not agrees and f"{SEATS}: column `{column}`" in said


def test_a_changed_sentence_or_csv_cell_is_quoted(verify):
    rewrite(SUMMARY, with_cell("answer", lambda text: text.replace("25%", "35%")))
    edit(csv := SEATS.with_suffix(".csv"), ",0.25,1/4", ",0.26,1/4")
    agrees, said = verify()
    assert not agrees and f"{SUMMARY}: column `answer` has “35%" in said
    assert f"{csv}: column `exact`" in said and "2 files" in said and "9 tables" in said


@pytest.mark.parametrize("kinds", [[".csv"], [".parquet"], [".csv", ".parquet"]])
def test_a_missing_file_is_caught_without_any_list_of_files(verify, kinds):
    for path in [PACKAGE, *map(SEATS.with_suffix, kinds)]:
        path.unlink()
    agrees, said = verify()
    assert not agrees and f"{SEATS.with_suffix(kinds[0])}: is missing" in said


def test_a_missing_or_renamed_scenario_is_caught(verify):
    RACE.rename(RACE.with_name("c"))
    agrees, said = verify()
    assert not agrees and "is a table of race/b, in the folder of race/c" in said
    assert all(f"{path}: " in said for path in (CONFIG, PACKAGE, REPORT))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"trials": 300', '"trials": 3000', "not those of its recipe"),
        ("seating: circle", "seating: a.csv", "names the file a.csv"),
        ("students: 4", "students: 40000", "students: 40000 is not allowed"),
        ('"format_version": 1', '"format_version": 2', "newer"),
        ("{", "", "damaged"),
    ],
)
def test_changed_metadata_is_caught(verify, old, new, words):
    rewrite(SEATS, describe=lambda text: text.replace(old, new))
    agrees, said = verify(SEATS)
    assert not agrees and words in said.splitlines()[0]


@pytest.mark.parametrize(
    ("game", "sweep", "old", "new", "verdict"),
    [
        ("race", "players: [2, 3]", "3", "13", "its label `players: 13`"),
        ("race", "die: [d4, d6]", "d6", "d8", "its label `die: d8`"),
        ("race", "jumps: [{}, {2: 5}]", "'{2: 5}'", "'{2: 6}'", "its label `jumps"),
        ("race", "precision: [0.2, 0.25]", "0.25", "0.01", "its label `precision"),
        ("race", "version: {Old: {}, New: {players: 3}}", "New", "Best", "Verified: 5 tables.\n"),
        ("hot_potato", "seating: [line, complete]", "line", "circle", "its label `seating"),
        ("hot_potato", "absent: [[], [Elm]]", "'[Elm]'", "'[Oak]'", "Not checked: 1 label"),
    ],
)
def test_a_label_must_be_what_the_settings_give(here, game, sweep, old, new, verdict):
    """The forger edits the recipe, and lets riddlewalk make the tables."""
    size = "board_length: 9" if game == "race" else "names: [Ash, Elm, Oak]"
    publish(
        "games=[]",
        "trials=20",
        f"scenarios=[{{name: a, game: {game}, {size}, sweep: {{{sweep}}}}}]",
    )
    assert "Not checked" not in verified("results", new_run=here)[1]
    recipe = read_metadata(next(here.glob("results/*/a/tables/summary.parquet")))["recipe"]
    label = f"labels: {{{sweep.partition(':')[0]}: "
    assert label + old in recipe
    Path("forged.yaml").write_text(recipe.replace(label + old, label + new))
    publish(files=["forged.yaml"])
    assert verdict in verified(f"results/{game}", new_run=here)[1]


def test_deleting_the_recipe_buys_nothing(verify):
    rewrite(SUMMARY, with_cell("tallies_p_value", lambda _: 0.5), without_recipe)
    assert f"{SUMMARY}: does not have the recipe" in verify()[1]
    assert "riddlewalk 1.0 or 1.1 wrote" in verify(SUMMARY)[1]
    for path in RACE.glob("tables/*.parquet"):
        rewrite(path, lambda table: table.select([0]), without_recipe)
    agrees, said = verify(RACE)
    assert not agrees and "wrote no such table for race" in said


@pytest.mark.parametrize(
    ("release", "scenario", "table", "change", "column"),
    [
        (1, "one", "win_probability", with_cell("exact", lambda _: None), "exact"),
        (1, "one", "summary", with_cell("verdict", lambda _: "no exact answer"), "verdict"),
        (1, "one", "summary", lambda table: table.drop_columns("p_value"), "p_value"),
        (2, "friends", "summary", with_cell("tallies_p_value", lambda _: 0.9), "tallies_p_value"),
        (2, "friends", "win_probability", lambda table: table.drop_columns("name"), "name"),
        (3, "islands", "summary", lambda table: table.drop_columns("worst_seat"), "worst_seat"),
    ],
)
def test_an_earlier_release_may_lack_only_what_it_lacked(
    here, release, scenario, table, change, column
):
    with tarfile.open(ROOT / f"tests/stored/release_{release}/results.tar.xz") as archive:
        archive.extractall(filter="data")
    PACKAGE.unlink(missing_ok=True)
    path = Path(f"results/hot_potato/{scenario}/tables/{table}.parquet")
    Path("new").mkdir()
    with chdir("new"):
        publish(files=[here / path])
    agrees, said = verified(path.parent, new_run=here / "new")
    assert agrees and "tables of riddlewalk 1." in said and "Not checked" in said
    rewrite(path, change)
    agrees, said = verified(path.parent, new_run=here / "new")
    assert not agrees and f"{path}: column `{column}`" in said


def test_a_figure_or_a_report_of_another_release_is_counted(verify):
    for path in (REPORT, RACE / "figures/sweep.svg"):
        edit(path, __version__, "1.2.0")
    agrees, said = verify()
    assert agrees and said.endswith(
        "Not checked: 1 figure and the report, which riddlewalk 1.2.0 made.\n"
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["results/shards"], "no table or figure in results/shards"),
        (["results/config.yaml"], "no table or figure in results/config.yaml"),
        (["results/report.html"], "Give a results folder"),
        (["nowhere"], "no nowhere"),
        (["sent.zip"], "Unpack it"),
        (["results", "--directory", "zz"], "Remove --directory"),
        (["results", "--config", "seed=1"], "nothing but puzzle=FILE"),
        (["results", "--configfile", "a.yaml"], "Remove --configfile"),
    ],
)
def test_what_cannot_be_verified_is_refused_at_once(verify, arguments, words):
    shutil.make_archive("sent", "zip", RACE)
    with pytest.raises(RiddlewalkError, match=words):
        verify(*arguments)


def test_a_profile_in_the_working_folder_is_used_only_if_it_is_named_as_such(here):
    def profile(word):
        return read_options(["-c1", f"--profile={word}"])[1][-1]

    assert profile("profiles/slurm") == "profiles/slurm"  # which the new run's folder has not
    assert profile("./profiles/slurm") == str(here / "profiles/slurm")
