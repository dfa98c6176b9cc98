"""Run a puzzle's file, and find in it the class `Puzzle` or the function `play`, and its fields."""

import dataclasses
import inspect
import linecache
import sys
from collections.abc import Callable, Mapping
from fractions import Fraction
from types import ModuleType
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from riddlewalk.games.puzzle import errors
from riddlewalk.games.puzzle.files import Code, admitted
from riddlewalk.games.puzzle.generators import repeatable
from riddlewalk.games.puzzle.watching import Watch

KINDS = (int, float, Fraction, bool, str)
METHODS = ("start", "moves", "outcome")


class Field(NamedTuple):
    """A field of the class, or a parameter of the function. Each is a key of the config."""

    kind: type
    is_tuple: bool
    default: Any

    def value(self, setting: Any) -> Any:
        """Return the value that a setting spells in JSON."""
        return tuple(map(self.kind, setting)) if self.is_tuple else self.kind(setting)


class Loaded(NamedTuple):
    puzzle: Any  # the class or the function
    formula: Any  # None if the file has none
    watch: Watch  # which knows the files that were read

    def arguments(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        """Return the values of the fields, from a game's `shard_settings`."""
        fields = fields_of(self.puzzle)
        return {name: field.value(settings["fields"][name]) for name, field in fields.items()}


def load(code: Code) -> Loaded:
    """Run the file anew."""
    watch, puzzle, names = Watch(code), code.given, {}
    if puzzle is None:
        names = _executed(code, watch)
        puzzle = names["Puzzle"] if isinstance(names.get("Puzzle"), type) else names.get("play")
    if not callable(puzzle):
        raise errors.mistake(
            f"{code.file} has no function called `play`, and no class called `Puzzle`. Give yours"
            " one of those names."
        )
    for method in METHODS if isinstance(puzzle, type) else ():
        if method in getattr(puzzle, "__dataclass_fields__", ()):
            raise errors.mistake(f"`{method}` is one of its methods. Give that field another name.")
        if not callable(getattr(puzzle, method, None)):
            raise errors.mistake(
                f"{code.file} has no method `{method}`. It needs start(self), moves(self, state)"
                " and outcome(self, state)."
            )
    return Loaded(puzzle, names.get("formula"), watch)


def _executed(code: Code, watch: Watch) -> dict[str, Any]:
    # Dataclasses look a class's module up by name, and tracebacks look its lines up by path.
    module, path, text = ModuleType(f"puzzle_{code.sha256[:12]}"), str(code.path), code.text
    module.__file__, sys.modules[module.__name__] = path, module
    linecache.cache[path] = (len(text), None, text.splitlines(keepends=True), path)
    with repeatable(), watch.loading():
        try:
            exec(compile(text, path, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise errors.failure(error, code.file) from None
    return vars(module)


def fields_of(puzzle: Callable[..., Any]) -> dict[str, Field]:
    try:
        return _class_fields(puzzle) if isinstance(puzzle, type) else _parameters(puzzle)
    except Exception as error:
        raise errors.failure(error, "reading its fields") from None


def _class_fields(puzzle: type) -> dict[str, Field]:
    if not dataclasses.is_dataclass(puzzle):
        if inspect.get_annotations(puzzle):
            raise errors.mistake("its fields need `@dataclass` above the class. Add that line.")
        return {}
    hints, fields = get_type_hints(puzzle), {}
    for field in dataclasses.fields(puzzle):
        if field.init:
            default = field.default_factory() if callable(field.default_factory) else field.default
            fields[field.name] = _field(f"field `{field.name}`", hints[field.name], default)
    return fields


def _parameters(play: Callable[..., Any]) -> dict[str, Field]:
    fields = {}
    for name, each in inspect.signature(play, eval_str=True).parameters.items():
        hint = type(each.default) if each.annotation is each.empty else each.annotation
        fields[name] = _field(f"parameter `{name}`", hint, each.default)
    return fields


def _field(what: str, hint: Any, default: Any) -> Field:
    if default is dataclasses.MISSING or default is inspect.Parameter.empty:
        raise errors.mistake(f"the {what} has no default. Give it one, with `= …`.")
    kinds, is_tuple = {hint}, (get_origin(hint) or hint) is tuple
    if is_tuple:  # a bare `tuple` is one of whatever its default holds
        kinds = {*(get_args(hint) or map(type, default))} - {...} or {int}
        kinds = {float} if kinds == {int, float} and not get_args(hint) else kinds
    if len(kinds) > 1 or not kinds <= {*KINDS}:
        raise errors.mistake(
            f"the {what} has the type {inspect.formatannotation(hint)}. Use int, float, Fraction,"
            " bool, str, or a tuple of one of those, such as tuple[int, ...]."
        )
    return Field(kinds.pop(), is_tuple, default)


def instance(settings: dict[str, Any]) -> Any:
    """Return a new instance of the class `Puzzle`, from a game's `shard_settings`."""
    loaded = load(admitted(settings["sha256"]))
    try:
        return loaded.puzzle(**loaded.arguments(settings))
    except (Exception, SystemExit) as error:
        raise errors.failure(error, f"{loaded.puzzle.__name__}()") from None
