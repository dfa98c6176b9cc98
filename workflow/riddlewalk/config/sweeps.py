"""Expand a `sweep` into every combination of its values."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import product
from math import prod
from typing import Any, NamedTuple

from riddlewalk.config import values
from riddlewalk.config.keys import GameKeys, not_allowed
from riddlewalk.config.layers import check_keys
from riddlewalk.config.ranges import check_points, expand_range, expand_ranges
from riddlewalk.errors import RiddlewalkError
from riddlewalk.runs import Labels
from riddlewalk.wording import as_typed

VERSION = "version"  # in a sweep: names, each with the keys that it changes


class Combination(NamedTuple):
    """One value for each swept key, laid over the scenario's other keys."""

    keys: GameKeys
    labels: Labels
    own: Collection[str]  # the keys that it sets
    of_version: Collection[str] = ()  # and those that its version sets, which count as later


def read_sweep(sweep: Any) -> dict[str, list[Any]]:
    """Return each swept key's values. Those of `version` are pairs of a name and its keys."""
    if sweep is None or (isinstance(sweep, list | str) and not sweep):
        return {}
    if not isinstance(sweep, Mapping):
        allowed = "Use lists by key, such as {heads: [0.5, 0.51]}"
        raise RiddlewalkError(not_allowed("sweep", sweep, allowed))
    swept = {key: _versions(sweep) if key == VERSION else _values(key, sweep[key]) for key in sweep}
    check_points(prod(map(len, swept.values())))
    return swept


def combinations(entry: Mapping[str, Any], fixed: GameKeys) -> list[Combination]:
    """Return each combination of the swept values. Without a sweep there is one, with no labels."""
    if "points" in entry:
        return _listed_points(entry, fixed)
    sweep, points = read_sweep(entry.get("sweep")), []
    check_keys(sweep, type(fixed), [VERSION])
    if both := [key for key in sweep if key in entry]:
        raise RiddlewalkError(f"{both[0]}: both set and swept. Remove one of them.")
    for choice in product(*sweep.values()):
        chosen = dict(zip(sweep, choice, strict=True))
        name, changes = chosen.pop(VERSION, ("", {}))
        with errors_about(VERSION, name):
            check_keys(changes, type(fixed), [])
            if both := [key for key in changes if key in sweep]:
                raise RiddlewalkError(f"{both[0]}: both set here and swept. Remove one of them.")
            keys = fixed.changed(chosen | changes)
        labels = {key: name if key == VERSION else keys.label(key) for key in sweep}
        points.append(Combination(keys, labels, chosen, changes))
    _give_one_type(points)
    for key, listing in sweep.items():
        if len({point.labels[key] for point in points}) < len(listing):
            raise RiddlewalkError(f"sweep: {key}: {as_typed(listing)} repeats a value. Remove it.")
    return points


def _listed_points(entry: Mapping[str, Any], fixed: GameKeys) -> list[Combination]:
    """Read a recipe's `points`, which list each combination with its labels and its own keys."""
    damaged = RiddlewalkError("points: this part of the recipe is damaged. Ask for a new copy.")
    listing, points = entry["points"], []
    if not isinstance(listing, list) or not listing or "sweep" in entry:
        raise damaged
    check_points(len(listing))
    for own in listing:
        typed = own.get("labels") if isinstance(own, Mapping) else None
        if not (isinstance(typed, Mapping) and typed and [*typed] == [*listing[0]["labels"]]):
            raise damaged
        check_keys(own, type(fixed), ["labels"])
        check_keys(typed, type(fixed), [VERSION])
        labels = {key: _label(fixed, key, str(text)) for key, text in typed.items()}
        points.append(Combination(fixed.changed(own), labels, own))
    _give_one_type(points)
    if len({tuple(point.labels.values()) for point in points}) < len(points):
        raise damaged
    return points


def _label(keys: GameKeys, key: str, text: str) -> int | float | str:
    """Return a label from a recipe. YAML is read as text, so its key says if it is a number."""
    with suppress(RiddlewalkError):
        if key != VERSION:
            label = keys.changed({key: text}).label(key)
            return text if isinstance(label, str) else label
    return text


def _give_one_type(points: list[Combination]) -> None:
    """Turn all of a key's labels into text if any is text, since a column has one type."""
    for key in points[0].labels:
        if any(isinstance(point.labels[key], str) for point in points):
            for point in points:
                point.labels[key] = str(point.labels[key])


def _versions(sweep: Mapping[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    with suppress(ValueError, TypeError):
        if isinstance(given := sweep[VERSION], Mapping) and given:
            return [(values.line(60)(name), {**(keys or {})}) for name, keys in given.items()]
    allowed = (
        "Use names of up to 60 letters, each with the keys that it changes, such as"
        " {First: {}, Second: {seed: 2}}"
    )
    raise RiddlewalkError(not_allowed(f"sweep: {VERSION}", given, allowed))


def _values(key: str, listing: Any) -> list[Any]:
    """Return the values of one swept key. A range may stand in its list, or in place of one."""
    if items := values.items(listing) if values.is_list(listing) else expand_range(key, listing):
        return expand_ranges(key, items)
    allowed = "Use a list of values in [ ], or a range such as 5..30"
    raise RiddlewalkError(not_allowed(f"sweep: {key}", listing, allowed))


@contextmanager
def errors_about(what: str, name: object) -> Iterator[None]:
    """Start any error of the block with the scenario or version that it is about, if any."""
    try:
        yield
    except RiddlewalkError as error:
        shown = name if isinstance(name, int) else f"`{as_typed(name)}`"
        error.args = (f"{what} {shown}: {error}",) if name else error.args
        raise
