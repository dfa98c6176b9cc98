"""Make tables again, by running the pipeline in a new folder."""

import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from riddlewalk.config.scenarios import expand
from riddlewalk.config.sources import Source
from riddlewalk.config.sweeps import MOST_POINTS
from riddlewalk.digests import digest
from riddlewalk.errors import RiddlewalkError, collected_notes
from riddlewalk.game import Settings
from riddlewalk.pipeline.command_line import VERIFYING, Given, separate, snakemake_command
from riddlewalk.recipes.embedded import read_config
from riddlewalk.recipes.scenario import recipe_text, spelt_out
from riddlewalk.runs import metadata
from riddlewalk.store.parquet import read_metadata

_entries: dict[str, Settings] = {}  # by recipe, since a scenario's tables all have the same


def scenario_of(table: Path) -> Settings:
    """The entry of `scenarios` that makes a table. Its name is a digest of its settings."""
    read_metadata(table)  # refuses whatever is not one of our parquet files
    source = read_config(table)
    if (key := digest(source.values)) not in _entries:
        _entries[key] = _entry(source)
    return _entries[key]


def _entry(source: Source) -> Settings:
    with collected_notes():
        scenarios = expand([source])
    if len(scenarios) != 1:
        raise RiddlewalkError("Its recipe is damaged.")
    points = metadata(scenarios[0].points)["points"]
    own = spelt_out(points) if points[0]["labels"] else points[0]["settings"]
    return {"name": digest(points), "game": scenarios[0].game.name} | own


@contextmanager
def remade(
    entries: Mapping[Path, Settings], original: Path, arguments: Sequence[str]
) -> Iterator[dict[Path, Path]]:
    """For each table, a folder with its scenario's new tables. They last as long as the block."""
    given, words = separate(arguments, Path.cwd())
    if given.files or given.pairs:
        raise RiddlewalkError("--verify takes its settings from the tables. Remove --config.")
    distinct = list({entry["name"]: entry for entry in entries.values()}.values())
    with tempfile.TemporaryDirectory(prefix=".verify-", dir=_place(original)) as name:
        folder = Path(name).absolute()
        for group in _groups(distinct):
            recipe = folder / "recipe.yaml"
            recipe.write_text(recipe_text({"games": [], "scenarios": group}), encoding="utf-8")
            own = ["tables", "--directory", str(folder)]
            command, environment = snakemake_command(Given([str(recipe)], []), [*own, *words])
            if subprocess.run(command, env=environment | {VERIFYING: "1"}).returncode:
                raise RiddlewalkError("nothing was verified, since the new run failed.")
        folders = {
            table: folder / "results" / entry["game"] / entry["name"] / "tables"
            for table, entry in entries.items()
        }
        if not all(map(Path.is_dir, folders.values())):
            raise RiddlewalkError("nothing was verified, since the new run made no tables.")
        yield folders


def _place(original: Path) -> Path | None:
    """Near the working folder, which a cluster's nodes can reach, and never among the originals."""
    here, original = Path.cwd(), original.resolve()
    place = original.parent if here.is_relative_to(original) else here
    return place if place != original and os.access(place, os.W_OK) else None


def _groups(entries: Sequence[Settings]) -> Iterator[list[Settings]]:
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
