"""Figures drawn again in memory, by the code of the pipeline's own job."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from riddlewalk.errors import collected_notes
from riddlewalk.pipeline.jobs.draw import pictures
from riddlewalk.report import Picture
from riddlewalk.runs import Scenario
from riddlewalk.store.results import read_results


@dataclass
class Redrawn:
    """The figures that one folder of sound tables gives. Each is drawn once, when it is wanted."""

    folder: Path
    _known: dict[tuple[str, str], Picture] = field(default_factory=dict)

    def pictures(self, scenario: Scenario, names: Sequence[str]) -> list[Picture]:
        """Return the figures with these file names, in the look that `scenario` has."""
        look = repr(keys := scenario.figure_keys)
        if wanted := [Path(name) for name in names if (look, name) not in self._known]:
            with collected_notes():
                results = read_results(self.folder)
                for path, data, finding in pictures(scenario.name, results, keys, wanted):
                    self._known[look, path.name] = Picture(path.name, data, finding)
        return [self._known[look, name] for name in names]
