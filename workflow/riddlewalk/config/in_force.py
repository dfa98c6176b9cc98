"""The top-level settings as plain Python values, for the `config` of a user's own rules."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from riddlewalk.config.layers import Top, models
from riddlewalk.config.values import exact_number
from riddlewalk.registry import OWN
from riddlewalk.runs import Scenario


def settings_in_force(top: Top, scenarios: Sequence[Scenario]) -> dict[str, Any]:
    """Return every top-level key with its value or its default."""
    settings = {key: _plain(value) for key, value in top.raw.items()}
    built_in = {key: value for key, value in top.raw.items() if key not in top.added}
    puzzle = top.model(OWN, {})
    parsed = [*(model.parse(built_in) for model in models()), puzzle.parse(top.values_for(puzzle))]
    for keys in [*parsed, top.keys]:
        for name, field in type(keys).model_fields.items():
            key, value = field.alias or name, getattr(keys, name)
            written = top.raw.get(key, value)
            # A die or a room is parsed into an object, and a word such as `all` into a code.
            is_word = isinstance(written, str) and exact_number(written) is None
            is_code = is_word and (value is None or type(value) is int)
            if is_code or isinstance(written, Mapping) or not _is_simple(value):
                settings[key] = _plain(written)
            else:
                settings[key] = _plain(value, reads_numbers=False)
    # One setting may decide another: `precision` gives the trials, and a plan the class size.
    for scenario in scenarios[: len(top.keys.games)]:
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


def _plain(value: Any, reads_numbers: bool = True) -> Any:
    """Return a value as dicts, lists, text and numbers. A config's numbers arrive as text."""
    if isinstance(value, Mapping):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list) or type(value) is tuple:
        return [_plain(item, reads_numbers) for item in value]
    if isinstance(value, str) and reads_numbers and (number := exact_number(value)) is not None:
        return int(number) if number.denominator == 1 else float(number)
    if isinstance(value, Fraction):
        return float(value)
    return value if isinstance(value, int | float | None) else str(value)
