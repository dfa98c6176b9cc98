"""Which files of code may run: only those that the user has named, and never a stranger's word."""

import os
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from riddlewalk.config import values
from riddlewalk.config.keys import not_allowed
from riddlewalk.config.origins import Origins, Place
from riddlewalk.config.sources import Source, read_bytes
from riddlewalk.errors import NotPermitted, RiddlewalkError
from riddlewalk.games.puzzle.files import Code
from riddlewalk.wording import as_typed


def permitted_puzzle(entry: Mapping[str, Any], sources: Sequence[Source]) -> tuple[Any, list[Path]]:
    """Return a scenario's value of `puzzle`, and the named files that it may stand for.

    It is refused unless every puzzle that any source mentions has been named by the user.
    """
    named = _named(sources)
    for source in sources:
        for value in _mentions(source) if not source.is_own else ():
            _permitted(value, source, named)
    value, source = _standing(entry, sources)
    return value, _permitted(value, source, named) if value and not callable(value) else []


def read_code(path: Path) -> Code:
    """Read a puzzle's file, without running it."""
    code = Code(path.name, read_bytes(path), path.resolve())
    try:
        decode_source(code.source)
    except (SyntaxError, UnicodeError):
        raise RiddlewalkError(
            f"{path}: Python cannot read its letters. Save it as UTF-8, or name its encoding in a"
            " first line such as `# coding: cp1252`."
        ) from None
    return code


def _standing(entry: Mapping[str, Any], sources: Sequence[Source]) -> tuple[Any, Source]:
    """Return a scenario's puzzle and its source. After a recipe, --config only permits a file."""
    if entry.get("puzzle") is not None:
        holders = (source for source in reversed(sources) if "scenarios" in source.values)
        return entry["puzzle"], next(holders, Source({}, is_own=True))
    latest = [*(source for source in sources if source.is_recipe), *reversed(sources)]
    source = next((source for source in latest if "puzzle" in source.values), Source({}))
    return source.values.get("puzzle"), source


def _mentions(source: Source) -> Iterator[Any]:
    yield from (value for key, value in source.replaced if key == "puzzle")
    entries = source.values.get("scenarios")
    for entry in [source.values, *(entries if isinstance(entries, list | tuple) else [entries])]:
        if isinstance(entry, Mapping) and entry.get("puzzle"):
            yield entry["puzzle"]


def _named(sources: Sequence[Source]) -> list[Path]:
    """Return the files that the user has named. Beside a recipe, only the command line counts."""
    has_recipe = any(source.is_recipe for source in sources)
    named = []
    for source in sources:
        if source.is_typed or (source.is_own and not has_recipe):
            for value in _mentions(source):
                with nullcontext() if source.is_typed else suppress(RiddlewalkError):  # if unused
                    named += [] if callable(value) else [_path(value, source)]
    return named


def _path(value: Any, source: Source) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise RiddlewalkError(not_allowed("puzzle", value, "Name a Python file, such as craps.py"))
    return Origins({"puzzle": Place(folder=source.folder)}).find("puzzle", Path(value))


def _permitted(value: Any, source: Source, named: Sequence[Path]) -> list[Path]:
    """Return the named files that a source may mean. Only a recipe can mean more than one."""
    if isinstance(value, Mapping):  # as a recipe has it
        if alike := [path for path in named if read_code(path).sha256 == value.get("sha256")]:
            return alike
        file = as_typed(value.get("file"))
        if named:
            raise NotPermitted(
                f"puzzle: {named[-1]} is not the {file} that the recipe was made with: its SHA-256"
                " differs. Name the copy that lies beside the results, or leave out the recipe."
            )
        copy = f"results/puzzle/{_scenario(value, source)}/puzzle.py"
        raise NotPermitted(
            f"puzzle: the recipe needs {file}, which is code, and runs only if you name it. Read"
            f" the copy beside the results, with any modules there, and add: --config puzzle={copy}"
        )
    path = _path(value, source)
    if not any(map(path.samefile, named)):
        words = shlex.quote(f"puzzle={path}")
        raise NotPermitted(
            f"puzzle: {source.file or 'the recipe'} names {as_typed(value)}, which is code, and"
            f" runs only if you name it. Read it, and then add: --config {words}"
        )
    return [path]


def _scenario(value: Any, source: Source) -> str:
    """Return the name of a scenario of the recipe that has this puzzle."""
    entries = [e for e in values.items(source.values.get("scenarios")) if isinstance(e, Mapping)]
    if source.values.get("puzzle") == value and "puzzle" in values.word(source.values.get("games")):
        return "default"
    top = source.values.get("puzzle")
    names = (
        e.get("name")
        for e in entries
        if e.get("game") == "puzzle" and e.get("puzzle", top) == value
    )
    return re.sub(r"[^\w.-]", "_", str(next(names, "default")))
