"""An order is a JSON file that tells a job all that it needs. Each verb has its own kind.

So no job reads the config, which may have been edited since, and no user's text is in a command.
"""

from typing import Any, TypedDict

from riddlewalk.game import Piece, Settings


class PointOrder(TypedDict):
    """A `PointFiles` in JSON."""

    settings: Settings
    pieces: dict[str, Piece]
    shards: dict[str, tuple[int, int]]
    solver: str
    simulator: str


class Order(TypedDict):
    code: dict[str, str]  # from `stages.codes`


class ComputeOrder(Order):
    """For `solve`, `simulate` and `batch`."""

    points: list[PointOrder]
    after: list[str]  # the pieces that it reads, and that other jobs make
    seconds: float  # without the games of a single shard, which take `game_seconds` each
    game_seconds: float
    megabytes: int


class Replacing(TypedDict):
    """The set of files with fixed names that a job replaces."""

    name: str
    key: str
    files: list[str]
    stamp: str
    marker: str
    outdated: list[str]


class TablesOrder(TypedDict):
    replacing: Replacing
    points: list[tuple[dict[str, Any], PointOrder]]  # each with its labels
    batches: list[str]


class TabulateOrder(Order):
    scenarios: list[TablesOrder]


class FiguresOrder(TypedDict):
    replacing: Replacing
    look: Settings  # the keys that change only figures


class DrawOrder(Order):
    scenarios: list[FiguresOrder]


class SectionOrder(TypedDict):
    folder: str
    look: tuple[str | None, float]
    pictures: list[str]
    narrow: str  # the main picture again, for a phone
    files: list[str]
    notes: list[str]


class ReportOrder(Order):
    replacing: Replacing
    sections: list[SectionOrder]
    versions: dict[str, str]


class FinishOrder(Order):
    root: str
    sets: list[Replacing]
    watched: dict[str, str | None]  # the checksum of each file that the settings came from
    recipe: str
    versions: dict[str, str]


class PruneOrder(Order):
    root: str
    files: list[str]
