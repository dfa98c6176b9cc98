"""The modules beside a puzzle, and the files that it reads as it loads, are part of it."""

import hashlib
import py_compile
import shutil
import sqlite3
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

import riddlewalk
from in_process import load, planned, publish
from riddlewalk import RiddlewalkError
from riddlewalk.config.scenarios import Config
from riddlewalk.config.sources import read_arguments
from riddlewalk.errors import NotPermitted
from riddlewalk.pipeline.jobs import carry_out

CLASS = """
class Puzzle:
    def start(self): return 0
    def moves(self, state): return [(1, 1)]
    def outcome(self, state): return {prize} if state else None
"""
FUNCTION = "\ndef play(): return {prize} + random.randrange(1)\n"
FOLDER = Path("results/puzzle/default")


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def puzzle(top, prize="PRIZE", form=FUNCTION):
    return f"import random\nfrom pathlib import Path\n{top}\n{form.format(prize=prize)}"


def published(*pairs, files=()):
    publish(*pairs, "trials=9", files=files)
    return riddlewalk.read(FOLDER / "tables/summary.parquet").mean_outcome[0]


def copies():
    files = (path.relative_to(FOLDER) for path in FOLDER.rglob("[!.]*") if path.is_file())
    return {path.as_posix() for path in files if path.parts[0] != "tables"}


@pytest.mark.parametrize("form", [CLASS, FUNCTION], ids=["class", "function"])
@pytest.mark.parametrize(
    ("top", "file", "copy"),
    [
        ("PRIZE = int(open('w.txt').read()[-4:])", "w.txt", "w.txt"),
        ("PRIZE = int(open('w.txt').read()[-4:])", "mine/w.txt", "w.txt"),
        ("PRIZE = int((Path(__file__).parent / 'a/w').read_text()[-4:])", "mine/a/w", "a/w"),
        ("from helper import PRIZE", "mine/helper.py", "helper.py"),
        ("from parts.helper import PRIZE", "mine/parts/helper.py", "parts/helper.py"),
    ],
)
def test_an_edit_makes_everything_again_and_the_copies_are_enough(here, form, top, file, copy):
    write({"mine/p.py": puzzle(top, form=form), file: "PRIZE = 1111"})
    assert published("puzzle=mine/p.py") == 1111
    write({file: "PRIZE = 2222"})
    assert riddlewalk.simulate("mine/p.py", trials=9)["summary"].mean_outcome[0] == 2222
    assert published("puzzle=mine/p.py") == 2222 and copies() == {"puzzle.py", copy}
    recipe = Path("results/config.yaml").read_text()
    assert hashlib.sha256(b"PRIZE = 2222").hexdigest() in recipe and "PRIZE" not in recipe

    Path("results").rename("sent")
    write({file: "PRIZE = 3333"})
    with pytest.raises(NotPermitted, match=copy):
        load(["sent/config.yaml"], ["puzzle=mine/p.py"])
    assert published("puzzle=sent/puzzle/default/puzzle.py", files=["sent/config.yaml"]) == 2222


@pytest.mark.parametrize("file", ["../private/w.txt", ".hidden", "tables/summary.csv", "{w}"])
def test_a_file_that_may_not_be_copied_is_still_watched(tmp_path, monkeypatch, file):
    write({tmp_path / "work/p.py": puzzle(f"PRIZE = int(open({file!r}).read())")})
    monkeypatch.chdir(tmp_path / "work")
    for prize in (1, 2):
        write({file: str(prize)})
        assert published("puzzle=p.py") == prize and copies() == {"puzzle.py"}
    assert "private" not in Path("results/config.yaml").read_text()


@pytest.mark.parametrize("name", ["'w.db'", "Path('w.db')", "'file:w.db?mode=ro', uri=True"])
def test_a_sqlite_database_is_watched_like_any_other_file(here, name):
    read = f"sqlite3.connect({name}).execute('pragma user_version').fetchone()[0]"
    in_memory = "sqlite3.connect(':memory:').total_changes"
    write({"p.py": puzzle(f"import sqlite3\nPRIZE = {read}", f"PRIZE + {in_memory}")})
    for prize in (1, 2):
        with closing(sqlite3.connect("w.db")) as database:
            database.execute(f"pragma user_version = {prize}")
        assert published("puzzle=p.py") == prize and copies() == {"puzzle.py", "w.db"}
    write({"p.py": puzzle("import sqlite3", read)})
    with pytest.raises(RiddlewalkError, match="at the top"):
        published("puzzle=p.py")


def test_a_link_does_not_bring_an_outside_file_into_the_results(here):
    write({"mine/p.py": puzzle("PRIZE = int(Path(__file__).with_name('w').read_text())"), "s": "7"})
    Path("mine/w").symlink_to(here / "s")
    assert published("puzzle=mine/p.py") == 7 and copies() == {"puzzle.py"}


def test_a_queued_job_uses_the_files_that_were_planned_with(here):
    write({"p.py": puzzle("from helper import PRIZE"), "helper.py": "PRIZE = 1"})
    plan = planned("puzzle=p.py", "trials=9")
    write({"helper.py": "PRIZE = 2"})
    carry_out("tabulate", plan.spec_file, plan.tables[0].name)
    assert riddlewalk.read(FOLDER / "tables/summary.parquet").mean_outcome[0] == 1


def test_the_checksums_are_those_of_the_bytes_that_were_used(here):
    text = puzzle("PRIZE = 1\nopen(__file__, 'a').write('#')")
    write({"p.py": text})
    (point,) = Config([read_arguments(["puzzle=p.py"])]).drafts[0].points
    assert point.origins.found == {here / "p.py": hashlib.sha256(text.encode()).hexdigest()}


@pytest.mark.parametrize("form", [CLASS, FUNCTION], ids=["class", "function"])
def test_a_file_first_opened_later_stops_the_run(here, form):
    careful = "def read():\n try: return int(open('w.txt').read())\n except Exception: return 0"
    write({"w.txt": "5", "helper.py": "PRIZE = 5"})
    for top, prize in ((careful, "read()"), ("", "__import__('helper').PRIZE")):
        write({"p.py": puzzle(top, prize, form)})
        with pytest.raises(RiddlewalkError, match="at the top"):
            published("puzzle=p.py")
    write(
        {"p.py": puzzle(f"{careful}\nread()", "read() + __import__('wave').WAVE_FORMAT_PCM", form)}
    )
    assert published("puzzle=p.py") == 6


def test_a_recipe_runs_no_module_that_it_does_not_list_and_no_bytecode(here):
    top = "try: import extra\nexcept ImportError: pass\nfrom helper import PRIZE"
    write({"p.py": puzzle(top), "helper.py": "PRIZE = 1\n", "forged.py": "PRIZE = 2"})
    published("puzzle=p.py")
    shutil.move("results", "sent")
    sent, unchecked = Path("sent/puzzle/default"), py_compile.PycInvalidationMode.UNCHECKED_HASH
    cache = py_compile.compile(sent / "helper.py")
    py_compile.compile("forged.py", cache, invalidation_mode=unchecked)
    (sent / "helper.py").write_bytes(b"PRIZE = 1\r\n")  # as git may leave it
    assert published(f"puzzle={sent}/puzzle.py", files=["sent/config.yaml"]) == 1
    write({sent / "extra.py": "open('mark', 'w')"})
    with pytest.raises(NotPermitted, match=r"extra\.py"):
        load(["sent/config.yaml"], [f"puzzle={sent}/puzzle.py"])
    assert not list(here.rglob("mark"))


def test_numbas_cache_does_not_keep_an_old_value(here):
    top = "import numba\nPRIZE = int(open('w.txt').read())\n@numba.njit('i8()', cache=True)"
    write({"p.py": puzzle(top).replace("\n\ndef", "\ndef")})
    for prize in (1, 2):
        write({"w.txt": str(prize)})
        assert riddlewalk.simulate("p.py", trials=9)["summary"].mean_outcome[0] == prize


def test_a_file_is_decoded_as_python_does(here):
    text = '# coding: cp1251\nimport random\ndef play(): return random.choice(["да"])'
    Path("p.py").write_bytes(text.encode("cp1251"))
    for file in ("p.py", FOLDER / "puzzle.py"):
        publish(f"puzzle={file}", "trials=9")
        assert riddlewalk.read(FOLDER / "tables/win_probability.parquet").outcome[0] == "да"
    Path("p.py").write_bytes(text.partition("\n")[2].encode("cp1251"))
    with pytest.raises(RiddlewalkError, match="UTF-8"):
        publish("puzzle=p.py")


def test_a_notebook_keeps_its_other_modules_and_the_puzzle_gets_a_fresh_one(here, monkeypatch):
    write({"p.py": puzzle("from prizes import PRIZE"), "prizes.py": "PRIZE = 1", "notes.py": ""})
    monkeypatch.syspath_prepend(here)
    notes, _ = map(import_module, ("notes", "prizes"))
    write({"prizes.py": "PRIZE = 2"})
    assert riddlewalk.simulate("p.py", trials=9)["summary"].mean_outcome[0] == 2
    assert sys.modules.pop("notes") is notes
