"""`--verify` runs a puzzle's code only if the user names its file."""

import shlex
import subprocess
from pathlib import Path

import pytest

from in_process import publish
from project import SNAKEMAKE
from riddlewalk import RiddlewalkError
from stand_in import verified

PUZZLE = '''
from dataclasses import dataclass

open({mark!r}, "w").close()


@dataclass
class Puzzle:
    """Which face comes up?"""

    def start(self):
        return 0

    def moves(self, state):
        return [(face, 1) for face in range(1, {faces} + 1)]

    def outcome(self, state):
        return state or None
'''
COPIES = [Path(f"results/puzzle/{name}/puzzle.py") for name in ("a", "b")]


@pytest.fixture
def mark(here):
    """Two puzzles' results. Each puzzle leaves this file when it is imported."""
    mark = here / "mark"
    for name, faces in (("a", 2), ("b", 3)):
        Path(f"{name}.py").write_text(PUZZLE.format(mark=str(mark), faces=faces))
    entries = ", ".join(f"{{name: {name}, game: puzzle, puzzle: {name}.py}}" for name in "ab")
    publish("games=[]", "trials=50", "formats=png", f"scenarios=[{entries}]", report=True)
    for path in (mark, Path("a.py"), Path("b.py")):
        path.unlink()
    Path("config").mkdir()
    Path("config/config.yaml").write_text(f"puzzle: {COPIES[0]}")
    return mark


def riddlewalk(*words):
    command = [SNAKEMAKE.with_name("riddlewalk"), *words]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.slow
def test_no_code_runs_until_the_printed_command_is_given(mark, here):
    refused = riddlewalk("--verify", "results")
    assert refused.returncode == 1 and not mark.exists() and not refused.stdout
    _, *words = shlex.split(refused.stderr.splitlines()[-1])
    assert words == ["--verify", "results", "--config", *(f"puzzle={copy}" for copy in COPIES)]
    assert " ".join(words) in Path("results/report.html").read_text()
    done = riddlewalk(*words)
    assert done.returncode == 0 and mark.exists(), done
    assert "8 tables" in done.stdout and "2 puzzle files" in done.stdout

    mine = [f"puzzle={copy.rename(f'{number}.py')}" for number, copy in enumerate(COPIES)]
    COPIES[1].write_text(Path("1.py").read_text().replace("Which", "What"))
    agrees, said = verified("results", "--config", *mine, new_run=here)
    assert not agrees and f"{COPIES[0]}: is missing" in said and f"{COPIES[1]}: is not the" in said
    mark.unlink()
    with pytest.raises(RiddlewalkError, match="SHA-256"):
        verified(COPIES[1].parent, "--config", f"puzzle={COPIES[1]}", new_run=here)
    assert not mark.exists()
