"""Draw a scenario's figures again, and compare its files with them."""

from contextlib import suppress
from pathlib import Path

from riddlewalk.errors import RiddlewalkError
from riddlewalk.pipeline.paths import Paths
from riddlewalk.recipes.embedded import read_config
from riddlewalk.runs import Scenario
from riddlewalk.verify.claims import Claim, other_release
from riddlewalk.verify.findings import Findings
from riddlewalk.verify.likeness import CANNOT_DRAW, judge, kind_of, likeness
from riddlewalk.verify.redrawn import Redrawn, with_look


def check_figures(claim: Claim, source: Redrawn, findings: Findings) -> None:
    """Check a claim's figures, and record in the claim the look that most of them have."""
    looks = {}
    for file in claim.figures:
        with suppress(RiddlewalkError):  # a GIF has no recipe, and an editor may have removed one
            if (recipe := read_config(file)).is_recipe:
                looks[file] = with_look(claim.scenario, recipe.values)
    claim.drawn = max(looks.values(), key=list(looks.values()).count, default=None)
    if reason := other_release(claim.release):
        return findings.leave_unchecked(reason, *claim.figures)
    if not claim.drawn:
        for file in claim.figures:
            findings.fail(file, "is damaged, or has lost its recipe")
        return
    findings.take_as_given("the title", claim.drawn.look.title)
    try:
        if claim.folder:
            _check_set(claim, claim.drawn, list(looks), source, findings)
        else:
            _check_single(claim, claim.drawn, source, findings)
    except RiddlewalkError as error:
        findings.leave_unchecked(CANNOT_DRAW.format(error), *claim.figures)


def _check_set(
    claim: Claim, drawn: Scenario, with_recipes: list[Path], source: Redrawn, findings: Findings
) -> None:
    """Check that a scenario's folder has all the figures that its settings give, and no other.

    Another file without a recipe, such as a PDF that was made from the SVG, is the user's own.
    """
    files = [Path(f"{claim.folder}/figures/{path.name}") for path in Paths(Path()).figures(drawn)]
    for file in set(with_recipes) - set(files):
        findings.fail(file, "is not among the figures that its settings give")
    for file, made in zip(files, source.pictures(drawn, files), strict=True):
        # A GIF names no libraries. It comes last, and is taken to share those of the first figure.
        libraries = findings.unchecked.get(files[0]) if file.suffix == ".gif" else None
        if file.is_file():
            found = likeness(file.read_bytes(), made.data)
            judge(file, "[figure]", [found], claim.other_generators or libraries, findings)
        else:
            findings.fail(file, "is missing")


def _check_single(claim: Claim, drawn: Scenario, source: Redrawn, findings: Findings) -> None:
    """Compare a figure, which may have been renamed, with each new one of its format."""
    data = (file := claim.figures[0]).read_bytes()
    paths = [Path(f"{name}.{kind_of(data)}") for name in drawn.figure_names]
    nearest = max(likeness(data, made.data) for made in source.pictures(drawn, paths))
    judge(file, "[figure]", [nearest], claim.other_generators, findings)
