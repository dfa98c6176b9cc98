"""`riddlewalk --verify`: make results again, somewhere else, and compare.

A file that is the same as the new one agrees. One that differs fails, unless it names another
release, library or system. Then its numbers are compared, and it is at best left unchecked, so no
such claim has to be believed.

All that the new run takes from the originals is their recipes. It reads none of the pipeline's
working files, runs nothing that it finds, and gives a recipe every check that a config gets.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

from riddlewalk.errors import NotPermitted, RiddlewalkError
from riddlewalk.pipeline.paths import Paths
from riddlewalk.verify.claims import Claim, claims, other_release, points_key
from riddlewalk.verify.commands import asking_for_puzzles, remaking_commands
from riddlewalk.verify.figures import check_figures
from riddlewalk.verify.findings import Findings
from riddlewalk.verify.inventory import find
from riddlewalk.verify.labels import check_labels
from riddlewalk.verify.new_run import read_options, remade
from riddlewalk.verify.records import check_config, check_package
from riddlewalk.verify.report import check_report
from riddlewalk.verify.tables import check_tables
from riddlewalk.wording import counted


def verify(path: Path, arguments: Sequence[str]) -> int:
    """Print what agrees under a path, and return the exit status. `arguments` go to Snakemake."""
    pairs, words = read_options(arguments)
    found = find(path)
    findings = Findings(path, found.files)
    try:
        claimed = claims(found, pairs, findings)
    except NotPermitted as error:
        if pairs and not found.puzzles:
            raise
        cause = f"{error} " if pairs else ""
        raise RiddlewalkError(cause + asking_for_puzzles(found.puzzles, findings)) from None

    print(f"Making {counted(len(claimed), 'scenario')} again from the start.", file=sys.stderr)
    configs = {}
    with remade([claim.scenario for claim in claimed], path, pairs, words) as new_folders:
        for claim in claimed:
            _check_scenario(claim, new_folders.get(points_key(claim.scenario)), findings)
        for paths in map(Paths, found.roots):
            # A scenario that has been moved to another's folder is not one of these.
            placed = {c.scenario.folder_name: c for c in claimed if c.is_in(paths)}
            if config := check_config(paths.recipe, placed, pairs, findings):
                configs[paths.root] = config
            check_report(paths.report, placed, findings)
            check_package(paths.datapackage, placed, config, findings)
    for claim in claimed:
        check_labels(claim, findings)
    print(*findings.lines(list(remaking_commands(claimed, configs, pairs, findings))), sep="\n")
    return findings.status


def _check_scenario(claim: Claim, new_folder: Path | None, findings: Findings) -> None:
    """Check a claim's tables and figures. The new run may have refused another release's puzzle."""
    if new_folder:
        claim.source = check_tables(claim, new_folder, findings)
        check_figures(claim, claim.source, findings)
    elif reason := other_release(claim.release, "and the new run could not make them"):
        findings.leave_unchecked(reason, *claim.files)
    else:
        raise RiddlewalkError("nothing was verified, since the new run failed or made no tables.")
