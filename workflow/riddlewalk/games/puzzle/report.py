"""A puzzle's part of the report."""

import numpy as np

from riddlewalk.games.puzzle.answer import chances, labels, shown_chances
from riddlewalk.report.tables import Columns, ReportTable, chance_columns, report_table
from riddlewalk.runs import Result
from riddlewalk.wording import percent

MOST_OUTCOMES = 100


def report_tables(result: Result) -> list[ReportTable]:
    steps = result.tables["first_steps"]
    walk: Columns = {
        "Step": list(map(str, steps.step)),
        "State": list(steps.state),
        "Chance": list(map(percent, steps.exact)),
        "Choices": [f"{choices:,}" for choices in steps.choices],
    }
    check = (
        "The simulation and the exact answer check each other, but both believe the rules as they"
        " are written. Check that these steps are those of the game that you meant."
    )
    found = [report_table("The first steps of one game", walk, check)]
    if len(table := shown_chances(result.tables)):
        rows = table[np.sort(np.argsort(-chances(table), kind="stable")[:MOST_OUTCOMES])]
        outcomes: Columns = {"Outcome": labels(rows.outcome, 200)}
        cut = f"The likeliest {len(rows)} of {len(table):,}." if len(rows) < len(table) else ""
        found.append(report_table("Each outcome", outcomes | chance_columns(rows, "chance"), cut))
    return found
