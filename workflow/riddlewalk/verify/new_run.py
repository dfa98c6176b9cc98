"""Make tables again, by running the pipeline in a new folder."""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path

from riddlewalk.config.sweeps import MOST_POINTS
from riddlewalk.errors import RiddlewalkError
from riddlewalk.game import Settings
from riddlewalk.pipeline.command_line import VERIFYING, Given, separate, snakemake_command
from riddlewalk.recipes.scenario import recipe_text, spelt_out
from riddlewalk.runs import Scenario, metadata
from riddlewalk.verify.claims import points_key


def read_options(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """The `puzzle=FILE` pairs and Snakemake's words, with paths that hold in any folder."""
    given, words = separate(arguments, Path.cwd())
    if given.files or not all(pair.startswith("puzzle=") for pair in given.pairs):
        raise RiddlewalkError(
            "--verify takes its settings from the results. Remove --configfile, and give --config"
            " nothing but puzzle=FILE."
        )
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    parser.add_argument("--directory", "-d", nargs="?", const=".")
    parser.add_argument("--profile", nargs="?")
    found, words = parser.parse_known_args(words)
    if found.directory:
        raise RiddlewalkError(
            "--verify works in a temporary folder. Remove --directory, and give the whole path to"
            " the results."
        )
    if profile := found.profile:
        # A profile can run commands, so `profiles/slurm` is riddlewalk's own and not this folder's.
        is_path = os.sep in profile and profile != "profiles/slurm"
        words += ["--profile", str(Path(profile).absolute()) if is_path else profile]
    files = [Path(pair.removeprefix("puzzle=")).expanduser().absolute() for pair in given.pairs]
    return [f"puzzle={file}" for file in files], words or ["--cores", "all"]


@contextmanager
def remade(
    scenarios: Iterable[Scenario], original: Path, pairs: list[str], words: Sequence[str]
) -> Iterator[dict[str, Path]]:
    """By `points_key`, a folder with each scenario's new tables. They last as long as the block."""
    entries = {points_key(scenario): _entry(scenario) for scenario in scenarios}
    with tempfile.TemporaryDirectory(prefix=".verify-", dir=_place(original)) as name:
        folder = Path(name).absolute()
        for group in _groups(entries.values()):
            recipe = folder / "recipe.yaml"
            recipe.write_text(recipe_text({"games": [], "scenarios": group}), encoding="utf-8")
            # Started from here, neither Snakemake nor a cluster's node sees a stranger's files.
            with chdir(folder):
                given = Given([str(recipe)], pairs)
                command, environment = snakemake_command(given, ["tables", *words])
                if subprocess.run(command, env=environment | {VERIFYING: "1"}).returncode:
                    raise RiddlewalkError("nothing was verified, since the new run failed.")
        folders = {key: folder / "results" / entry["game"] / key for key, entry in entries.items()}
        if not all((each / "tables/summary.parquet").is_file() for each in folders.values()):
            raise RiddlewalkError("nothing was verified, since the new run made no tables.")
        yield folders


def _entry(scenario: Scenario) -> Settings:
    """Of `scenarios`. Its name is a digest of its settings."""
    points = metadata(scenario.points)["points"]
    own = spelt_out(points) if points[0]["labels"] else points[0]["settings"]
    return {"name": points_key(scenario), "game": scenario.game.name} | own


def _place(original: Path) -> Path | None:
    """Near the working folder, which a cluster's nodes can reach, and never among the originals."""
    here, original = Path.cwd(), original.resolve()
    place = original.parent if here.is_relative_to(original) else here
    return place if place != original and os.access(place, os.W_OK) else None


def _groups(entries: Iterable[Settings]) -> Iterator[list[Settings]]:
    """A folder may hold the tables of several runs, and so more points than one run may have."""
    group: list[Settings] = []
    points = 0
    for entry in entries:
        size = len(entry.get("points", [entry]))
        if points + size > MOST_POINTS:
            yield group
            group, points = [], 0
        group.append(entry)
        points += size
    if group:
        yield group
