"""The row of coins' part of the report."""

from riddlewalk.report.listing import Columns, Listing, cut_note, listing
from riddlewalk.runs import Result

MOST_ROWS = 40


def listings(result: Result) -> list[Listing]:
    down = result.tables["coins"][result.tables["coins"].heads_down]
    columns: Columns = {
        "Position": [f"{position:,}" for position in down.position[:MOST_ROWS]],
        "Times turned": list(map(str, down.flips[:MOST_ROWS])),
    }
    return [listing("The coins that end heads down", columns, cut_note(down, MOST_ROWS))]
