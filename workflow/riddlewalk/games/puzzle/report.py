"""A puzzle's part of the report."""

import numpy as np

from riddlewalk.game import Table
from riddlewalk.games.puzzle.answer import chances, labels, shown_chances
from riddlewalk.report.tables import Columns, ReportTable, chance_columns, report_table
from riddlewalk.runs import Result
from riddlewalk.wording import percent, percents

MOST_OUTCOMES = 100


def report_tables(result: Result) -> list[ReportTable]:
    tables, found = result.tables, []
    if "first_steps" in tables:
        found.append(_first_steps(tables["first_steps"]))
    if len(table := shown_chances(tables)):
        rows = table[np.sort(np.argsort(-chances(table), kind="stable")[:MOST_OUTCOMES])]
        outcomes: Columns = {"Outcome": labels(rows.outcome, 200)}
        cut = f"The likeliest {len(rows)} of {len(table):,}." if len(rows) < len(table) else ""
        found.append(report_table("Each outcome", outcomes | chance_columns(rows, "chance"), cut))
    if len(bins := tables.get("histogram", ())):
        found.append(_histogram(bins))
    return found


def _first_steps(steps: Table) -> ReportTable:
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
    return report_table("The first steps of one game", walk, check)


def _histogram(bins: Table) -> ReportTable:
    edges = [f"{edge:,.15g}" for edge in bins.high[:-1]]
    columns: Columns = {
        "From": [None, *edges],
        "Below": [*edges, None],
        "Games": [f"{games:,}" for games in bins.games],
        "Share": percents(bins.simulated, 2, False),
    }
    return report_table("The outcomes, in bins", columns)
