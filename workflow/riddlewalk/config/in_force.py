"""The top-level settings as plain Python values, for the `config` of a user's own rules."""

from fractions import Fraction
from types import NoneType
from typing import Any

from riddlewalk.config.layers import models
from riddlewalk.config.scenarios import Config
from riddlewalk.config.values import converted, exact_number
from riddlewalk.registry import OWN


def settings_in_force(config: Config) -> dict[str, Any]:
    """Return every top-level key with its value or its default."""
    top = config.top
    settings = converted(top.raw, _as_number)
    puzzle = top.model(OWN, {})
    parsed = [model.parse(top.built_in) for model in models()]
    for keys in [*parsed, puzzle.parse(top.values_for(puzzle)), top.keys]:
        for key, (_, value) in zip(keys.key_names(), keys, strict=True):
            # A die or a room is parsed into an object, and a word such as `all` into a code.
            is_code = isinstance(settings.get(key), str) and type(value) in (int, NoneType)
            if _is_simple(value) and not is_code and not isinstance(settings.get(key), dict):
                settings[key] = converted(value, lambda v: float(v) if type(v) is Fraction else v)
            elif key not in top.raw:
                settings[key] = value if type(value) is list else str(value)
    # One setting may decide another: `precision` gives the trials, and a plan the class size.
    for scenario in config.scenarios[: len(top.keys.games)]:
        first, *others = (point.run.settings() for point in scenario.points)
        for key, value in first.items():
            is_count = type(value) is int and type(settings.get(key)) is int
            if is_count and not others and key not in top.added:
                settings[key] = value
    return settings


def _is_simple(value: Any) -> bool:
    if type(value) is tuple:
        return all(map(_is_simple, value))
    return isinstance(value, int | float | Fraction | str | None)


def _as_number(value: Any) -> Any:
    """Return a number if the value spells one, as a config's numbers arrive as text."""
    if (number := exact_number(value)) is None:
        return value if isinstance(value, bool | None) else str(value)
    return int(number) if number.denominator == 1 else float(number)
