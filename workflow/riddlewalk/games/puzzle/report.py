"""A puzzle's part of the report."""

import numpy as np

from riddlewalk.games.puzzle.answer import chances, outcome_text
from riddlewalk.report.listing import Columns, Listing, chance_columns, listing
from riddlewalk.runs import Result
from riddlewalk.wording import percent

MOST_OUTCOMES = 100


def listings(result: Result) -> list[Listing]:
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
    found = [listing("The first steps of one game", walk, check)]
    if len(table := result.tables["win_probability"]):
        rows = table[np.sort(np.argsort(-chances(table), kind="stable")[:MOST_OUTCOMES])]
        outcomes: Columns = {"Outcome": [outcome_text(value, 200) for value in rows.outcome]}
        cut = f"The likeliest {len(rows)} of {len(table):,}." if len(rows) < len(table) else ""
        found.append(listing("Each outcome", outcomes | chance_columns(rows, "chance"), cut))
    return found
