"""`riddlewalk --verify`: play and solve every table again, somewhere else, and compare.

All that it takes from the originals is each table's recipe. It reads no shard, piece, stamp or
checksum, and a recipe passes every check that a config does.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

from riddlewalk.errors import RiddlewalkError
from riddlewalk.store.tables import csv_difference
from riddlewalk.verify.differences import difference
from riddlewalk.verify.inventory import find
from riddlewalk.verify.new_run import remade, scenario_of
from riddlewalk.wording import counted


def verify(path: Path, arguments: Sequence[str]) -> bool:
    """Says what it finds, and gives whether all agrees. `arguments` go to Snakemake."""
    tables, problems = find(path)
    scenarios = {}
    for table in tables:
        try:
            scenarios[table] = scenario_of(table)
        except RiddlewalkError as error:
            problems[table] = f"cannot be made again. {' '.join(str(error).split())}"
    print(f"Making {counted(len(scenarios), 'table')} again from the start.", file=sys.stderr)
    with remade(scenarios, path, arguments) as folders:
        for table, folder in folders.items():
            problems |= _problems(table, folder)
    for file, problem in sorted(problems.items()):
        print(f"{file}: {problem}")
    agreeing = [t for t in folders if t not in problems and t.with_suffix(".csv") not in problems]
    if problems:
        print(
            f"NOT VERIFIED: {counted(len(problems), 'file has', 'files have')} a problem."
            f" {len(agreeing):,} of {counted(len(tables), 'table')} came out the same."
        )
    else:
        print(f"Verified: {counted(len(tables), 'table agrees', 'tables agree')} with a new run.")
    return not problems


def _problems(table: Path, folder: Path) -> dict[Path, str]:
    csv = table.with_suffix(".csv")
    try:
        found = {table: difference(table, folder)}
        if csv.is_file() and csv != table:
            found[csv] = csv_difference(csv, table)
    except RiddlewalkError:
        found = {table: "is damaged"}
    return {file: f"{problem}." for file, problem in found.items() if problem}
