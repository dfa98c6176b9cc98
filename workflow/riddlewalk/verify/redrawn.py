"""Figures drawn again in memory, by the code of the pipeline's own job."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from riddlewalk.config.keys import ScenarioKeys
from riddlewalk.pipeline.jobs.draw import pictures
from riddlewalk.report import Picture
from riddlewalk.runs import Scenario
from riddlewalk.store.results import read_results


class Redrawn:
    """The figures that one folder of sound tables gives. Each is drawn once, when it is wanted."""

    def __init__(self, folder: Path) -> None:
        self.results = read_results(folder)
        self._known: dict[tuple[str, str], Picture] = {}

    def pictures(self, scenario: Scenario, paths: Sequence[Path]) -> list[Picture]:
        """Return the figures with the names of these files, in the look that `scenario` has."""
        look = repr([scenario.name, scenario.figure_keys])
        new = [path for path in paths if (look, path.name) not in self._known]
        for path, data, finding in pictures(scenario.name, self.results, scenario.figure_keys, new):
            self._known[look, path.name] = Picture(path.name, data, finding)
        return [self._known[look, path.name] for path in paths]


def with_look(scenario: Scenario, settings: Mapping[str, Any]) -> Scenario:
    """Return a scenario with the title, size and formats that a figure or the report names."""
    keys = ScenarioKeys.parse({k: v for k, v in settings.items() if k in scenario.figure_keys})
    animate = keys.animate and scenario.points[0].can_be_animated
    return replace(scenario, look=keys.look, formats=tuple(sorted(keys.formats)), animate=animate)
