"""Check config.yaml and datapackage.json against the tables beside them."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from riddlewalk.about import __version__
from riddlewalk.config.scenarios import Config
from riddlewalk.config.sources import read_source
from riddlewalk.digests import digest
from riddlewalk.errors import NotPermitted, RiddlewalkError
from riddlewalk.pipeline.plan import versions
from riddlewalk.runs import Scenario
from riddlewalk.store.datapackage import package, resource
from riddlewalk.verify.claims import Claim, Recipes, other_release, points_key, refused, release_of
from riddlewalk.verify.csv_copy import with_unix_line_ends
from riddlewalk.verify.findings import ALIKE, Findings
from riddlewalk.wording import as_typed, listed

TRUE_OF_TABLES = "and agree with the tables. The rest of them was not compared"


def check_config(
    file: Path, claims: Mapping[str, Claim], recipes: Recipes, findings: Findings
) -> Config | None:
    """Check config.yaml, and return its config if it is that of the tables.

    `claims` are by folder, such as board/default.
    """
    if not file.is_file():
        return None
    release = __version__
    try:
        release = release_of(source := read_source(file))
        config = recipes.config(source)
    except NotPermitted:
        findings.fail(file, "names a puzzle that none of the tables beside it are of")
        return None
    except RiddlewalkError as error:
        findings.fail(file, error, refused(release, error))
        return None
    for scenario in config.scenarios:
        name = scenario.folder_name
        if name not in claims:
            is_excused = file.parent / name / "tables/summary.parquet" in findings.unchecked
            excuse = other_release(release) if is_excused else None
            findings.fail(file, f"names {name}, whose tables are missing or damaged", excuse)
            return None
        if points_key(scenario) != points_key(tables := claims[name].scenario):
            keys = listed(_differing_keys(scenario, tables)) or "the sweep"
            findings.fail(file, f"differs from the tables of {name} in {keys}")
            return None
    for draft, scenario in zip(config.drafts, config.scenarios, strict=True):
        claims[scenario.folder_name].is_as_configured = "points" not in draft.entry
    if reason := other_release(release, TRUE_OF_TABLES):
        findings.leave_unchecked(file, reason)
    else:
        findings.agree(file.name)
    return config


def _differing_keys(a: Scenario, b: Scenario) -> list[str]:
    pairs = [(p.run.settings(), q.run.settings()) for p, q in zip(a.points, b.points, strict=False)]
    keys = [key for p, q in pairs for key in p | q if digest(p.get(key)) != digest(q.get(key))]
    return [f"`{key}`" for key in dict.fromkeys(keys)]


def check_look(
    config: Config, claims: Mapping[str, Claim], reported: Iterable[Scenario], findings: Findings
) -> None:
    """Say if config.yaml has another look than the pictures, as it may after a run of `tables`."""
    shown = {each.folder_name: (each.figure_keys, each.notes) for each in reported}
    for scenario in config.scenarios:
        name, look = scenario.folder_name, scenario.figure_keys
        is_drawn_so = look == (claims[name].drawn or scenario).figure_keys
        if not is_drawn_so or shown.get(name) not in (None, (look, scenario.notes)):
            findings.take_as_given("config.yaml's other look or notes for", name)


def check_package(
    file: Path, claims: Mapping[str, Claim], config: Config | None, findings: Findings
) -> None:
    """Check that datapackage.json describes every table of the run that config.yaml records."""
    if not file.is_file():
        return
    try:
        found = json.loads(file.read_bytes())
        entries = {each["path"]: each for each in found["resources"]}
        release = as_typed(found["versions"]["riddlewalk"], 20)
        folders = {"/".join(path.split("/")[:2]) for path in entries}
        if found != json.loads(package(entries.values(), found["versions"])):
            findings.fail(file, "is not as riddlewalk writes it", other_release(release))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return findings.fail(file, "is damaged")
    folders |= {each.folder_name for each in (config.scenarios if config else [])}
    tables = {
        table.with_suffix(".csv").relative_to(file.parent).as_posix(): claims[folder].scenario
        for folder in folders & claims.keys()
        for table in claims[folder].tables
    }
    files = [file]
    for path in sorted({*entries, *tables}):
        csv = file.parent / path
        files += [csv, Path(str(csv).removesuffix(".csv") + ".parquet")]
        if csv in findings.unchecked or not findings.problems.keys().isdisjoint(files[-2:]):
            continue  # that file has been named, and this one is not to blame
        if path not in tables:
            findings.fail(file, f"lists {as_typed(path, 100)}, which is missing or is no table")
        elif path not in entries:
            findings.fail(file, f"leaves out {path}")
        elif not _describes(entries[path], csv, file.parent, tables[path], release):
            findings.fail(file, f"is not true of {path}")
    if found["versions"] == versions():
        findings.agree(file.name, *files)
    else:
        findings.leave_unchecked(file, other_release(release, TRUE_OF_TABLES) or ALIKE)


def _describes(entry: Any, csv: Path, root: Path, scenario: Scenario, release: str) -> bool:
    """Return whether an entry is true of its file. Another release has its own descriptions."""
    data = with_unix_line_ends(csv.read_bytes())
    contents = {"bytes": len(data), "hash": f"sha256:{hashlib.sha256(data).hexdigest()}"}
    if release != __version__:
        return contents.items() <= entry.items()
    swept = list(scenario.points[0].labels)
    return entry == resource(csv, root, scenario.game.name, swept) | contents
