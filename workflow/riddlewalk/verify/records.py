"""Hold config.yaml and datapackage.json against the tables beside them."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from riddlewalk.config.sources import read_source
from riddlewalk.digests import digest
from riddlewalk.errors import NotPermitted, RiddlewalkError
from riddlewalk.runs import Scenario
from riddlewalk.store.datapackage import package, resource
from riddlewalk.verify.claims import Claim, Recipe, Recipes, points_key
from riddlewalk.verify.findings import Findings
from riddlewalk.verify.releases import Release
from riddlewalk.wording import as_typed, listed


def check_config(
    file: Path, claims: Mapping[str, Claim], recipes: Recipes, findings: Findings
) -> Recipe | None:
    """`claims` are by folder, such as board/default. Gives the recipe if it agrees with them."""
    if not file.is_file():
        return None
    try:
        recipe = recipes.of(read_source(file))
        for scenario in recipe.config.scenarios:
            name = scenario.folder_name
            if name not in claims:
                raise RiddlewalkError(f"names {name}, whose tables are missing or damaged.")
            if points_key(scenario) != points_key(tables := claims[name].scenario):
                keys = listed(_differing_keys(scenario, tables)) or "the sweep"
                raise RiddlewalkError(f"differs from the tables of {name} in {keys}.")
    except NotPermitted:
        findings.fail(file, "names a puzzle that none of the tables beside it are of")
    except RiddlewalkError as error:
        findings.fail(file, error)
    else:
        for draft, scenario in zip(recipe.config.drafts, recipe.config.scenarios, strict=True):
            claims[scenario.folder_name].is_as_configured = "points" not in draft.entry
        findings.agree(file.name)
        return recipe
    return None


def check_look(
    file: Path,
    config: Recipe | None,
    claims: Mapping[str, Claim],
    reported: Iterable[Scenario],
    findings: Findings,
) -> None:
    """A run of `tables` or `figures` rewrites config.yaml, and leaves older pictures beside it."""
    shown = {each.folder_name: (each.figure_keys, each.notes) for each in reported}
    for scenario in config.config.scenarios if config else []:
        name, look = scenario.folder_name, scenario.figure_keys
        is_drawn_so = look == (claims[name].drawn or scenario).figure_keys
        if not is_drawn_so or shown.get(name) not in (None, (look, scenario.notes)):
            reason = "since the figures or the report are from a run with others"
            return findings.pass_over(f"the look and the notes in {file.name}", reason)


def _differing_keys(a: Scenario, b: Scenario) -> list[str]:
    pairs = [(p.run.settings(), q.run.settings()) for p, q in zip(a.points, b.points, strict=False)]
    keys = [key for p, q in pairs for key in p | q if digest(p.get(key)) != digest(q.get(key))]
    return [f"`{key}`" for key in dict.fromkeys(keys)]


def check_package(
    file: Path, claims: Mapping[str, Claim], config: Recipe | None, findings: Findings
) -> None:
    """It lists every table of the last run, which is the run that config.yaml is of."""
    if not file.is_file():
        return
    try:
        found = json.loads(file.read_bytes())
        listing = {each["path"]: each for each in found["resources"]}
        release = Release(as_typed(found["versions"]["riddlewalk"], 20))
        folders = {"/".join(path.split("/")[:2]) for path in listing}
        if not _agree(found, json.loads(package(listing.values(), found["versions"])), release):
            findings.fail(file, "is not as riddlewalk writes it")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return findings.fail(file, "is damaged")
    folders |= {each.folder_name for each in (config.config.scenarios if config else [])}
    tables = {
        table.with_suffix(".csv").relative_to(file.parent).as_posix(): claims[folder]
        for folder in folders & claims.keys()
        for table in claims[folder].tables
    }
    files = [file]
    for path in sorted({*listing, *tables}):
        csv = file.parent / path
        files += [csv, Path(str(csv).removesuffix(".csv") + ".parquet")]
        if not findings.problems.keys().isdisjoint(files[-2:]):
            continue  # that file has been named, and this one is not to blame
        if path not in tables:
            findings.fail(file, f"lists {as_typed(path, 100)}, which is missing or is no table")
        elif path not in listing:
            findings.fail(file, f"leaves out {path}")
        elif not _describes(listing[path], csv, file.parent, tables[path].scenario, release):
            findings.fail(file, f"is not true of {path}")
    findings.agree(file.name, *files)
    if not release.is_this:
        findings.pass_over(f"the descriptions in {file.name}", release.reason)


def _describes(found: Any, csv: Path, root: Path, scenario: Scenario, release: Release) -> bool:
    """git may have changed the file's line ends since."""
    made = resource(csv, root, scenario.game.name, list(scenario.points[0].labels))
    data = csv.read_bytes().replace(b"\r\n", b"\n")
    as_written = {"bytes": len(data), "hash": f"sha256:{hashlib.sha256(data).hexdigest()}"}
    return _agree(found, made, release) or _agree(found, made | as_written, release)


def _agree(found: Any, made: Any, release: Release) -> bool:
    """Each release has its own wording."""

    def unworded(each: dict[str, Any]) -> dict[str, Any]:
        return each if release.is_this else each | {"description": ""}

    return json.loads(json.dumps(found), object_hook=unworded) == json.loads(
        json.dumps(made), object_hook=unworded
    )
