"""Every path under results/.

Shards and searches are named by a digest of what made them. Tables, figures and the report have
fixed names, so each set is vouched for by a stamp: a hidden file named by such a digest, written
last. A run asks for the stamp, and so redoes the set exactly when something behind it has changed.
"""

from functools import cache
from itertools import product
from pathlib import Path
from platform import python_version

from riddlewalk import __version__
from riddlewalk.locations import digest, source_digest
from riddlewalk.runs import FORMATS, Point, Run, Scenario
from riddlewalk.sharding import SHARED_SOURCES, SOURCES, simulation, split

RESULTS = Path("results")
REPORT = RESULTS / "report.html"
LOGS = RESULTS / "logs"

TABLES = {
    "hot_potato": ("win_probability", "game_length", "sample_path", "summary"),
    "board": ("rankings", "landing_probability", "placements", "summary"),
    "coin_flips": ("coins", "summary"),
}
FIGURES = {
    "hot_potato": ("hot_potato", "game_length"),
    "board": ("rankings", "landing_probability"),
    "coin_flips": ("coins",),
}
SWEEP_FIGURES = ("sweep",)

TABLE_SOURCES = (
    *SHARED_SOURCES,
    "runs.py",
    "shards.py",
    "statistics.py",
    "storage.py",
    "tab*.py",
    "wording.py",
)
READER_SOURCES = ("published.py", "wording.py")
LIBRARIES = ("snakemake", "numpy", "numba", "scipy", "pandas", "pyarrow", "matplotlib", "networkx")


def shard_key(run: Run) -> str:
    return digest(simulation(run))


def shard_path(game: str, key: str, first: int | str, stop: int | str) -> Path:
    return RESULTS / "shards" / game / key / f"{first}-{stop}.parquet"


def shards(point: Point) -> dict[Path, range]:
    """The file and the games of each of a point's shards."""
    run = point.run
    key = shard_key(run) if run.trials else ""
    ranges = split(run, point.shard_size)
    return {shard_path(run.game.name, key, games.start, games.stop): games for games in ranges}


def search_path(key: str) -> Path:
    return RESULTS / "searches" / f"{key}.json"


def searches(run: Run) -> list[Path]:
    """The one search that a board's walks and tables rest on. Other games have none."""
    if run.game.name != "board":
        return []
    return [search_path(digest(run.game.settings(), source_digest(*SOURCES["board"])))]


def table_inputs(scenario: Scenario) -> list[Path]:
    paths = (path for point in scenario.points for path in (*searches(point.run), *shards(point)))
    return list(dict.fromkeys(paths))


def folder(scenario: Scenario) -> Path:
    return RESULTS / scenario.game / scenario.name


def table_paths(scenario: Scenario) -> list[Path]:
    place, names = folder(scenario) / "tables", TABLES[scenario.game]
    return [place / f"{name}.{kind}" for name in names for kind in ("parquet", "csv")]


def figure_paths(scenario: Scenario) -> list[Path]:
    names = SWEEP_FIGURES if scenario.swept else FIGURES[scenario.game]
    return [
        folder(scenario) / "figures" / f"{n}.{kind}" for n in names for kind in scenario.formats
    ]


def preview_paths(scenario: Scenario) -> list[Path]:
    """The PNG of each figure, for the report: hidden copies if `formats` has no png."""
    place = folder(scenario) / ("figures" if "png" in scenario.formats else ".previews")
    return list(dict.fromkeys(place / f"{path.stem}.png" for path in figure_paths(scenario)))


def hidden_previews(scenario: Scenario) -> list[Path]:
    return [] if "png" in scenario.formats else preview_paths(scenario)


def possible_figures(folder: Path) -> list[Path]:
    """Every figure that any settings could have put in a scenario's folder."""
    names = (*FIGURES[folder.parent.name], *SWEEP_FIGURES)
    places = product(("figures", ".previews"), names, FORMATS)
    return [folder / place / f"{name}.{kind}" for place, name, kind in places]


def tables_stamp(scenario: Scenario) -> Path:
    points = [(list(point.labels.items()), point.run.settings()) for point in scenario.points]
    code = source_digest(*TABLE_SOURCES, f"{scenario.game}/*.py")
    return folder(scenario) / f".tables-{digest(points, code)}"


def figures_stamp(scenario: Scenario) -> Path:
    code = source_digest(*READER_SOURCES, "figures/*.py"), versions()["matplotlib"]
    return (
        folder(scenario) / f".figures-{digest(tables_stamp(scenario).name, scenario.formats, code)}"
    )


def report_stamp(scenarios: list[Scenario]) -> Path:
    figures = [figures_stamp(scenario).as_posix() for scenario in scenarios]
    code = source_digest(*READER_SOURCES, "report/*.*")
    return RESULTS / f".report-{digest(figures, code, versions())}"


@cache
def versions() -> dict[str, str]:
    from importlib.metadata import version  # slow to import, and most jobs never ask

    libraries = {name: version(name) for name in LIBRARIES}
    return {"riddlewalk": __version__, "Python": python_version(), **libraries}
