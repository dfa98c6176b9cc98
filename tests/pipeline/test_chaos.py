"""Whatever has happened to a results folder, a run that exits 0 leaves what a clean run would.

And whatever a user has written in its tables, figures or report is still there somewhere.
"""

import os
import random
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from in_process import load, prune
from project import Project

# Raise these for a longer search.
SEEDS, ROUNDS = int(os.environ.get("CHAOS_SEEDS", 2)), int(os.environ.get("CHAOS_ROUNDS", 4))

BASE = {"games": "[]", "board_length": 20, "top": 2, "min_gaps": 1}
CHOICES = {
    "seed": [1, 2],
    "formats": ["png", "svg"],
    "trials": [300, 500],
    "shard_size": ["auto", 300],
    "scenarios": [
        "[{name: a, game: board}]",
        "[{name: a, game: board, sweep: {coins: [2, 3]}}]",
        "[{name: a, game: hot_potato, seating: grid 2x3}]",
        "[{name: a, game: hot_potato, students: 4}]",
        "[{name: a, game: race, jumps: {3: 9}}]",
    ],
}


def published(project, target):
    patterns = ["tables/*"] if target == "tables" else ["tables/*", "figures/*"]
    found = project.contents("config.yaml") | project.contents("datapackage.json")
    for pattern in patterns:
        found |= project.contents(f"*/a/{pattern}")
    return found | (project.contents("report.html") if target == "all" else {})


def edit(project, chance):
    """Write in some of the published files as a user would, and return their new contents."""
    patterns = ("*/a/tables/*", "*/a/figures/*", "report.html")
    files = sorted(path for pattern in patterns for path in project.results.glob(pattern))
    edits = {p: p.read_bytes() + chance.randbytes(8) for p in files if chance.random() < 0.3}
    for path, data in edits.items():
        path.write_bytes(data)
    return set(edits.values())


def assert_none_lost(project, edits):
    """A file that was edited again still begins with the earlier edit."""
    contents = project.contents("**/*").values()
    assert all(any(data.startswith(edited) for data in contents) for edited in edits)


def upset(project, config, chance):
    """Do one bad thing. Returns any arguments that it adds to the next run."""
    files = sorted(p for p in project.results.rglob("*") if p.is_file() and p.suffix != ".log")
    files = [path for path in files if "edited" not in path.parts]  # no run can make these again
    harm = chance.choice(["change", "kill", "force", "delete", "damage", "forget", "date"])
    if harm in ("change", "kill") or not files:
        key = chance.choice([*CHOICES, "scenarios"])
        config[key] = chance.choice([value for value in CHOICES[key] if value != config[key]])
    if harm == "kill":
        with project.start(**config) as run:
            run.stdout.readline(), run.stdout.readline()  # the profile, then the work to be done
            time.sleep(chance.uniform(0, 3))
            with suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGKILL)
        project.run("--unlock", **config)
    elif harm == "force":
        return ["-R", chance.choice(["simulate_shard", "solve_whole", "simulate_batch"])]
    elif harm == "forget":
        shutil.rmtree(project.folder / ".snakemake", ignore_errors=True)
    elif harm == "date":
        for path in chance.sample(files, min(len(files), 20)):
            os.utime(path, (time.time() + chance.uniform(-1e5, 1e5),) * 2)
    elif harm != "change":
        for path in chance.sample(files, min(len(files), 6)):
            dates, data = path.stat(), bytearray(path.read_bytes())
            path.unlink()
            if harm == "damage" and data:
                data[len(data) // 2] ^= 1
                path.write_bytes(data[: chance.choice([len(data), len(data) // 3])])
                os.utime(path, ns=(dates.st_atime_ns, dates.st_mtime_ns))
    return []


def fail_a_job(project, config, chance):
    """Start a run in which one kind of job dies at some step of replacing its files."""
    job = chance.choice(["tabulate", "draw", "report"])
    step = chance.choice(["carry_out", "keep_edits", "write_if_changed", "write_manifest"])
    (project.folder / "sitecustomize.py").write_text(
        "import os, sys\n"
        f"def stop(frame, *_): frame.f_code.co_name == {step!r} and os._exit(1)\n"
        f"if {job!r} in sys.argv: sys.settrace(stop)\n"
    )
    env = os.environ | {"PYTHONPATH": str(project.folder)}
    subprocess.run(project.command(**config), env=env, capture_output=True)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_edit_is_lost_to_new_settings_lost_manifests_or_pruning(here, seed):
    chance, project, edits = random.Random(seed), Project(here), set()
    for _ in range(2 * ROUNDS):
        config = {
            "games": "[]",
            "scenarios": f"[{{name: {chance.choice('aab')}, game: coin_flips}}]",
            "row_length": chance.choice([4, 9]),
            "formats": chance.choice(["png", "svg"]),
        }
        project.prepare(report=chance.random() < 0.7, **config)
        edits |= edit(project, chance)
        for manifest in sorted(here.glob("results/*/*/.*.json")):
            if chance.random() < 0.2:
                manifest.unlink()
        if chance.random() < 0.5:
            prune("games=[]")
        assert_none_lost(project, edits)
    assert edits


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_recovery_gives_the_bytes_of_a_clean_run(tmp_path, seed):
    chance, project, edits = random.Random(seed), Project(tmp_path / "work"), set()
    config = BASE | {key: chance.choice(values) for key, values in CHOICES.items()}
    for round in range(ROUNDS):
        arguments = [
            word for _ in range(3 if round else 0) for word in upset(project, config, chance)
        ]
        edits |= edit(project, chance)
        if round and chance.random() < 0.5:
            fail_a_job(project, config, chance)
        target = chance.choice(["all", "figures", "tables"]) if round else "all"
        project.run(target, *arguments, **config)
        if chance.random() < 0.5:
            project.run("prune")
        assert_none_lost(project, edits)
        # The next round may harm any file that is still in its place.
        moved = filter(Path.is_file, project.results.glob("edited/**/*"))
        edits &= set(map(Path.read_bytes, moved))
        clean = Project(tmp_path / f"clean {round}")
        clean.prepare(report=target != "tables", **config)
        assert published(clean, target).items() <= published(project, target).items(), round
    # The run's own recipe makes its results again, whatever has become of the rest.
    for path in chance.sample(sorted(project.results.glob("*/a/*/*")), 3):
        path.unlink()
    project.run(target, "--configfile", project.results / "config.yaml")
    assert published(clean, target).items() <= published(project, target).items()
    assert_none_lost(project, edits)
    for path in project.folder.glob("history/*.yaml"):
        assert [scenario.name for scenario in load([path])] == ["a"]
