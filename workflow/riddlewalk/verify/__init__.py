"""`riddlewalk --verify`: make results again, somewhere else, and compare.

All that it takes from the originals is their recipes. It reads none of the pipeline's working
files, runs nothing that it finds, and gives a recipe every check that a config gets.

Each file agrees, has a problem, or is left unchecked. A file that names another release, library or
system is at best left unchecked, so no such claim has to be believed.
"""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from riddlewalk.config.scenarios import Config
from riddlewalk.errors import NotPermitted, RiddlewalkError
from riddlewalk.pipeline.paths import Paths
from riddlewalk.verify.claims import Claim, Recipes, claims, other_release, points_key
from riddlewalk.verify.commands import asking_for_puzzles, remaking_commands
from riddlewalk.verify.csv_copy import with_unix_line_ends
from riddlewalk.verify.figures import check_figures
from riddlewalk.verify.findings import Findings
from riddlewalk.verify.inventory import find
from riddlewalk.verify.labels import check_labels
from riddlewalk.verify.new_run import read_options, remade
from riddlewalk.verify.records import check_config, check_look, check_package
from riddlewalk.verify.report import check_report
from riddlewalk.verify.tables import check_tables
from riddlewalk.wording import counted


def verify(path: Path, arguments: Sequence[str]) -> int:
    """Print what agrees under a path, and return the exit status. `arguments` go to Snakemake."""
    pairs, words = read_options(arguments)
    found, recipes, findings = find(path), Recipes(pairs), Findings(path)
    findings.own_files += found.own_files
    try:
        claimed = claims(found, recipes, findings)
    except NotPermitted as error:
        if pairs and not found.puzzles:
            raise
        cause = f"{error} " if pairs else ""
        raise RiddlewalkError(cause + asking_for_puzzles(found.puzzles, findings)) from None

    print(f"Making {counted(len(claimed), 'scenario')} again from the start.", file=sys.stderr)
    with remade([claim.scenario for claim in claimed], path, pairs, words) as folders:
        claimed = [claim for claim in claimed if _was_remade(claim, folders, findings)]
        for claim in claimed:
            check_tables(claim, folders[points_key(claim.scenario)], findings)
            _check_attachments(claim, findings)
            check_figures(claim, recipes, findings)
        configs = {
            root: config
            for root in sorted(found.roots)
            if (config := _check_root(Paths(root), claimed, recipes, findings))
        }
    for claim in claimed:
        check_labels(claim, findings)
    commands = list(remaking_commands(claimed, configs, pairs, findings))
    print(*findings.lines(commands), sep="\n")
    return findings.status


def _was_remade(claim: Claim, folders: Mapping[str, Path], findings: Findings) -> bool:
    """Return whether the new run made a claim's tables. It may refuse another release's puzzle."""
    if points_key(claim.scenario) in folders:
        return True
    if not (reason := other_release(claim.release, "and the new run could not make them")):
        raise RiddlewalkError("nothing was verified, since the new run failed or made no tables.")
    for file in claim.files:
        findings.leave_unchecked(file, reason)
    return False


def _check_attachments(claim: Claim, findings: Findings) -> None:
    """Check the copies of a puzzle's files that lie beside its tables."""
    if not claim.folder:
        return
    for name, data in claim.scenario.points[0].run.game.attachments().items():
        file = claim.folder / name
        if not file.is_file():
            findings.fail(file, "is missing", other_release(claim.release))
        elif with_unix_line_ends(file.read_bytes()) != with_unix_line_ends(data):
            findings.fail(file, "is not the file that the tables beside it were made with")
        else:
            findings.agree("[puzzle file]", file)


def _check_root(
    paths: Paths, claimed: Sequence[Claim], recipes: Recipes, findings: Findings
) -> Config | None:
    """Check the three files at the top of a results folder, and return its config if sound."""
    by_folder = {
        claim.scenario.folder_name: claim
        for claim in claimed
        if claim.folder and claim.folder.parent.parent == paths.root and claim.is_in_its_place
    }
    config = check_config(paths.recipe, by_folder, recipes, findings)
    reported = check_report(paths.report, by_folder, findings)
    if config:
        check_look(config, by_folder, reported, findings)
    check_package(paths.datapackage, by_folder, config, findings)
    return config
