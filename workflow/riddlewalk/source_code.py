"""Digests of riddlewalk's own source, which change with any edit that may change a result."""

import ast
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from riddlewalk.about import cached
from riddlewalk.digests import digest

PACKAGE = Path(__file__).resolve().parent
OWN_TEXT = Path(__file__).read_text(encoding="utf-8")  # an edit here outdates every cached Module
# Modules of these names word a message or cache a kernel, and so never decide a number.
PLUMBING = ("errors", "wording", "compiling")


class Module(NamedTuple):
    code: str  # a digest that leaves out comments, docstrings and layout
    logic: str  # one that also leaves out messages
    imports: list[str]  # the names that it imports from this package, such as `games.board.cost`


def code_digest(names: Iterable[str]) -> str:
    """Return a digest of some modules and all that they import."""
    return digest({name: _module(name).code for name in reached(names)})


def logic_digest(names: Iterable[str]) -> str:
    """Return a digest of the code that can change a number that those modules work out."""
    return digest({name: _module(name).logic for name in reached(names, is_logic=True)})


def modules_in(name: str) -> list[str]:
    """Return the module of that name, and all the modules in it if it is a package."""
    files = PACKAGE.joinpath(*name.split(".")).glob("[!_]*.py")
    return [name, *(f"{name}.{file.stem}" for file in files)]


def reached(names: Iterable[str], is_logic: bool = False) -> set[str]:
    """Return some modules and all that they import. `is_logic` leaves out those in PLUMBING."""
    found: set[str] = set()
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        if name not in found and not (is_logic and _is_plumbing(name)) and _path(name):
            found.add(name)
            waiting += _module(name).imports
    return found


def _is_plumbing(name: str) -> bool:
    return name.rpartition(".")[2] in PLUMBING


@cache
def _path(name: str) -> Path | None:
    stem = PACKAGE.joinpath(*name.split("."))
    return next(filter(Path.is_file, (stem / "__init__.py", stem.with_suffix(".py"))), None)


@cache
def _module(name: str) -> Module:
    """Return the digests and imports of a module, from a cache because parsing is slow."""
    path = _path(name)
    assert path, name
    text = path.read_text(encoding="utf-8")
    return cached("sources", digest(text, sys.version, OWN_TEXT), Module, lambda: _parse(text))


def _parse(text: str) -> Module:
    tree = _Trimmer().visit(ast.parse(text))
    imports = [name for node in ast.walk(tree) for name in _imported(node)]
    own = [name.partition(".")[2] for name in imports if name.startswith("riddlewalk.")]
    return Module(digest(ast.unparse(tree)), digest(ast.unparse(_Silencer().visit(tree))), own)


def _imported(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module:
        yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


class _Trimmer(ast.NodeTransformer):
    """Removes docstrings."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else node


class _Silencer(ast.NodeTransformer):
    """Removes the text of errors and notes, `__str__` methods, and the imports of PLUMBING."""

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        return ast.Raise()

    def visit_Call(self, node: ast.Call) -> ast.AST:
        is_message = ast.unparse(node.func) in ("RiddlewalkError", "mistake", "note")
        return node.func if is_message else self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST | None:
        return None if node.name == "__str__" else self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if _is_plumbing(node.module or "") else node
