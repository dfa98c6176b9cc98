"""The user's code. Settings know it only by its digest, and it runs only once it is admitted."""

import dataclasses
import hashlib
import inspect
import linecache
import sys
from fractions import Fraction
from types import ModuleType
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from riddlewalk.errors import NotPermitted
from riddlewalk.games.puzzle import errors

KINDS = (int, float, Fraction, bool, str)
METHODS = ("start", "moves", "outcome")


class Code(NamedTuple):
    file: str  # its name, without its folder
    text: str
    given: type | None = None  # a class from a notebook, which is used as it is

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()


class Field(NamedTuple):
    kind: type
    is_tuple: bool
    default: Any

    def value(self, setting: Any) -> Any:
        """From the spelling that JSON holds."""
        return tuple(map(self.kind, setting)) if self.is_tuple else self.kind(setting)


_admitted: dict[str, Code] = {}


def admit(code: Code) -> None:
    """Only for code that the user has named, or that an order of this run has brought."""
    _admitted[code.sha256] = code


def admitted(sha256: str) -> Code:
    if sha256 not in _admitted:
        raise NotPermitted("puzzle: its file has not been named. Add --config puzzle=FILE.")
    return _admitted[sha256]


def load(code: Code) -> type:
    """Runs the file anew, and gives its class."""
    found = code.given or _executed(code).get("Puzzle")
    if not isinstance(found, type):
        raise errors.mistake(
            f"{code.file} has no class called `Puzzle`. Give your class that name."
        )
    for method in METHODS:
        if method in getattr(found, "__dataclass_fields__", ()):
            raise errors.mistake(f"`{method}` is one of its methods. Give that field another name.")
        if not callable(getattr(found, method, None)):
            raise errors.mistake(
                f"{code.file} has no method `{method}`. It needs start(self), moves(self, state)"
                " and outcome(self, state)."
            )
    return found


def _executed(code: Code) -> dict[str, Any]:
    # Dataclasses look a class's module up by name, and tracebacks look its lines up by path.
    module, path = ModuleType(f"puzzle_{code.sha256[:12]}"), f"{code.sha256[:12]}/{code.file}"
    sys.modules[module.__name__] = module
    linecache.cache[path] = (len(code.text), None, code.text.splitlines(keepends=True), path)
    try:
        exec(compile(code.text, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise errors.failure(error, code.file) from None
    return vars(module)


def fields_of(puzzle: type) -> dict[str, Field]:
    if not dataclasses.is_dataclass(puzzle):
        if inspect.get_annotations(puzzle):
            raise errors.mistake("its fields need `@dataclass` above the class. Add that line.")
        return {}
    try:
        hints = get_type_hints(puzzle)
        return {f.name: _field(f, hints[f.name]) for f in dataclasses.fields(puzzle) if f.init}
    except Exception as error:
        raise errors.failure(error, "reading its fields") from None


def _field(field: dataclasses.Field[Any], hint: Any) -> Field:
    default = field.default_factory() if callable(field.default_factory) else field.default
    if default is dataclasses.MISSING:
        raise errors.mistake(f"the field `{field.name}` has no default. Give it one, with `= …`.")
    kinds, is_tuple = {hint}, (get_origin(hint) or hint) is tuple
    if is_tuple:  # a bare `tuple` is one of whatever its default holds
        kinds = {*(get_args(hint) or map(type, default))} - {...} or {int}
    if len(kinds) > 1 or not kinds <= {*KINDS}:
        raise errors.mistake(
            f"the field `{field.name}` has the type {inspect.formatannotation(hint)}. Use int,"
            " float, Fraction, bool, str, or a tuple of one of those, such as tuple[int, ...]."
        )
    return Field(kinds.pop(), is_tuple, default)


def instance(settings: dict[str, Any]) -> Any:
    """The puzzle of a game's `shard_settings`."""
    puzzle = load(admitted(settings["sha256"]))
    values = {name: f.value(settings["fields"][name]) for name, f in fields_of(puzzle).items()}
    try:
        return puzzle(**values)
    except (Exception, SystemExit) as error:
        raise errors.failure(error, f"{puzzle.__name__}()") from None
