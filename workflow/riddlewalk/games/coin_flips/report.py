"""The row of coins' part of the report."""

from riddlewalk.report.listing import Columns, Listing, cut_note, listing
from riddlewalk.runs import Result

QUESTION = (
    "A row of coins lies heads up. You turn over every coin, then every second, then every third, "
    "and so on to the last. Which end heads down?"
)
MOST_ROWS = 40


def listings(result: Result) -> list[Listing]:
    down = result.tables["coins"][result.tables["coins"].heads_down]
    columns: Columns = {
        "Position": [f"{position:,}" for position in down.position[:MOST_ROWS]],
        "Times turned": list(map(str, down.flips[:MOST_ROWS])),
    }
    return [listing("The coins that end heads down", columns, cut_note(down, MOST_ROWS))]


def settings(result: Result) -> dict[str, str]:
    return {}
