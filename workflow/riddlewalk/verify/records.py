"""Check config.yaml and datapackage.json against the tables beside them.

Both checks take the claims of a results folder by their folders' names, such as board/default.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from riddlewalk.about import __version__
from riddlewalk.config.scenarios import Config
from riddlewalk.config.sources import read_source
from riddlewalk.errors import RiddlewalkError
from riddlewalk.game import Settings
from riddlewalk.pipeline.plan import versions
from riddlewalk.runs import Scenario
from riddlewalk.store.datapackage import package, resource
from riddlewalk.verify.claims import (
    Claim,
    other_release,
    points_key,
    read_recipe,
    refused,
    release_of,
)
from riddlewalk.verify.csv_copy import with_unix_line_ends
from riddlewalk.verify.findings import ALIKE, Findings
from riddlewalk.wording import as_typed


def check_config(
    file: Path, claims: Mapping[str, Claim], pairs: Sequence[str], findings: Findings
) -> Config | None:
    """Check config.yaml, and return its config if it is that of the tables."""
    if not file.is_file():
        return None
    release = __version__
    try:
        release = release_of(source := read_source(file))
        config = read_recipe(source, pairs)
    except RiddlewalkError as error:
        findings.fail(file, error, refused(release, error))
        return None
    for draft, scenario in zip(config.drafts, config.scenarios, strict=True):
        claim = claims.get(name := scenario.folder_name)
        if not claim or points_key(scenario) != points_key(claim.scenario):
            findings.fail(file, f"has settings for {name} that no tables here were made with")
            return None
        claim.is_as_configured = "points" not in draft.entry
        findings.take_as_given("the note", *scenario.notes)
        if scenario.figure_keys != (claim.drawn or scenario).figure_keys:  # after a run of `tables`
            findings.take_as_given("config.yaml's other look for", name)
    if reason := other_release(release, "and agree with the tables. The rest was not compared"):
        findings.leave_unchecked(reason, file)
    else:
        findings.agree(file.name, file)
    return config


def check_package(
    file: Path, claims: Mapping[str, Claim], config: Config | None, findings: Findings
) -> None:
    """Write datapackage.json again, for the scenarios that it or config.yaml names, and compare."""
    if not file.is_file():
        return
    try:
        found = json.loads(file.read_bytes())
        entries = {file.parent / each["path"]: each for each in found["resources"]}
        named, release = dict(found["versions"]), as_typed(found["versions"]["riddlewalk"], 20)
    except (ValueError, LookupError, TypeError, RecursionError):
        return findings.fail(file, "is damaged")
    if missing := [csv for csv in entries if not csv.is_file() and not findings.blames(csv)]:
        return findings.fail(file, f"lists {findings.name(missing[0])}, which is missing")
    if reason := other_release(release):
        return findings.leave_unchecked(reason, file)
    # If a table has been named for a fault of its own, this file is not blamed for that too.
    made = {csv: entry for csv, entry in entries.items() if findings.blames(csv)}
    configured = {scenario.folder_name for scenario in (config.scenarios if config else [])}
    for name, claim in claims.items():
        tables = [file.parent / f"{name}/tables/{n}.csv" for n in claim.scenario.game.meanings]
        if name in configured or not entries.keys().isdisjoint(tables):
            sound = [csv for csv in tables if csv.is_file() and not findings.blames(csv)]
            made |= {csv: _entry(csv, file.parent, claim.scenario) for csv in sound}
    if found != json.loads(package(made.values(), named)):
        findings.fail(file, "is not true of the tables beside it")
    elif named != versions():
        findings.leave_unchecked(ALIKE, file)
    else:
        findings.agree(file.name, file, *entries)


def _entry(csv: Path, root: Path, scenario: Scenario) -> Settings:
    """Return a CSV file's entry, as it was before git gave the file other line ends."""
    data = with_unix_line_ends(csv.read_bytes())
    contents = {"bytes": len(data), "hash": f"sha256:{hashlib.sha256(data).hexdigest()}"}
    return resource(csv, root, scenario.game.name, scenario.points[0].labels) | contents
