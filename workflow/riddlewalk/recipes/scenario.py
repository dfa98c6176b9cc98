"""The recipe of one scenario, from the settings that its tables hold, and any recipe's text."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import yaml

from riddlewalk.about import RECIPE_FORMAT, __version__
from riddlewalk.config.values import converted, exact_number
from riddlewalk.digests import digest
from riddlewalk.game import Settings

Points = Sequence[Mapping[str, Any]]  # `labels` and `settings`, as in a table's metadata


def scenario_recipe(name: str, points: Points, look: Mapping[str, Any] | None = None) -> str:
    """Return one scenario's recipe. Keys go to the top level, where `--config` can change them."""
    first = dict(points[0]["settings"])
    entry = {"name": name, "game": first.pop("game")}
    if points[0]["labels"]:
        shared = _shared([point["settings"] for point in points])
        first = {key: shared[key] for key in ("seed", "trials") if key in shared}
        entry |= spelt_out(points, inherited=first)
    is_default = entry == {"name": "default", "game": entry["game"]}
    which = {"games": [entry["game"]]} if is_default else {"games": [], "scenarios": [entry]}
    shown = {key: value for key, value in (look or {}).items() if value}
    return recipe_text(first | shown | which)


def spelt_out(points: Points, inherited: Collection[str] = ()) -> Settings:
    """Return a sweep as a scenario's keys: those that its points share, and then `points`.

    This form needs none of the files that the sweep read, and keeps the labels that they gave.
    """
    own = [
        {key: value for key, value in point["settings"].items() if key not in ("game", *inherited)}
        for point in points
    ]
    shared = _shared(own)
    listed = [
        {"labels": point["labels"]} | {key: each[key] for key in each if key not in shared}
        for point, each in zip(points, own, strict=True)
    ]
    return shared | {"points": listed}


def _shared(settings: Sequence[Settings]) -> Settings:
    return {
        key: value
        for key, value in settings[0].items()
        if len({digest(each.get(key)) for each in settings}) == 1
    }


def recipe_text(
    settings: Mapping[str, Any], cautions: Mapping[str, Sequence[str]] | None = None
) -> str:
    """Return settings as YAML that ends with the key `recipe`, which a cut-off copy would lack."""
    mark = {"format": RECIPE_FORMAT, "riddlewalk": __version__}
    whole = {**settings, "recipe": mark | ({"cautions": cautions} if cautions else {})}
    return yaml.dump(
        converted(whole, _plain),
        Dumper=yaml.CSafeDumper,
        default_flow_style=None,
        sort_keys=False,
        allow_unicode=True,
        width=100,
    )


def _plain(value: Any) -> Any:
    """Return a value as text, or as a number or a bool if YAML writes that as the same text.

    A workflow that imports this one may give any of Python's objects, such as a path or 1/3.
    """
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, float) and exact_number(value) != exact_number(str(value)):
        return str(exact_number(value))
    text = str(value)
    if re.fullmatch(r"0|-?[1-9][0-9]{0,30}", text):
        return int(text)
    if re.fullmatch(r"-?[0-9]+\.[0-9]+", text) and repr(float(text)) == text:
        return float(text)
    return {"true": True, "false": False}.get(text, text)
