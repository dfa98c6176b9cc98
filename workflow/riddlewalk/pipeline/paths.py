"""Every path that the pipeline reads or writes."""

from dataclasses import dataclass
from pathlib import Path

from riddlewalk.digests import digest
from riddlewalk.game import Game
from riddlewalk.runs import FORMATS, SWEEP, Scenario

CONFIG = Path("config/config.yaml")

# These files matter only while a run lasts, and every run writes them anew.
SPECS = Path(".snakemake/riddlewalk/specs")
STALE_FLAGS = Path(".snakemake/riddlewalk/stale")
DONE_FLAGS = Path(".snakemake/riddlewalk/done")

# The manifests of a scenario's tables, of its figures, of the report, and of the run's records,
# which are config.yaml and datapackage.json.
TABLES_MANIFEST, FIGURES_MANIFEST = ".tables.json", ".figures.json"
REPORT_MANIFEST, RECORDS_MANIFEST = ".report.json", ".records.json"


@dataclass(frozen=True)
class Paths:
    """The places of a run's files. A key is a digest of the settings and code behind a file."""

    root: Path  # results/, or wherever an importing workflow has moved it

    def piece(self, game: str, key: str, part: str) -> Path:
        return self.root / "solved" / game / key / f"{part}.json"

    def shard(self, game: str, key: str, first: int | str, stop: int | str) -> Path:
        return self.root / "shards" / game / key / f"{first}-{stop}.parquet"

    def batch(self, key: str) -> Path:
        return self.root / "batches" / f"{key}.json"

    def done_flag(self, target: str) -> Path:
        return DONE_FLAGS / digest(str(self.root)) / target

    def log(self, output: Path) -> Path:
        """Return the log of the job that writes a file. It has the same place under logs/."""
        place = self.root / "logs" / output.relative_to(self.root)
        return place.with_name(f"{place.stem.lstrip('.')}.log")

    @property
    def report(self) -> Path:
        return self.root / "report.html"

    @property
    def recipe(self) -> Path:
        return self.root / "config.yaml"

    @property
    def datapackage(self) -> Path:
        return self.root / "datapackage.json"

    @property
    def edited(self) -> Path:
        """The folder to which a user's edited files are moved before new ones are written."""
        return self.root / "edited"

    @property
    def history(self) -> Path:
        """The folder of earlier settings. It is outside the results, which people send on."""
        return self.root.parent / "history"

    def folder(self, scenario: Scenario) -> Path:
        return self.root / scenario.folder_name

    def figures(self, scenario: Scenario) -> list[Path]:
        place = self.folder(scenario) / "figures"
        stills = [place / f"{n}.{kind}" for n in scenario.figure_names for kind in scenario.formats]
        return [*stills, place / f"{scenario.game.animation}.gif"] if scenario.animate else stills

    def previews(self, scenario: Scenario) -> list[Path]:
        """Return each figure's file for the report: its PNG or SVG, or else a hidden PNG."""
        kind = next((kind for kind in ("png", "svg") if kind in scenario.formats), None)
        place = self.folder(scenario) / ("figures" if kind else ".previews")
        return [place / f"{name}.{kind or 'png'}" for name in scenario.figure_names]

    def shown_in_report(self, scenario: Scenario) -> list[Path]:
        animations = [path for path in self.figures(scenario) if path.suffix == ".gif"]
        return [*self.previews(scenario), *animations]

    def linked_from_report(self, scenario: Scenario) -> list[Path]:
        tables = table_files(self.folder(scenario), scenario.game)
        return [*(path for path in tables if path.suffix == ".csv"), *self.figures(scenario)]


def table_files(folder: Path, game: type[Game]) -> list[Path]:
    """Return the parquet and the CSV file of each of a game's tables in a scenario's folder."""
    return [folder / "tables" / f"{n}.{kind}" for n in game.meanings for kind in ("parquet", "csv")]


def possible_figures(folder: Path, game: type[Game]) -> list[Path]:
    """Return every figure that any settings could have put in a scenario's folder."""
    names = (*game.figure_names, SWEEP)
    files = [f"figures/{name}.{kind}" for name in names for kind in FORMATS]
    files += [f".previews/{name}.png" for name in names]
    if game.animation:
        files.append(f"figures/{game.animation}.gif")
    return [folder / file for file in files]
