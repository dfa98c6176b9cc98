"""Write report.html again, and hold the page against it."""

import json
import re
from base64 import b64decode
from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import unescape
from itertools import zip_longest
from pathlib import Path

from riddlewalk.about import __version__
from riddlewalk.config.keys import ScenarioKeys
from riddlewalk.pipeline.paths import Paths
from riddlewalk.report import Section, render
from riddlewalk.runs import Scenario
from riddlewalk.store.results import read_results
from riddlewalk.verify.claims import Claim
from riddlewalk.verify.figures import OTHER_LIBRARIES, REDRAW, has_other_libraries
from riddlewalk.verify.findings import Findings
from riddlewalk.verify.likeness import looks_alike
from riddlewalk.verify.redrawn import Redrawn
from riddlewalk.verify.releases import Release

PICTURE = r'(?<=")data:image/(png|gif);base64,([A-Za-z0-9+/]*={0,2})(?=")'


def check_report(file: Path, claims: Mapping[str, Claim], findings: Findings) -> list[Scenario]:
    """`claims` are by folder. Gives the scenarios in the look that the page has."""
    if not file.is_file():
        return []
    page = file.read_text(encoding="utf-8", errors="replace")
    signed = re.search(r"<p>Made with riddlewalk ([\w.+-]{1,20}),", page)
    # A page that names no release is taken to be as new as the newest tables.
    releases = [claim.release for claim in claims.values()] or [Release(__version__)]
    release = Release(signed[1]) if signed else max(releases, key=lambda r: (r.is_this, r))
    if not release.is_this:
        findings.pass_over("the report", release.reason)
        return []
    try:
        scenarios, versions = _contents(page, claims)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        findings.fail(file, f"is damaged, or shows a scenario whose tables are not here. {REDRAW}")
        return []
    # First from the new run's tables, and then from the folder's own if their last digits differ.
    for choice in (0, -1):
        sections = [_section(each, claims[each.folder_name].sources[choice]) for each in scenarios]
        found, made = re.split(PICTURE, page), re.split(PICTURE, render(sections, versions))
        if found[::3] == made[::3] and _have_same_pictures(found, made):
            findings.agree("the report")
            return scenarios
    if found[::3] != made[::3]:
        lines = zip_longest(*("".join(parts[::3]).split("\n") for parts in (found, made)))
        line = next((number for number, (a, b) in enumerate(lines, 1) if a != b), 1)
        findings.fail(file, f"line {line:,} is not as in a new report of these tables. {REDRAW}")
    elif any(has_other_libraries(_decoded(data)) for data in found[2::3]):
        findings.agree("the report's text")
        findings.pass_over("the report's pictures", OTHER_LIBRARIES)
    else:
        findings.fail(file, "has a picture that its tables do not give")
    return scenarios


def _contents(page: str, claims: Mapping[str, Claim]) -> tuple[list[Scenario], dict[str, str]]:
    """A later run may have changed config.yaml and the figures, so the page says what it shows."""
    contents = json.loads(unescape(re.findall(r'<meta name="riddlewalk" content="(.*)">', page)[0]))
    scenarios = []
    for section in contents["sections"]:
        keys, scenario = ScenarioKeys.parse(section["look"]), claims[section["folder"]].scenario
        formats, notes = tuple(sorted(keys.formats)), tuple(map(str, section["notes"]))
        animate = keys.animate and scenario.points[0].can_be_animated
        scenarios.append(
            replace(scenario, look=keys.look, formats=formats, animate=animate, notes=notes)
        )
    return scenarios, dict(contents["versions"])


def _section(scenario: Scenario, source: Redrawn) -> Section:
    paths = Paths(Path())
    return Section(
        name=scenario.name,
        results=read_results(source.folder),
        look=scenario.look,
        pictures=source.pictures(scenario, [path.name for path in paths.shown_in_report(scenario)]),
        files=paths.linked_from_report(scenario),
        notes=scenario.notes,
    )


def _have_same_pictures(found: Sequence[str], made: Sequence[str]) -> bool:
    return found[1::3] == made[1::3] and all(
        a == b or looks_alike(_decoded(a), _decoded(b), kind)
        for kind, a, b in zip(made[1::3], found[2::3], made[2::3], strict=True)
    )


def _decoded(text: str) -> bytes:
    return b64decode(text) if len(text) % 4 == 0 else b""
