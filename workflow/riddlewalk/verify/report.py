"""Write report.html again, and compare the page with it."""

import json
import re
from base64 import b64decode
from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import unescape
from itertools import zip_longest
from pathlib import Path
from urllib.parse import unquote

from riddlewalk.about import __version__
from riddlewalk.config.keys import ScenarioKeys
from riddlewalk.errors import RiddlewalkError
from riddlewalk.pipeline.paths import Paths
from riddlewalk.pipeline.plan import versions
from riddlewalk.report import Section, render
from riddlewalk.runs import Scenario
from riddlewalk.store.results import read_results
from riddlewalk.verify.claims import Claim, other_release
from riddlewalk.verify.figures import CANNOT_DRAW, OTHER_LIBRARIES, REDRAW
from riddlewalk.verify.findings import ALIKE, Findings
from riddlewalk.verify.likeness import Likeness, likeness
from riddlewalk.verify.redrawn import Redrawn
from riddlewalk.wording import as_typed, listed

# Splitting a page at this gives text, a picture's kind and its data, then text again, and so on.
PICTURE = r'(?<=")data:image/(png|gif|svg\+xml);base64,([A-Za-z0-9+/]*={0,2})(?=")'


def check_report(file: Path, claims: Mapping[str, Claim], findings: Findings) -> list[Scenario]:
    """Check the report, and return its scenarios in the look that it gives them.

    `claims` are by folder, such as board/default.
    """
    if not file.is_file():
        return []
    page = file.read_text(encoding="utf-8", errors="replace")
    links = [unquote(link) for link in re.findall(r'<a href="([^"#:]+)"', page)]
    if dead := [as_typed(link, 200) for link in links if not (file.parent / link).is_file()]:
        findings.fail(file, f"links to what is missing: {listed(dead, 4)}")
    if reason := other_release(_release(page, claims)):
        findings.leave_unchecked(file, reason)
        return []
    try:
        scenarios, named_versions = _contents(page, claims)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        findings.fail(file, f"is damaged, or shows a scenario whose tables are not here. {REDRAW}")
        return []
    for scenario in scenarios:
        findings.take_as_given("the title", scenario.look.title)
        findings.take_as_given("the note", *scenario.notes)
    shown = [(each, claims[each.folder_name]) for each in scenarios]
    # First from the new run's tables, and then from the folder's own if their last digits differ.
    for choice in (0, -1):
        try:
            sections = [_section(scenario, claim.sources[choice]) for scenario, claim in shown]
        except RiddlewalkError as error:
            findings.leave_unchecked(file, CANNOT_DRAW.format(error))
            return scenarios
        line, pictures = _compare(page, render(sections, named_versions))
        if not line and all(each.looks_alike for each in pictures):
            break
    excuse = next((claim.other_generators for _, claim in shown if claim.other_generators), None)
    has_other_libraries = any(each.names_other_versions for each in pictures)
    if line:
        findings.fail(file, f"line {line:,} is not as in a new report. {REDRAW}", excuse)
    elif has_other_libraries and not all(each.looks_alike for each in pictures):
        findings.leave_unchecked(file, OTHER_LIBRARIES)
        findings.agree("the report's text", file)
    elif not has_other_libraries and not all(each.is_same for each in pictures):
        findings.fail(file, "has a picture that its tables do not give", excuse)
    elif has_other_libraries or named_versions != versions():
        findings.leave_unchecked(file, ALIKE)
    else:
        findings.agree("the report", file)
    return scenarios


def _release(page: str, claims: Mapping[str, Claim]) -> str:
    """Return the release that a page names, or else the newest one that its tables name."""
    if signed := re.search(r"<p>Made with riddlewalk ([\w.+-]{1,20}),", page):
        return signed[1]
    releases = {claim.release for claim in claims.values()} or {__version__}
    return __version__ if __version__ in releases else max(releases)


def _contents(page: str, claims: Mapping[str, Claim]) -> tuple[list[Scenario], dict[str, str]]:
    """Return the scenarios that a page says that it shows, and the versions that it names."""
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


def _compare(page: str, new_page: str) -> tuple[int, Sequence[Likeness]]:
    """Return the first line whose text differs. If none does, return 0 and compare the pictures."""
    found, made = re.split(PICTURE, page), re.split(PICTURE, new_page)
    if found[::3] != made[::3] or found[1::3] != made[1::3]:
        lines = zip_longest(*("".join(parts[::3]).split("\n") for parts in (found, made)))
        return next((number for number, (a, b) in enumerate(lines, 1) if a != b), 1), []
    pictures = zip(found[2::3], made[2::3], made[1::3], strict=True)
    return 0, [
        likeness(_decoded(a), _decoded(b), kind.removesuffix("+xml")) for a, b, kind in pictures
    ]


def _decoded(text: str) -> bytes:
    return b64decode(text) if len(text) % 4 == 0 else b""
