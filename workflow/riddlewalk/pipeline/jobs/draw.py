"""Draw a scenario's figures from its tables."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from pathlib import Path

from riddlewalk.drawing.private_text import draw_for_publication
from riddlewalk.drawing.saving import save
from riddlewalk.game import Settings
from riddlewalk.pipeline.freshness import publishing
from riddlewalk.pipeline.orders import FiguresOrder
from riddlewalk.recipes.scenario import scenario_recipe
from riddlewalk.runs import Look, Result, metadata
from riddlewalk.store.atomic import atomic
from riddlewalk.store.results import read_results


def run(order: FiguresOrder) -> None:
    folder = Path(order["replacing"]["stamp"]).parent
    paths, results = map(Path, order["replacing"]["files"]), read_results(folder)
    with publishing(order["replacing"]) as stamp:
        stamp |= {"look": order["look"], "findings": {}}
        for path, data, finding in pictures(folder.name, results, order["look"], paths):
            stamp["findings"][path.stem] = finding
            with atomic(path) as file:
                file.write(data)


def pictures(
    scenario: str, results: Sequence[Result], keys: Settings, paths: Iterable[Path]
) -> Iterator[tuple[Path, bytes, str]]:
    """Each file's contents, and its finding. `keys` are those that change only figures."""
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
