"""What each table and column means, for the Data Package and for docs/results.md.

Each game has a `columns.py` whose `TABLES` gives a `Meaning` for each of its tables. That leaves
out the recurring columns, unless one of them means something else there.
"""

from collections.abc import Mapping
from typing import NamedTuple

from riddlewalk.games import own_module


class Meaning(NamedTuple):
    rows: str  # what a row stands for, and what its chance is the chance of
    columns: Mapping[str, str]


RECURRING = {
    "trials": "The number of games simulated.",
    "simulated": "The chance, as the share of the simulated games in which it happened.",
    "ci_low": "The lower end of the 95% interval around `simulated` (Clopper–Pearson).",
    "ci_high": "The upper end of that interval.",
    "exact": "The exact chance, as a decimal. Null if it was not computed.",
    "exact_fraction": "The exact chance as text, such as `343/432`. Null if it has over 60 digits "
    "or was not computed in fractions.",
    "p_value": "The p-value of one overall test of the simulation against the exact answer. Null "
    "if there was no exact answer.",
    "verdict": "`agrees`, `disagrees` (`p_value` is below one in a million), or `no exact answer`.",
    "answer": "The answer in words, as in the report. Its wording may change between releases.",
}


def table_meaning(game: str, table: str) -> Meaning:
    """With the recurring columns, whether or not this table has them."""
    own = own_module(game, "columns").TABLES[table]
    return Meaning(own.rows, {**RECURRING, **own.columns})


def swept_meaning(key: str) -> str:
    return f"The value of the setting `{key}`, which this scenario sweeps."
