"""Every path that the pipeline reads or writes."""

from dataclasses import dataclass
from pathlib import Path

from riddlewalk.digests import digest
from riddlewalk.game import Game
from riddlewalk.runs import FORMATS, SWEEP, Scenario

CONFIG = Path("config/config.yaml")

# What only matters while a run lasts.
ORDERS = Path(".snakemake/riddlewalk/orders")
MARKERS = Path(".snakemake/riddlewalk/markers")
TICKETS = Path(".snakemake/riddlewalk/tickets")

TABLES_STAMP, FIGURES_STAMP, REPORT_STAMP = ".tables.json", ".figures.json", ".report.json"
FIGURES_MANIFEST = FIGURES_STAMP


@dataclass(frozen=True)
class Paths:
    """A key in a path is a digest of the settings and code behind the file."""

    root: Path  # results/, or wherever an importing workflow has moved it

    def piece(self, game: str, key: str, part: str) -> Path:
        return self.root / "solved" / game / key / f"{part}.json"

    def shard(self, game: str, key: str, first: int | str, stop: int | str) -> Path:
        return self.root / "shards" / game / key / f"{first}-{stop}.parquet"

    def batch(self, key: str) -> Path:
        return self.root / "batches" / f"{key}.json"

    def ticket(self, target: str) -> Path:
        return TICKETS / digest(str(self.root)) / target

    def log(self, output: Path) -> Path:
        """Logs lie under logs/ as their jobs' outputs do under the root."""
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

    def history(self, key: str) -> Path:
        return self.root / "history" / f"{key}.yaml"

    def folder(self, scenario: Scenario) -> Path:
        return self.root / scenario.folder_name

    def figures(self, scenario: Scenario) -> list[Path]:
        place = self.folder(scenario) / "figures"
        stills = [place / f"{n}.{kind}" for n in scenario.figure_names for kind in scenario.formats]
        return [*stills, place / f"{scenario.game.animation}.gif"] if scenario.animate else stills

    def previews(self, scenario: Scenario) -> list[Path]:
        """The PNG of each figure, for the report: hidden copies if `formats` has no png."""
        place = self.folder(scenario) / ("figures" if "png" in scenario.formats else ".previews")
        return [place / f"{name}.png" for name in scenario.figure_names]

    def shown_in_report(self, scenario: Scenario) -> list[Path]:
        animations = [path for path in self.figures(scenario) if path.suffix == ".gif"]
        return [*self.previews(scenario), *animations]

    def linked_from_report(self, scenario: Scenario) -> list[Path]:
        tables = table_files(self.folder(scenario), scenario.game)
        return [*(path for path in tables if path.suffix == ".csv"), *self.figures(scenario)]


def table_files(folder: Path, game: type[Game]) -> list[Path]:
    return [folder / "tables" / f"{n}.{kind}" for n in game.meanings for kind in ("parquet", "csv")]


def possible_figures(folder: Path, game: type[Game]) -> list[Path]:
    """Every figure that any settings could have put in a scenario's folder."""
    names = (*game.figure_names, SWEEP)
    files = [f"figures/{name}.{kind}" for name in names for kind in FORMATS]
    files += [f".previews/{name}.png" for name in (*names, "narrow")]  # that is from release 1.2
    if game.animation:
        files.append(f"figures/{game.animation}.gif")
    return [folder / file for file in files]


def old_stamps(folder: Path, kind: str) -> list[Path]:
    """Release 1.0 kept the key in a stamp's name."""
    return list(folder.glob(f".{kind}-{'[0-9a-f]' * 16}"))
