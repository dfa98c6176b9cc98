"""The recipe of a whole run: the config in the shape that was typed, with its files written in."""

from riddlewalk.config.drafts import Draft
from riddlewalk.config.keys import Keys, ScenarioKeys, TopKeys, game_keys
from riddlewalk.config.layers import key_names, models
from riddlewalk.config.scenarios import Config, notes_key
from riddlewalk.config.sweeps import VERSION
from riddlewalk.config.values import exact_number
from riddlewalk.digests import digest
from riddlewalk.game import Settings
from riddlewalk.recipes.scenario import recipe_text, spelt_out
from riddlewalk.runs import Scenario, metadata

HEADER = """\
# The settings that made these results. It needs no other file, and each run writes it anew.
#   riddlewalk --cores 2 --configfile results/config.yaml
"""


def run_recipe(config: Config) -> str:
    """Return the text of results/config.yaml."""
    inherited, entries = set(TopKeys.model_fields), []
    written: Settings = {}  # the top level's files, as the first scenario to use each has read it
    for draft, scenario in zip(config.drafts, config.scenarios, strict=True):
        entry, taken = _entry(draft, scenario, written)
        inherited |= taken
        entries.append(entry)
    defaults = _defaults(config)
    top = defaults | config.top.changes() | written
    for key in defaults:  # `2e6` and `2_000_000` would need quotes
        value = exact_number(top[key])
        if type(defaults[key]) is int and value and value.denominator == 1:
            top[key] = int(value)
    games = config.top.keys.games
    top |= {"games": games, "scenarios": entries[len(games) :]}
    if any(entries[index] != config.drafts[index].entry for index in range(len(games))):
        # Only a scenario can hold what a top-level sweep has read from files.
        top |= {"games": [], "sweep": None, "scenarios": entries}
    kept = {k: top[k] for k in _ordered(config) if k in inherited and top.get(k) is not None}
    cautions = {notes_key(s.name, s.points): s.notes for s in config.scenarios if s.notes}
    return HEADER + recipe_text(kept, cautions)


def _entry(draft: Draft, scenario: Scenario, written: Settings) -> tuple[Settings, set[str]]:
    """Return a scenario with its files written in, and the keys that it takes from the top level.

    What it has read for a top-level key is added to `written`.
    """
    files, *others = [point.keys.written_in(point.origins) for point in draft.points]
    entry, taken, swept = dict(draft.entry), draft.inherited(), draft.points[0].labels
    own = {key: value for key, value in files.items() if key in entry}
    shared = {key: value for key, value in files.items() if key not in entry}
    if any(digest(written.get(key, value)) != digest(value) for key, value in shared.items()):
        own, shared = files, {}  # another scenario has read the same file in another way
    is_alike = all(digest(each) == digest(files) for each in others)
    is_swept = files.keys() & swept.keys() or (files and VERSION in swept)
    if swept and (is_swept or not is_alike or own.keys() - entry.keys()):
        return _with_points(draft, scenario)
    written |= shared
    entry = {key: value for key, value in entry.items() if key not in own}
    entry |= {key: value for key, value in own.items() if value is not None}
    return entry, taken - own.keys()


def _with_points(draft: Draft, scenario: Scenario) -> tuple[Settings, set[str]]:
    """Return the same for a sweep whose points read different files, by listing its points."""
    taken = {
        key
        for key in ("seed", "trials", "precision")
        if not any(point.origins[key].is_scenario for point in draft.points)
    }
    if not {"trials", "precision"} <= taken:
        taken -= {"trials", "precision"}
    replaced = (*draft.points[0].keys.key_names(), "sweep")
    entry = {key: value for key, value in draft.entry.items() if key not in replaced}
    entry |= spelt_out(metadata(scenario.points)["points"], inherited=taken)
    return entry, draft.inherited() & {*taken, *ScenarioKeys.model_fields}


def _defaults(config: Config) -> Settings:
    """Return the defaults that a reader should see, such as the seed and the class size."""
    used: list[type[Keys]] = [*(game_keys(draft.game) for draft in config.drafts), ScenarioKeys]
    return {
        key: field.default if type(field.default) in (int, float, tuple) else str(field.default)
        for model in used
        for key, field in model.model_fields.items()
        if field.default not in (None, ()) and field.default is not False
        if key not in config.top.added  # in a recipe, every line reaches a puzzle's field
    }


def _ordered(config: Config) -> list[str]:
    """Return the recipe's keys. Its later lines win, so any key that was overruled goes first."""
    origins = [point.origins for draft in config.drafts for point in draft.points]
    overruled = {key for each in origins for key in each.overruled - each.overruled_by_scenario}
    first = [key for key in key_names(models()) if key in overruled]
    first.sort(key=lambda key: config.top.place(key).order)
    keys = dict.fromkeys([*first, *key_names(models()), *config.top.added])
    return sorted(keys, key=lambda key: (key == "scenarios", key == "sweep"))  # these two go last
