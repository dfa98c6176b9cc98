"""The row of coins' part of the report."""

from riddlewalk.report.tables import Columns, ReportTable, cut_note, report_table
from riddlewalk.runs import Result

MOST_ROWS = 40


def report_tables(result: Result) -> list[ReportTable]:
    """Return the table of the coins that end heads down."""
    down = result.tables["coins"][result.tables["coins"].heads_down]
    columns: Columns = {
        "Position": [f"{position:,}" for position in down.position[:MOST_ROWS]],
        "Times turned": list(map(str, down.flips[:MOST_ROWS])),
    }
    return [report_table("The coins that end heads down", columns, cut_note(down, MOST_ROWS))]
