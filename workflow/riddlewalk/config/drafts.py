"""A scenario with its keys parsed and their sizes checked, before any game has been made."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple, Self

from riddlewalk.config.keys import ChanceKeys, GameKeys, ScenarioKeys, game_name, not_allowed
from riddlewalk.config.layers import Top, check_keys, key_names
from riddlewalk.config.origins import Origins
from riddlewalk.config.sweeps import VERSION, combinations, errors_about
from riddlewalk.errors import RiddlewalkError, collected_notes, note
from riddlewalk.runs import Labels
from riddlewalk.wording import as_typed

EVERY_SCENARIO = ("name", "game", "sweep", *ChanceKeys.model_fields, *ScenarioKeys.model_fields)


class DraftPoint(NamedTuple):
    """The keys of a runs.Point, before its game is made from them."""

    keys: GameKeys
    labels: Labels
    origins: Origins


@dataclass(frozen=True)
class Draft:
    """A runs.Scenario before its games are made."""

    entry: Mapping[str, Any]  # as it was typed
    name: str
    game: str
    common: ScenarioKeys
    points: list[DraftPoint]
    notes: dict[str, bool]

    @classmethod
    def of(cls, entry: Any, top: Top, given_by: str = "scenarios") -> Self:
        """Parse one scenario. `given_by` is the top-level key that holds its own keys."""
        if not isinstance(entry, Mapping):
            raise RiddlewalkError(f"{as_typed(entry)} is not like {{name: two_dice, game: board}}.")
        allowed = [*EVERY_SCENARIO, "points"] if top.is_recipe else EVERY_SCENARIO
        if unknown := top.unknown_keys(entry, allowed):
            raise RiddlewalkError(unknown[0])
        name, game = _name(entry.get("name")), checked_game(entry.get("game"))
        model = top.model(game, entry)
        check_keys(entry, model, allowed)
        own = top.place(given_by)._replace(
            order=(inf,), shows_default=False, is_scenario=True, is_chosen=True
        )
        known = _inheritable(entry, model)
        taken = {key: value for key, value in top.values_for(model).items() if key in known}
        points = []
        with collected_notes() as notes:
            for point in combinations(entry, model.parse(taken | dict(entry))):
                with errors_about(VERSION, point.labels.get(VERSION)):
                    point.keys.check_sizes()
                places = {key: top.places[key] for key in taken}
                places |= dict.fromkeys(entry, own)
                places |= dict.fromkeys(point.own, own._replace(is_swept=True))
                places |= dict.fromkeys(point.of_version, own._replace(order=(inf, 1)))
                points.append(DraftPoint(point.keys, point.labels, Origins(places)))
        return cls(entry, name, game, ScenarioKeys.parse({**top.raw, **entry}), points, notes)

    def inherited(self) -> set[str]:
        """Return the keys that the scenario has taken from the top level, or at their defaults."""
        return {
            key
            for keys, _, origins in self.points
            for key in _inheritable(self.entry, type(keys))
            if not origins[key].is_scenario and key not in origins.overruled
        }


def _inheritable(entry: Mapping[str, Any], model: type[GameKeys]) -> list[str]:
    """Return the keys that may come from the top level. A recipe's `points` give their own game."""
    known = key_names([model, ScenarioKeys])
    return [key for key in known if key in EVERY_SCENARIO or "points" not in entry]


def checked_game(game: Any) -> str:
    try:
        return game_name(game)
    except ValueError as error:
        raise RiddlewalkError(not_allowed("game", game, str(error))) from None


def is_name(name: Any) -> bool:
    return isinstance(name, str) and bool(re.fullmatch(r"\w([\w.-]{0,58}\w)?", name))


def _name(name: Any) -> str:
    if not is_name(name):
        allowed = "Use a plain folder name of up to 60 letters, digits and _, with . or - inside"
        raise RiddlewalkError(not_allowed("name", name, allowed))
    if ".." in name:
        note(
            f"name: a Data Package allows no `..` in a path, so tools may refuse the tables of"
            f" `{name}` in datapackage.json. Use a name with single dots."
        )
    return unicodedata.normalize("NFC", name)
