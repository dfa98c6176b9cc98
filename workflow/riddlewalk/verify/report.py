"""Write report.html again, and compare the page with it."""

import json
import re
from base64 import b64decode
from collections.abc import Mapping
from html import unescape
from itertools import zip_longest
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from riddlewalk.errors import RiddlewalkError
from riddlewalk.pipeline.paths import Paths
from riddlewalk.pipeline.plan import versions
from riddlewalk.report import Section, render
from riddlewalk.runs import Scenario
from riddlewalk.verify.claims import Claim, other_release
from riddlewalk.verify.findings import ALIKE, Findings
from riddlewalk.verify.likeness import CANNOT_DRAW, Likeness, judge, likeness
from riddlewalk.verify.redrawn import Redrawn, with_look
from riddlewalk.wording import as_typed, listed

# Splitting a page at this gives text, a picture's data, then text again, and so on.
PICTURE = r'(?<=;base64,)([A-Za-z0-9+/]*={0,2})(?=")'


def check_report(file: Path, claims: Mapping[str, Claim], findings: Findings) -> None:
    """Check the report's links, text and pictures. `claims` are by their folders' names."""
    if not file.is_file():
        return
    page = file.read_text(encoding="utf-8", errors="replace")
    links = [unquote(link) for link in re.findall(r'<a href="([^"#:]+)"', page)]
    if dead := [as_typed(link, 200) for link in links if not (file.parent / link).is_file()]:
        findings.fail(file, f"links to what is missing: {listed(dead, 4)}")
    signed = re.findall(r"<p>Made with riddlewalk ([\w.+-]{1,20}),", page)
    releases = signed or [claim.release for claim in claims.values()]
    if reason := next(filter(None, map(other_release, releases)), None):
        return findings.leave_unchecked(reason, file)
    try:
        contents = json.loads(unescape(re.findall(r'name="riddlewalk" content="(.*)">', page)[0]))
        shown = [_shown(each, claims[each["folder"]], findings) for each in contents["sections"]]
        named_versions = dict(contents["versions"])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return findings.fail(file, "is damaged, or shows a scenario whose tables are not here")
    try:
        new_page = render([_section(*each) for each in shown], named_versions)
    except RiddlewalkError as error:
        return findings.leave_unchecked(CANNOT_DRAW.format(error), file)
    excuse = next(filter(None, (claim.other_generators for claim in claims.values())), None)
    _compare(file, page, new_page, excuse, findings)
    if named_versions != versions():
        findings.leave_unchecked(ALIKE, file)


def _shown(section: Any, claim: Claim, findings: Findings) -> tuple[Scenario, Redrawn, list[str]]:
    """Return what the page says that a section shows: a scenario in some look, with its notes."""
    if not claim.source:
        raise LookupError
    scenario, notes = with_look(claim.scenario, section["look"]), list(map(str, section["notes"]))
    findings.take_as_given("the title", scenario.look.title)
    findings.take_as_given("the note", *notes)
    return scenario, claim.source, notes


def _section(scenario: Scenario, source: Redrawn, notes: list[str]) -> Section:
    paths = Paths(Path())
    pictures = source.pictures(scenario, paths.shown_in_report(scenario))
    files = paths.linked_from_report(scenario)
    return Section(scenario.name, source.results, scenario.look, pictures, files, notes)


def _compare(file: Path, page: str, new_page: str, excuse: str | None, findings: Findings) -> None:
    """Fail the first line whose text differs. If none does, compare the pictures."""
    lines = zip_longest(page.split("\n"), new_page.split("\n"), fillvalue="\n")
    pictures: list[Likeness] = []
    for number, pair in enumerate(lines, 1):
        found, made = (re.split(PICTURE, line) for line in pair)
        if found[::2] != made[::2]:
            return findings.fail(file, f"line {number:,} is not as in a new report", excuse)
        pictures += map(likeness, map(_decoded, found[1::2]), map(_decoded, made[1::2]))
    judge(file, "the report", pictures, excuse, findings)


def _decoded(text: str) -> bytes:
    return b64decode(text) if len(text) % 4 == 0 else b""
