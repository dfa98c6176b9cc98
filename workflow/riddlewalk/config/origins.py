"""Where each setting was given, and the one rule for settings that contradict each other.

The later one stands. Two that were given in the same place are refused, unless one of them is a
line of a config file that only shows the default.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from riddlewalk.config.sources import read_bytes
from riddlewalk.errors import RiddlewalkError
from riddlewalk.wording import as_typed


class Place(NamedTuple):
    """Where one key was given. The defaults describe a key that was not given at all."""

    order: tuple[float, ...] = ()  # a later place is greater, and the built-in defaults come first
    folder: Path | None = None  # of the config file. None if no file may be named from here
    shows_default: bool = True  # the key was not given, or a file gave it its default value
    is_scenario: bool = False  # it is a scenario's own key, or is swept
    is_chosen: bool = False  # the user wrote it: it is not an untouched line of the shipped config
    is_recipe: bool = False
    is_swept: bool = False


@dataclass
class Origins:
    """Where each of a point's keys was given, which of them gave way, and what files they name."""

    places: Mapping[str, Place]
    overruled: set[str] = field(default_factory=set)
    overruled_by_scenario: set[str] = field(default_factory=set)  # those among them
    # The files that were read, each with the SHA-256 of its bytes from before it was read.
    found: dict[Path, str] = field(default_factory=dict)
    # For each key that names a file, what the file held. None for `sheet` or `ignore`, once used.
    read: dict[str, Any] = field(default_factory=dict)

    def __getitem__(self, key: str) -> Place:
        return self.places.get(key, Place())

    def later(self, key: str, rival: str, problem: str) -> str:
        """Return the key that stands, of two that could each take the other's place."""
        if self[key].order == self[rival].order:
            raise RiddlewalkError(problem)
        earlier, later = sorted((key, rival), key=lambda each: self[each].order)
        self._overrule(earlier, later)
        return later

    def is_before(self, key: str, rival: str) -> bool:
        """Return whether `key` was left at its default, or was given before `rival`."""
        return self[key].shows_default or self[key].order < self[rival].order

    def give_way(self, key: str, rival: str, problem: str) -> None:
        """Overrule `key`, or refuse it if it is the later: a class size cannot replace a plan."""
        if not self.is_before(key, rival):
            raise RiddlewalkError(problem)
        self._overrule(key, rival)

    def _overrule(self, key: str, winner: str) -> None:
        self.overruled.add(key)
        if self[winner].is_scenario:
            self.overruled_by_scenario.add(key)

    def find(self, key: str, path: Path) -> Path:
        """Return the file that a key names, from the working folder or beside the config file."""
        folder = self[key].folder
        if folder is None:
            raise RiddlewalkError(
                f"{key}: the recipe names the file {as_typed(path)}, and the recipe of a table or a"
                " figure may not. Ask for the original, or for its results/config.yaml."
            )
        try:
            found = next(place for place in (path.expanduser(), folder / path) if place.exists())
        except (StopIteration, OSError, RuntimeError):
            folders = dict.fromkeys([Path.cwd(), folder.absolute()])
            where = "" if path.is_absolute() else f" in {' or '.join(map(str, folders))}"
            raise RiddlewalkError(
                f"{key}: there is no file {as_typed(path, 200)}{where}. Check its name and folder."
            ) from None
        self.found.setdefault(found, hashlib.sha256(read_bytes(found)).hexdigest())
        return found
