"""Draw a scenario's figures again, and compare its files with them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mode

from riddlewalk.errors import RiddlewalkError
from riddlewalk.pipeline.paths import Paths
from riddlewalk.recipes.embedded import read_config
from riddlewalk.runs import Scenario
from riddlewalk.verify.claims import Claim, Recipes, other_release, release_of
from riddlewalk.verify.findings import ALIKE, Findings
from riddlewalk.verify.likeness import Likeness, likeness

OTHER_LIBRARIES = "These differ from new ones, but say that other libraries or systems drew them"
CANNOT_DRAW = "These cannot be drawn on this computer ({})"  # as when it lacks a font
REDRAW = "If only `tables` was run since, run `all` with the same settings"


def check_figures(claim: Claim, recipes: Recipes, findings: Findings) -> None:
    """Check a claim's figures, and record in the claim the look that most of them have."""
    read: dict[Path, tuple[Scenario, str]] = {}
    unread: dict[Path, RiddlewalkError] = {}  # without a usable recipe, as a GIF always is
    for file in claim.figures:
        try:
            source = read_config(file)
            read[file] = recipes.of_one_scenario(source).scenarios[0], release_of(source)
        except RiddlewalkError as error:
            unread[file] = error
    if read:
        look, formats, animate = mode((s.look, s.formats, s.animate) for s, _ in read.values())
        claim.drawn = replace(claim.scenario, look=look, formats=formats, animate=animate)
        findings.take_as_given("the title", look.title)

    comparable, excuse = [], other_release(claim.release)
    for file, (scenario, release) in read.items():
        if _public(scenario) != _public(claim.scenario):
            findings.fail(file, f"was not drawn from the settings of its tables. {REDRAW}")
        elif reason := other_release(release):
            findings.leave_unchecked(file, excuse := reason)
        else:
            comparable.append(file)
    names = [path.name for path in Paths(Path()).figures(claim.drawn or claim.scenario)]
    for file, problem in unread.items():
        if comparable and file.name not in names:  # such as a PDF that the user made from the SVG
            findings.own_files.append(file)
        elif comparable and file.suffix == ".gif":
            comparable.append(file)
        else:
            findings.fail(file, problem, None if comparable else excuse)
    if not (comparable and claim.drawn):
        return
    try:
        _compare(comparable, names, claim, claim.drawn, findings)
    except RiddlewalkError as error:
        for file in comparable:
            findings.leave_unchecked(file, CANNOT_DRAW.format(error))


def _compare(
    files: Sequence[Path], names: Sequence[str], claim: Claim, drawn: Scenario, findings: Findings
) -> None:
    """Compare files with new figures. `names` are those of all the files that `drawn` gives."""
    if claim.folder:
        for file in (claim.folder / "figures" / name for name in names):
            if not file.is_file():
                findings.fail(file, "is missing")
        claim.sources[0].pictures(drawn, names)  # each is laid out once, for all its formats
    has_other_libraries = False  # a GIF comes last, and is taken to share the others' libraries
    for file in files:
        found = _best_likeness(file, names, claim, drawn)
        has_other_libraries |= found.names_other_versions
        if found.is_same:
            findings.agree("[figure]", file)
        elif found.names_other_versions or (file.suffix == ".gif" and has_other_libraries):
            findings.leave_unchecked(file, ALIKE if found.looks_alike else OTHER_LIBRARIES)
        else:
            findings.fail(file, "is not the figure that its settings give", claim.other_generators)


def _best_likeness(file: Path, names: Sequence[str], claim: Claim, drawn: Scenario) -> Likeness:
    """Return how like a file is to the nearest of the new figures that it could be."""
    data, best = file.read_bytes(), Likeness(False, False, False)
    kind = {b"\x89PNG": "png", b"%PDF": "pdf", b"GIF8": "gif"}.get(data[:4], "svg")
    possible = [name for name in names if name == file.name]
    if not claim.folder:  # it may have been renamed
        possible += [name for name in names if name.endswith(kind)]
    for made in (
        source.pictures(drawn, [name])[0] for source in claim.sources for name in possible
    ):
        best = max(best, likeness(data, made.data, kind))
        if best.is_same:
            break
    return best


def _public(scenario: Scenario) -> list[object]:
    """Return the settings that a figure's recipe shares with its tables' recipe: all but names."""
    runs = [point.run for point in scenario.points]
    bare = [replace(run, game=run.game.without_private_text({}, ())[0]) for run in runs]
    return [scenario.name, *(run.settings() for run in bare)]
