"""`riddlewalk --verify`: make results again, somewhere else, and compare.

All that it takes from the originals is their recipes. It reads no shard, piece or stamp, runs
nothing that it finds, and a recipe passes every check that a config does.
"""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from riddlewalk.errors import NotPermitted, RiddlewalkError
from riddlewalk.pipeline.paths import Paths
from riddlewalk.verify.claims import Claim, Recipes, claims, points_key
from riddlewalk.verify.figures import check_figures
from riddlewalk.verify.findings import Findings
from riddlewalk.verify.inventory import Inventory, find
from riddlewalk.verify.labels import check_labels
from riddlewalk.verify.new_run import read_options, remade
from riddlewalk.verify.records import check_config, check_look, check_package
from riddlewalk.verify.report import check_report
from riddlewalk.verify.tables import check_tables
from riddlewalk.wording import as_typed, counted, listed


def verify(path: Path, arguments: Sequence[str]) -> int:
    """Print what agrees, and return the exit status. `arguments` go to Snakemake."""
    pairs, words = read_options(arguments)
    found, recipes, findings = find(path), Recipes(pairs), Findings()
    try:
        claimed = claims(found, recipes, findings)
    except NotPermitted as error:
        raise RiddlewalkError(_asking_for_puzzles(path, found, pairs, error)) from None
    roots = {Paths(root): _in_root(root, claimed) for root in sorted(found.roots)}
    configs = {
        paths: check_config(paths.recipe, roots[paths], recipes, findings) for paths in roots
    }
    for claim in claimed:
        check_labels(claim, findings)

    print(f"Making {counted(len(claimed), 'scenario')} again from the start.", file=sys.stderr)
    with remade([claim.scenario for claim in claimed], path, pairs, words) as folders:
        for claim in claimed:
            check_tables(claim, folders[points_key(claim.scenario)], findings)
            _check_attachments(claim, findings)
            check_figures(claim, recipes, findings)
        for paths, own in roots.items():
            reported = check_report(paths.report, own, findings)
            check_look(paths.recipe, configs[paths], own, reported, findings)
            check_package(paths.datapackage, own, configs[paths], findings)

    names = listed([as_typed(file.name, 30) for file in found.others], 4)
    for _ in found.others:
        findings.pass_over("[other file]", f"which no recipe gives ({names})")
    print(*findings.lines(path), sep="\n")
    return 1 if findings.problems else 0


def _in_root(root: Path, claimed: Sequence[Claim]) -> dict[str, Claim]:
    return {
        claim.scenario.folder_name: claim
        for claim in claimed
        if claim.folder and claim.folder.parent.parent == root and claim.is_in_its_place
    }


def _check_attachments(claim: Claim, findings: Findings) -> None:
    if not claim.folder:
        return
    for name, data in claim.scenario.points[0].run.game.attachments().items():
        file = claim.folder / name
        if not file.is_file():
            findings.fail(file, "is missing")
        elif file.read_bytes().splitlines() != data.splitlines():
            findings.fail(file, "is not the file that the tables beside it were made with")
        findings.agree("[puzzle file]", file)


def _asking_for_puzzles(path: Path, found: Inventory, pairs: list[str], error: Exception) -> str:
    if pairs and not found.puzzles:
        return str(error)
    files = [Findings.named(file, path) for file in found.puzzles] or ["FILE"]
    command = ["riddlewalk", "--verify", str(path), "--config", *(f"puzzle={f}" for f in files)]
    return (
        f"{f'{error} ' if pairs else ''}Nothing was verified: that takes running a puzzle's Python"
        " code, which can do anything on this computer. Read the code, and if you trust it:\n"
        f"  {shlex.join(command)}"
    )
