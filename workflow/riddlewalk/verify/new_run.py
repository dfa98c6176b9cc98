"""Make tables again, by running the pipeline in a new folder."""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path

from riddlewalk.config.ranges import MOST_POINTS
from riddlewalk.errors import RiddlewalkError
from riddlewalk.game import Settings
from riddlewalk.pipeline.command_line import VERIFYING, Given, separate, snakemake_command
from riddlewalk.recipes.scenario import recipe_text, spelt_out
from riddlewalk.runs import Scenario, metadata
from riddlewalk.verify.claims import points_key


def read_options(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return the `puzzle=FILE` pairs and Snakemake's arguments, with absolute paths."""
    given, words = separate(arguments, Path.cwd())
    parser = argparse.ArgumentParser("riddlewalk --verify PATH", add_help=False)
    parser.add_argument("--directory", "-d", nargs="?", const=".")
    parser.add_argument("--profile", action="append", default=[])
    found, words = parser.parse_known_args(words)
    if found.directory or given.files or not all(p.startswith("puzzle=") for p in given.pairs):
        raise RiddlewalkError(
            "--verify takes its settings from the results, and works in a temporary folder. Remove"
            " --directory and --configfile, and give --config nothing but puzzle=FILE."
        )
    for profile in found.profile:
        # A profile can run commands, so `profiles/slurm` is riddlewalk's own and not this folder's.
        is_path = os.sep in profile and profile != "profiles/slurm"
        words += ["--profile", str(Path(profile).absolute()) if is_path else profile]
    files = [Path(pair.removeprefix("puzzle=")).expanduser().absolute() for pair in given.pairs]
    return [f"puzzle={file}" for file in files], words or ["--cores", "all"]


@contextmanager
def remade(
    scenarios: Iterable[Scenario], original: Path, pairs: list[str], words: Sequence[str]
) -> Iterator[dict[str, Path]]:
    """Yield the folder of each scenario that could be made again, by its `points_key`.

    The folders last as long as the block.
    """
    entries = {points_key(scenario): _entry(scenario) for scenario in scenarios}
    # A folder may hold more points than one run may have. Then each scenario is run on its own.
    fits = sum(len(entry.get("points", [entry])) for entry in entries.values()) <= MOST_POINTS
    groups = [list(entries.values())] if fits else [[entry] for entry in entries.values()]
    with tempfile.TemporaryDirectory(prefix=".verify-", dir=_place(original)) as name:
        folder = Path(name).absolute()
        for group in filter(None, groups):
            recipe = folder / "recipe.yaml"
            recipe.write_text(recipe_text({"games": [], "scenarios": group}), encoding="utf-8")
            # Started from here, neither Snakemake nor a cluster's node sees a stranger's files.
            with chdir(folder):
                given = Given([str(recipe)], pairs)
                command, environment = snakemake_command(given, ["tables", "--keep-going", *words])
                subprocess.run(command, env=environment | {VERIFYING: "1"})
        folders = {key: folder / "results" / entry["game"] / key for key, entry in entries.items()}
        yield {key: each for key, each in folders.items() if (each / "tables/summary.csv").exists()}


def _entry(scenario: Scenario) -> Settings:
    """Return a scenario as an entry of `scenarios`, named by a digest of its settings."""
    points = metadata(scenario.points)["points"]
    own = spelt_out(points) if points[0]["labels"] else points[0]["settings"]
    return {"name": points_key(scenario), "game": scenario.game.name} | own


def _place(original: Path) -> Path | None:
    """Return where to work: near this folder, which a cluster can reach, but not in `original`."""
    here, original = Path.cwd(), original.resolve()
    place = original.parent if here.is_relative_to(original) else here
    return place if place != original and os.access(place, os.W_OK) else None
