"""`riddlewalk --verify` passes every honest folder, and no altered one in silence."""

import base64
import json
import math
import os
import platform
import re
import shlex
import shutil
import subprocess
import tarfile
import tempfile
from contextlib import chdir
from io import BytesIO
from pathlib import Path

import matplotlib
import numpy as np
import pandas as pd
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
from riddlewalk.games.hot_potato.game import GAME
from riddlewalk.pipeline.jobs import tabulate
from riddlewalk.runs import FORMATS
from riddlewalk.store.datapackage import package, resource
from riddlewalk.store.parquet import read_metadata
from riddlewalk.store.shards import checked_counts, write_shard
from riddlewalk.store.tables import csv_text
from riddlewalk.verify.new_run import read_options
from stand_in import checked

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
ALL = "Verified: 11 tables, 10 figures, config.yaml, the report and datapackage.json.\n"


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
    return lambda path="results", *words: checked(path, *words, new_run=runs)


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


def is_named(path, said):
    """Return whether a file has a line of its own: as a problem, as unchecked, or as the user's."""
    return bool(re.search(rf"^({path}: .*|  {path})$", said, re.M))


def printed_commands(said):
    return [shlex.split(line)[1:] for line in said.splitlines() if line.startswith("  riddlewalk ")]


# The real command.


@pytest.mark.slow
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
    assert done.returncode == 0 and done.stdout.endswith(ALL), done
    assert is_named("profiles/default/config.yaml", done.stdout)
    assert "To simulate: 900 games" in done.stderr and "roughly" in done.stderr
    assert state() == before


@pytest.mark.slow
def test_a_forgery_with_matching_shards_manifests_and_checksums_is_caught(here):
    publish("games=hot_potato", "students=4", "trials=300")
    (shard,) = here.glob("results/shards/*/*/*")
    counts, identity = checked_counts(shard, {}), read_metadata(shard)
    counts["wins"][1:3] += [1, -1]
    write_shard(shard, counts, identity)
    publish("games=hot_potato", "students=4", "trials=300")
    done = command("results")
    assert done.returncode == 1 and f"{SEATS}: column `wins`" in done.stdout, done


@pytest.mark.slow
@pytest.mark.parametrize("has_config", [True, False])
def test_the_printed_command_makes_the_unchecked_files_again(here, has_config):
    Path("sent").mkdir()
    with chdir("sent"):
        publish(*SETTINGS, "scenarios=[]", "title=Who: me?", "formats=svg", report=True)
        if not has_config:
            for path in (CONFIG, REPORT):
                path.unlink()
    honest = (svg := "sent" / CLASS / "figures/hot_potato.svg").read_bytes()
    edit(svg, "Drawn with numpy ", "Drawn with numpy 9")
    done = command("sent/results")
    assert done.returncode == 3 and done.stdout.splitlines()[-1].startswith("Partly checked"), done
    (words,) = printed_commands(done.stdout)
    subprocess.run([SNAKEMAKE.with_name("riddlewalk"), *words], check=True)
    assert svg.read_bytes() == honest and checked("sent/results", new_run=here)[0] == 0


# Any one alteration, with or without a false claim about versions.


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


def resaved_png(data, reword=str, paint=None):
    with Image.open(BytesIO(data)) as image:
        info = PngImagePlugin.PngInfo()
        for key, text in image.text.items():
            info.add_text(key, reword(text))
        if paint:
            image.putpixel(tuple(map(paint, image.size)), (1, 2, 3, 255))
        image.save(file := BytesIO(), "png", pnginfo=info, compress_level=1)
    return file.getvalue()


def painted(draw, data):
    return resaved_png(data, paint=lambda size: draw(st.integers(0, size - 1)))


def alter_a_pixel(draw, path):
    if path.suffix == ".png":
        return path.write_bytes(painted(draw, path.read_bytes()))
    old = draw(st.sampled_from(re.findall(r'png;base64,([^"]+)', path.read_text())))
    edit(path, old, base64.b64encode(painted(draw, base64.b64decode(old))).decode())


def annotate(draw, path):
    writer = PdfWriter(clone_from=path)
    writer.add_annotation(0, FreeText(text="59.9%", rect=(9, 9, 90, 30)))
    writer.write(path)


def swap_with_a_neighbour(draw, path):
    others = sorted(set(Path("results").glob(f"*/*/*/*{path.suffix}")) - {path})
    shutil.copy(draw(st.sampled_from(others)), path)


def alter_the_settings(draw, path):
    old = draw(st.sampled_from(['"trials": 300', "seed: 2017"]))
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


def other_versions(path):
    """Return the edits, as old and new text, that make a file claim other versions."""
    release, library = (f"riddlewalk: {__version__}", "riddlewalk: 1.3.0"), np.__version__
    system = (f"on {platform.system()}", "on Plan9")
    drawing = [release, system, (f"numpy {library}", "numpy 1"), (matplotlib.__version__, "3.0.0")]
    return {
        ".parquet": [release],
        ".html": [(__version__, "1.3.0"), (library, "1.0")],
        ".json": [(f'"{__version__}"', '"1.3.0"'), (f'"{library}"', '"1.0"')],
        ".yaml": [release],
        ".csv": [],
    }.get(path.suffix, drawing)


def claim(path, old, new):
    """Change a version in a file's metadata, and nothing else."""
    if path.suffix == ".parquet":
        for table in path.parent.glob("*.parquet"):
            rewrite(table, describe=lambda text: text.replace(old, new))
    elif path.suffix == ".png":
        path.write_bytes(resaved_png(path.read_bytes(), lambda text: text.replace(old, new)))
    elif path.suffix == ".pdf":
        writer = PdfWriter(clone_from=path)
        writer.add_metadata({key: text.replace(old, new) for key, text in writer.metadata.items()})
        writer.write(path)
    else:
        edit(path, old, new)


@pytest.mark.parametrize("pattern", alterations(None))
@settings(max_examples=25 if os.environ.get("RIDDLEWALK_TEST_ALL") else 3)
@given(data=st.data())
def test_no_alteration_passes_whatever_versions_the_file_claims(runs, pattern, data):
    ignored = shutil.ignore_patterns("shards", "solved", ".*")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(runs / "honest/results", "results", ignore=ignored)
        alter = data.draw(st.sampled_from(alterations(runs)[pattern]))
        # Without `tallies` that table has no rows, and the race has no jumps.
        files = sorted(f for f in Path("results").glob(pattern) if not re.match("tal|jum", f.stem))
        path = data.draw(st.sampled_from(files))
        before = path.read_bytes()
        if false_claim := data.draw(st.sampled_from([None, *other_versions(path)])):
            claim(path, *false_claim)
        alter(data.draw, path)
        is_same = path.exists() and path.read_bytes() == before  # as exact tables may be
        status, said = checked("results", new_run=runs)
    if is_same:
        assert said == ALL
    elif status == 0:  # a run of `tables` may honestly leave config.yaml with another look
        assert path == CONFIG and not false_claim and "config.yaml's other look" in said
    else:
        assert is_named(path, said) and (status == 1 or false_claim), said


@pytest.mark.parametrize(
    "path",
    [SEATS, REPORT, CONFIG, PACKAGE, *(CLASS / f"figures/game_length.{kind}" for kind in FORMATS)],
    ids=lambda path: path.name,
)
def test_a_false_version_alone_leaves_the_file_unchecked(verify, path):
    honest = path.read_bytes()
    for old, new in other_versions(path):
        claim(path, old, new)
        status, said = verify("results" if path.parent.name == "results" else path)
        assert status == 3 and is_named(path, said) and printed_commands(said), said
        assert said.splitlines()[-1].startswith("Partly checked")
        path.write_bytes(honest)


def test_a_changed_svg_inside_the_report_is_caught(verify):
    old = re.search(r'svg\+xml;base64,([^"]+)', REPORT.read_text())[1]
    new = base64.b64decode(old).replace(b"</text>", b"0</text>", 1)
    edit(REPORT, old, base64.b64encode(new).decode())
    status, said = verify()
    assert status == 1 and is_named(REPORT, said)


def test_a_false_version_in_a_picture_of_the_report_leaves_the_report_unchecked(verify):
    old = re.search(r'base64,([^"]+)', REPORT.read_text())[1]
    new = resaved_png(base64.b64decode(old), lambda text: text.replace("numpy ", "numpy 9"))
    edit(REPORT, old, base64.b64encode(new).decode())
    status, said = verify()
    assert status == 3 and is_named(REPORT, said)


# Honest folders.


def test_an_honest_folder_is_verified_without_hidden_files_and_after_git_and_a_zip(verify):
    def git(*words):
        options = ["-c", "core.autocrlf=true", "-c", "user.name=A", "-c", "user.email=a@example"]
        subprocess.run(["git", *options, *words], check=True, capture_output=True)

    assert verify() == (0, ALL)
    assert "* -text" in Path("results/.gitattributes").read_text().splitlines()
    shutil.copytree("results", "bare/results", ignore=shutil.ignore_patterns(".*"))
    with chdir("bare"):
        git("init")
        git("add", ".")
        git("commit", "-m", "Add results")
    git("clone", "bare", "clone")
    assert all(b"\r\n" in ("clone" / path).read_bytes() for path in (REPORT, CONFIG, PACKAGE))
    shutil.unpack_archive(shutil.make_archive("sent", "zip", "clone/results"), "unpacked")
    assert verify("unpacked") == (0, ALL)


def test_a_folder_may_lack_its_records_or_figures_unless_a_report_links_to_them(verify):
    for path in (CONFIG, PACKAGE):
        path.unlink()
    shutil.rmtree(RACE / "figures")
    status, said = verify()
    assert status == 1 and re.match(f"{REPORT}: .*race/b/figures/sweep.svg.*config.yaml", said)
    edit(REPORT, __version__, "1.3.0")
    assert verify()[0] == 1
    REPORT.unlink()
    assert verify() == (0, "Verified: 11 tables and 9 figures.\n")
    shutil.rmtree(CLASS / "figures")
    assert verify() == (0, "Verified: 11 tables.\n")


def test_files_of_ones_own_are_listed_and_change_nothing(verify):
    svg = CLASS / "figures/hot_potato.svg"
    moved_svg, moved_table = (Path("results/edited", *path.parts[1:]) for path in (svg, SEATS))
    copies = [svg.with_stem("hot_potato copy"), Path("results/poster.svg"), moved_svg]
    copies.append(Path("results/board/pruned/figures/board copy.svg"))  # all else there has gone
    mine = [RACE / "figures/sweep.pdf", SEATS.with_stem("mine"), moved_table]
    for path in (*copies, *mine):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(svg.read_text().replace("Every seat", "No seat") if path in copies else "")
    shutil.copy(SEATS, moved_table)
    status, said = verify()
    assert status == 0 and said.endswith(ALL)
    assert all(is_named(path, said) for path in (*copies, *mine))
    assert verify(CLASS / "figures")[0] == 0
    assert verify(copies[0])[0] == 1


def test_every_csv_file_that_a_spreadsheet_saved_is_named(verify):
    files = [SEATS.with_suffix(".csv"), RACE / "tables/game_length.csv"]
    for path in files:
        pd.read_csv(path).to_csv(path, index=False, float_format="%.6G", encoding="utf-8-sig")
    status, said = verify()
    assert status == 3 and "numbers still agree" in said and all(is_named(f, said) for f in files)
    assert not is_named(PACKAGE, said)
    edit(files[0], "1/4", "Jan-04")
    status, said = verify()
    assert status == 1 and re.search(f"{files[0]}: .*Jan-04.* numbers still agree", said)
    assert is_named(files[1], said)


def test_what_earlier_runs_left_is_held_to_its_own_recipes(verify):
    publish(*SETTINGS, "scenarios=[]", report=True)
    assert verify() == (0, ALL)
    rewrite(RACE / "tables/win_probability.parquet", with_cell("wins", other))
    assert verify()[0] == 1


def test_figures_may_have_an_earlier_look_but_not_earlier_settings(verify, runs):
    edit(CONFIG, "figure_width: 3.5", "figure_width: 4\ntitle: Who?")
    status, said = verify()
    assert status == 0 and "config.yaml's other look" in said
    shutil.copytree(runs / "other" / CLASS / "tables", CLASS / "tables", dirs_exist_ok=True)
    status, said = verify()
    assert status == 1 and f"{CLASS}/figures/hot_potato.png: " in said
    assert f"{REPORT}: " in said and "In agreement: 11 tables" in said


def test_a_title_is_printed_since_it_is_taken_as_given(here):
    publish("games=coin_flips", "row_length=4", "title=Heads win", "formats=svg", report=True)
    for path in ("results", "results/coin_flips/default/figures/coins.svg"):
        status, said = checked(path, new_run=here)
        assert status == 0 and said.count("“Heads win”") == 1


@pytest.mark.slow
def test_other_last_digits_pass_and_so_does_what_was_drawn_and_worded_from_them(runs, here):
    write = tabulate.write_table

    def nudged(path, table, described):
        for name in table.filter(like="exact").select_dtypes(float):
            table[name] = table[name] * (1 - 1e-13)
        write(path, table, described)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tabulate, "write_table", nudged)
        publish(*SETTINGS, report=True)
    assert SEATS.read_bytes() != (runs / "honest" / SEATS).read_bytes()
    assert checked("results", new_run=runs) == (0, ALL)
    for status in (3, 1):  # one step in the last decimal may be rounding, and two are not
        rewrite(RACE / "tables/summary.parquet", with_cell("answer", next_decimal))
        assert checked(RACE / "tables", new_run=runs)[0] == status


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
    assert verify() == (0, ALL)
    edit(svg, f"{float(old) + 1e-6:.6f}", f"{float(old) + 0.1:.6f}")
    assert verify()[0] == 1


def test_a_doctored_figure_that_claims_other_libraries_is_told_from_an_honest_one(verify):
    honest, doctored = (CLASS / f"figures/{name}.svg" for name in ("game_length", "hot_potato"))
    for path in (honest, doctored):
        edit(path, "Drawn with numpy ", "Drawn with numpy 9")
    edit(doctored, "Every seat", "No seat")
    status, said = verify()
    assert status == 3 and "8 figures" in said
    assert re.search(f"agree.*\n  {honest}\n", said) and re.search(
        f"differ.*\n  {doctored}\n", said
    )


def test_counts_that_depend_on_versions_fail_only_under_the_same_versions(here, monkeypatch):
    for folder, python in (("new", "3.11"), ("same", "3.11"), ("other", "3.99")):
        monkeypatch.setattr(GAME, "generator_versions", lambda _, v=python: {"Python": v})
        Path(folder).mkdir()
        with chdir(folder):
            publish("games=hot_potato", "students=4", "trials=30")
    for folder, statuses in (("same", [0, 1]), ("other", [3, 3])):
        with chdir(folder):
            for status in statuses:
                found, said = checked("results", new_run=here / "new")
                assert found == status and is_named(SEATS, said) == bool(status)
                rewrite(SEATS, with_cell("wins", other))


def test_one_table_or_one_figure_is_checked_under_any_name(verify):
    for path, thing in ((SEATS, "table"), (CLASS / "figures/game_length.svg", "figure")):
        assert verify(path) == verify(shutil.copy(path, "sent")) == (0, f"Verified: 1 {thing}.\n")
    edit(Path("sent"), "passes", "tosses")
    assert verify("sent")[1].startswith("sent: ")
    assert verify(SEATS.with_suffix(".csv"))[0] == 0
    assert verify(RACE) == (0, "Verified: 5 tables and 1 figure.\n")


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
        (lambda table: table.drop_columns("ci_low"), "ci_low"),
        (lambda table: table.append_column("luck", table["wins"]), "luck"),
    ],
)
def test_a_changed_table_is_named_with_its_first_differing_column(verify, change, column):
    rewrite(SEATS, change)
    status, said = verify(SEATS)
    assert status == 1 and f"{SEATS}: column `{column}`" in said


def test_a_table_with_a_row_too_few_is_caught(verify):
    rewrite(SEATS, lambda table: table.slice(0, 3))
    status, said = verify(SEATS)
    assert status == 1 and re.search(f"{SEATS}: .*3 rows.* 4", said)


def test_a_table_with_a_repeated_column_is_caught(verify):
    table = pq.read_table(SEATS)
    pq.write_table(table.append_column("wins", table["wins"]), SEATS)
    status, said = verify(SEATS)
    assert status == 1 and f"{SEATS}: " in said


def test_a_wrong_tiny_chance_is_caught(here):
    for folder in ("new", "sent"):
        Path(folder).mkdir()
        with chdir(folder):
            publish("games=hot_potato", "heads=0.9", "trials=0")
    with chdir("sent"):
        assert 0 < pq.read_table(SEATS)["exact"][-1].as_py() < 1e-20
        rewrite(SEATS, with_cell("exact", lambda chance: chance * 1.001, row=-1))
        status, said = checked("results", new_run=here / "new")
    assert status == 1 and f"{SEATS}: column `exact`" in said


def test_a_changed_sentence_or_csv_cell_is_quoted(verify):
    rewrite(SUMMARY, with_cell("answer", lambda text: text.replace("25%", "35%")))
    edit(csv := SEATS.with_suffix(".csv"), ",0.25,1/4", ",0.26,1/4")
    status, said = verify()
    assert status == 1 and f"{SUMMARY}: column `answer`" in said and "35%" in said
    assert f"{csv}: column `exact`" in said and "2 files" in said and "9 tables" in said


@pytest.mark.parametrize("kinds", [[".csv"], [".parquet"], [".csv", ".parquet"]])
def test_a_missing_file_is_caught_without_any_list_of_files(verify, kinds):
    for path in [PACKAGE, *map(SEATS.with_suffix, kinds)]:
        path.unlink()
    status, said = verify()
    assert status == 1 and f"{SEATS.with_suffix(kinds[0])}: is missing" in said


def test_a_missing_or_renamed_scenario_is_caught(verify):
    RACE.rename(RACE.with_name("c"))
    status, said = verify()
    assert status == 1 and "is a table of race/b, in the folder of race/c" in said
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
    status, said = verify(SEATS)
    assert status == 1 and words in said.splitlines()[0]


@pytest.mark.parametrize(
    ("game", "sweep", "old", "new", "verdict"),
    [
        ("race", "players: [2, 3]", "3", "13", "its label `players: 13`"),
        ("race", "die: [d4, d6]", "d6", "d8", "its label `die: d8`"),
        ("race", "jumps: [{}, {2: 5}]", "'{2: 5}'", "'{2: 6}'", "its label `jumps"),
        ("race", "precision: [0.2, 0.25]", "0.25", "0.01", "its label `precision"),
        ("race", "version: {Old: {}, New: {players: 3}}", "New", "Best", "Verified: 5 tables.\n"),
        ("hot_potato", "seating: [line, complete]", "line", "circle", "its label `seating"),
        ("hot_potato", "absent: [[], [Elm]]", "'[Elm]'", "'[Oak]'", "the label “absent: [Oak]”"),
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
    assert checked("results", new_run=here)[0] == 0
    recipe = read_metadata(next(here.glob("results/*/a/tables/summary.parquet")))["recipe"]
    label = f"labels: {{{sweep.partition(':')[0]}: "
    assert label + old in recipe
    Path("forged.yaml").write_text(recipe.replace(label + old, label + new))
    publish(files=["forged.yaml"])
    assert verdict in checked(f"results/{game}", new_run=here)[1]


def test_deleting_the_recipe_buys_no_pass(verify):
    rewrite(SUMMARY, describe=without_recipe)
    assert f"{SUMMARY}: does not have the recipe" in verify()[1]
    assert verify(SUMMARY)[0] == 3
    rewrite(SUMMARY, with_cell("tallies_p_value", lambda _: 0.5))
    assert verify(SUMMARY)[0] == 1


@pytest.mark.parametrize(
    ("release", "scenario", "table", "column"),
    [
        (1, "hot_potato/one", "win_probability", "exact"),
        pytest.param(1, "hot_potato/rooms", "game_length", "games", marks=pytest.mark.slow),
        (2, "hot_potato/friends", "summary", "tallies_p_value"),
        (2, "hot_potato/hall", "win_probability", "wins"),
        (3, "race/players", "summary", "exact_mean_turns"),
        (4, "puzzle/craps", "win_probability", "exact"),
    ],
)
def test_an_earlier_release_is_partly_checked_and_a_doctored_number_fails(
    here, release, scenario, table, column
):
    with tarfile.open(ROOT / f"tests/stored/release_{release}/results.tar.xz") as archive:
        archive.extractall(filter="data")
    PACKAGE.unlink(missing_ok=True)
    folder = Path("results", scenario)
    path = folder / f"tables/{table}.parquet"
    pairs = [f"puzzle={here / folder}/puzzle.py"] if release == 4 else []
    Path("new").mkdir()
    with chdir("new"):
        publish(*pairs, files=[here / path])
    status, said = checked(folder, "--config", *pairs, new_run=here / "new")
    assert status == 3 and all(is_named(file, said) for file in folder.glob("figures/*")), said
    assert is_named(path, said) and len(printed_commands(said)) == 1
    rewrite(path, with_cell(column, lambda cell: cell + (1 if type(cell) is int else 1e-6)))
    status, said = checked(folder, "--config", *pairs, new_run=here / "new")
    assert status == 1 and f"{path}: column `{column}`" in said


def test_an_earlier_puzzle_may_have_the_noise_of_its_solver(here):
    puzzle = f"puzzle={ROOT / 'tests/stored/release_4/craps.py'}"
    for folder in ("new", "sent"):
        Path(folder).mkdir()
        with chdir(folder):
            publish(puzzle, "trials=0")
    with chdir("sent"):
        path = Path("results/puzzle/default/tables/game_length.parquet")
        rewrite(path, with_cell("exact", lambda chance: chance + 5e-10, row=-1))
        assert checked(path, "--config", puzzle, new_run=here / "new")[0] == 1
        claim(path, *other_versions(path)[0])
        assert checked(path, "--config", puzzle, new_run=here / "new")[0] == 3


def test_settings_that_are_now_refused_excuse_only_another_release(verify):
    for path in CLASS.glob("tables/*.parquet"):
        rewrite(path, describe=lambda text: text.replace("students: 4", "students: 40000"))
    assert verify(CLASS)[0] == 1
    claim(SEATS, *other_versions(SEATS)[0])
    status, said = verify(CLASS)
    assert status == 3 and "students: 40000" in said and is_named(SEATS, said)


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
        (["results", "--configfile", "a.yaml"], "Remove .*--configfile"),
    ],
)
def test_what_cannot_be_verified_is_refused_at_once(verify, arguments, words):
    shutil.make_archive("sent", "zip", RACE)
    with pytest.raises(RiddlewalkError, match=words):
        verify(*arguments)


def test_every_profile_is_used_and_one_in_the_working_folder_only_if_named_as_such(here):
    _, words = read_options(["-c1", "--profile=profiles/slurm", "--profile", "./profiles/slurm"])
    ours, local = "profiles/slurm", str(here / "profiles/slurm")
    assert words == ["-c1", "--profile", ours, "--profile", local]
