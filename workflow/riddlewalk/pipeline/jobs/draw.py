"""Draw scenarios' figures from their tables."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from riddlewalk.drawing import draw
from riddlewalk.drawing.page import Page
from riddlewalk.drawing.saving import save, save_preview, texts
from riddlewalk.pipeline.freshness import publishing
from riddlewalk.pipeline.orders import FiguresOrder
from riddlewalk.pipeline.paths import NARROW
from riddlewalk.recipes.scenario import scenario_recipe
from riddlewalk.runs import NARROWEST, Look, Result, figure_names, metadata
from riddlewalk.store.atomic import atomic
from riddlewalk.store.results import read_results


def run(order: FiguresOrder) -> None:
    folder = Path(order["replacing"]["stamp"]).parent
    results, look = read_results(folder), Look(*(order["look"][key] for key in Look._fields))
    files: dict[str, list[Path]] = {}
    for path in map(Path, order["replacing"]["files"]):
        files.setdefault(path.stem, []).append(path)
    (narrow,) = files.pop(NARROW)
    with publishing(order["replacing"]) as stamp:
        stamp |= {"look": order["look"], "findings": {}}
        for name, paths in files.items():
            page, shown = _without_private_text(name, results, look)
            recipe = scenario_recipe(folder.name, metadata(shown)["points"], order["look"])
            stamp["findings"][name] = page.finding
            for path in paths:
                with atomic(path) as file:
                    save(page, file, path.suffix[1:], recipe)
        page = draw(figure_names(results[0])[0], results, look._replace(figure_width=NARROWEST))
        with atomic(narrow) as file:
            save_preview(page, file)


def _without_private_text(
    name: str, results: Sequence[Result], look: Look
) -> tuple[Page, Sequence[Result]]:
    """A figure, and the results that give it: without the students' names, if it shows none."""
    page, nameless = draw(name, results, look), []
    for result in results:
        game, tables = result.run.game.without_private_text(result.tables, ())
        nameless.append(replace(result, run=replace(result.run, game=game), tables=tables))
    if page.frames or all(a.run == b.run for a, b in zip(results, nameless, strict=True)):
        return page, results
    bare = draw(name, nameless, look)
    return (bare, nameless) if texts(bare) == texts(page) else (page, results)
