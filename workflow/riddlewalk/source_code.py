"""Short names for values and for source code, which change whenever those do."""

import ast
import json
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

from riddlewalk.caches import cache_folder
from riddlewalk.digests import digest

PACKAGE = Path(__file__).resolve().parent


class Module(NamedTuple):
    code: str  # a digest that leaves out comments, docstrings and layout
    imports: list[str]  # of the package's own, as `games.board.cost`. Some are not modules


def source_digest(names: Iterable[str], unused: Collection[str] = ()) -> str:
    """Of some modules and all that they import. The first of them has no need of `unused`."""
    return digest({name: _module(name).code for name in reached(names, unused)})


def reached(names: Iterable[str], unused: Collection[str] = ()) -> set[str]:
    first, *others = names
    skipped = tuple(f"{name}." for name in unused)
    needed = [name for name in _module(first).imports if not f"{name}.".startswith(skipped)]
    found, waiting = {first}, [first.rpartition(".")[0], *others, *needed]
    while waiting:
        name = waiting.pop()
        if name and name not in found and _path(name):
            found.add(name)
            waiting += [name.rpartition(".")[0], *_module(name).imports]
    return found


@cache
def _path(name: str) -> Path | None:
    stem = PACKAGE.joinpath(*name.split("."))
    return next(filter(Path.is_file, (stem / "__init__.py", stem.with_suffix(".py"))), None)


@cache
def _module(name: str) -> Module:
    """Parsing takes a hundred times as long as reading, so what it finds is kept by the text."""
    path = _path(name)
    assert path, name
    text, folder = path.read_text(encoding="utf-8"), cache_folder("sources")
    package = ".".join(path.relative_to(PACKAGE.parent).parent.parts)
    if folder is None:
        return _parse(text, package)
    kept = folder / digest(text, package, sys.version, _own_text())
    with suppress(OSError, ValueError, TypeError):
        return Module(*json.loads(kept.read_bytes()))
    module = _parse(text, package)
    with suppress(OSError):
        kept.write_text(json.dumps(module))
    return module


@cache
def _own_text() -> str:
    return digest(Path(__file__).read_text(encoding="utf-8"))


def _parse(text: str, package: str) -> Module:
    tree = _Trimmer().visit(ast.parse(text))
    imports = [name for node in ast.walk(tree) for name in _imported(node, package)]
    own = [name.partition(".")[2] for name in imports if name.startswith("riddlewalk.")]
    return Module(digest(ast.unparse(tree)), own)


def _imported(node: ast.AST, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        base = resolve_name("." * node.level + (node.module or ""), package)
        yield from (base, *(f"{base}.{alias.name}" for alias in node.names))


class _Trimmer(ast.NodeTransformer):
    """Removes what never runs: docstrings, and the imports that only mypy reads."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        is_for_mypy = isinstance(node.test, ast.Name) and node.test.id == "TYPE_CHECKING"
        return node.orelse if is_for_mypy else self.generic_visit(node)
