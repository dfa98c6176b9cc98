"""Draw a scenario's figures again, and hold its files against them."""

import re
from dataclasses import replace
from pathlib import Path
from statistics import mode

import matplotlib

from riddlewalk.drawing.saving import drawn_with
from riddlewalk.errors import NotPermitted, RiddlewalkError
from riddlewalk.pipeline.paths import Paths
from riddlewalk.recipes.embedded import read_config, recipe_in
from riddlewalk.report import Picture
from riddlewalk.runs import Scenario
from riddlewalk.verify.claims import Claim, Recipe, Recipes
from riddlewalk.verify.findings import Findings
from riddlewalk.verify.likeness import looks_alike
from riddlewalk.verify.releases import Release

OTHER_LIBRARIES = "which other versions of the libraries drew, or another kind of computer"
REDRAW = "If only `tables` was run since, run `all` with the same settings"


def check_figures(claim: Claim, recipes: Recipes, findings: Findings) -> None:
    animations = [file for file in claim.figures if claim.folder and file.suffix == ".gif"]
    stills = [file for file in claim.figures if file not in animations]
    read = {file: _recipe(file, claim, recipes, findings) for file in stills}
    ours = {file: recipe.scenario for file, recipe in read.items() if recipe}
    if not ours:
        for _ in animations:
            findings.pass_over("[animation]", "with no figure of this release to give its look")
        return
    looks = [(each.look, each.formats, each.animate) for each in ours.values()]
    look, formats, animate = mode(looks)
    claim.drawn = scenario = replace(claim.scenario, look=look, formats=formats, animate=animate)
    names = [path.name for path in Paths(Path()).figures(scenario)]
    if claim.folder:
        for file in (claim.folder / "figures" / name for name in names):
            if not file.is_file():
                findings.fail(file, "is missing")
        claim.sources[0].pictures(scenario, names)  # each is laid out once, for all its formats
    for file in [*ours, *animations]:
        found = file.read_bytes()
        possible = [name for name in names if name == file.name]
        if not claim.folder:  # it may have been renamed
            possible += [name for name in names if name.endswith(_kind(found))]
        made = (each.pictures(scenario, [name])[0] for each in claim.sources for name in possible)
        signed = file if file in ours else next(iter(ours))  # a GIF does not say what drew it
        if any(_is_same(found, picture) for picture in made):
            findings.agree("[figure]", file)
        elif has_other_libraries(signed.read_bytes()):
            findings.pass_over("[figure]", OTHER_LIBRARIES)
        else:
            findings.fail(file, "is not the figure that its settings give")


def _recipe(file: Path, claim: Claim, recipes: Recipes, findings: Findings) -> Recipe | None:
    """None if the figure cannot be drawn alike here, or need not be since it is wrong anyway."""
    try:
        source = read_config(file)
    except RiddlewalkError as error:
        if not claim.release.is_this:
            findings.pass_over("[figure]", claim.release.reason)
        elif _could_be_early(file, claim):
            findings.pass_over("[figure]", "with no recipe, as from riddlewalk 1.0 or 1.1")
        else:
            findings.fail(file, error)
        return None
    try:
        recipe = recipes.of_one_scenario(source)
    except NotPermitted:
        findings.fail(file, f"is of another puzzle than the tables beside it. {REDRAW}")
        return None
    except RiddlewalkError as error:
        findings.fail(file, error)
        return None
    if _public(recipe.scenario) != _public(claim.scenario):
        findings.fail(file, f"was not drawn from the settings of the tables beside it. {REDRAW}")
    elif not recipe.release.is_this:
        findings.pass_over("[figure]", recipe.release.reason)
    elif _matplotlib(file.read_bytes()) not in (None, matplotlib.__version__):
        findings.pass_over("[figure]", OTHER_LIBRARIES)
    else:
        return recipe
    return None


def _could_be_early(file: Path, claim: Claim) -> bool:
    """`tables` leaves the figures of an earlier release where they are."""
    had_game = Release("1.1.0").had(claim.scenario.game.name, "summary")
    data = file.read_bytes() if file.is_file() else b""
    return had_game and bool(_matplotlib(data)) and not _libraries(data)


def _public(scenario: Scenario) -> list[object]:
    """What a figure's recipe has in common with that of its tables, whatever the figure shows."""
    runs = [point.run for point in scenario.points]
    bare = [replace(run, game=run.game.without_private_text({}, ())[0]) for run in runs]
    return [scenario.name, *(run.settings() for run in bare)]


def _kind(data: bytes) -> str:
    return {b"\x89PNG": "png", b"%PDF": "pdf"}.get(data[:4], "svg")


def _is_same(found: bytes, made: Picture) -> bool:
    kind = Path(made.name).suffix[1:]
    return looks_alike(found, made.data, kind) and (
        kind == "gif" or recipe_in(found, kind) == recipe_in(made.data, kind)
    )


def _matplotlib(data: bytes) -> str | None:
    found = re.search(rb"Matplotlib v(?:ersion)?([\w.+-]+), https", data)
    return found[1].decode() if found else None


def _libraries(data: bytes) -> list[bytes]:
    return re.findall(rb"Drawn with numpy [^;]*;", data)


def has_other_libraries(data: bytes) -> bool:
    """Whether a picture says that it was drawn otherwise than one would be here."""
    return _matplotlib(data) not in (None, matplotlib.__version__) or any(
        each != drawn_with().encode() for each in _libraries(data)
    )
