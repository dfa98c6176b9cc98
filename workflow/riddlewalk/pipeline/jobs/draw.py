"""Draw a scenario's figures from its tables."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from pathlib import Path

from riddlewalk.drawing.private_text import draw_for_publication
from riddlewalk.drawing.saving import save
from riddlewalk.errors import collected_notes
from riddlewalk.game import Settings
from riddlewalk.pipeline.publishing import publish, withdraw_outdated
from riddlewalk.pipeline.specs import PublishSpec
from riddlewalk.recipes.scenario import scenario_recipe
from riddlewalk.runs import Look, Result, metadata
from riddlewalk.store.results import read_results


def run(spec: PublishSpec, name: str) -> None:
    """Draw the figures of the scenario of that name, such as board/default."""
    figures, look = spec.scenarios[name].figures, spec.scenarios[name].look
    folder = figures.manifest.parent
    with collected_notes() as notes:
        drawn = list(pictures(folder.name, read_results(folder), look, figures.files))
    contents = {path: data for path, data, _ in drawn}
    findings = {path.stem: finding for path, _, finding in drawn}
    withdraw_outdated(spec.report)
    publish(figures, contents, look=look, findings=findings, notes=list(notes))


def pictures(
    scenario: str, results: Sequence[Result], keys: Settings, paths: Iterable[Path]
) -> Iterator[tuple[Path, bytes, str]]:
    """Yield each path with its contents and its finding. `keys` are those of the look."""
    look = Look(*(keys[key] for key in Look._fields))
    files: dict[str, list[Path]] = {}
    for path in paths:
        files.setdefault(path.stem, []).append(path)
    for name in files:
        page, shown = draw_for_publication(name, results, look)
        recipe = scenario_recipe(scenario, metadata(shown)["points"], keys)
        for path in files[name]:
            save(page, file := BytesIO(), path.suffix[1:], recipe)
            yield path, file.getvalue(), page.finding
