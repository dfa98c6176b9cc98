"""Watch which files a puzzle opens, through Python's audit hooks.

A file that it opens as it loads is part of the puzzle. One that it first opens later could change
unnoticed, so that stops the run. Libraries, and what they read for themselves, are not watched.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from functools import cache
from hashlib import sha256
from importlib import invalidate_caches
from itertools import takewhile
from pathlib import Path
from traceback import walk_stack
from types import FrameType, ModuleType
from typing import Any
from urllib.parse import unquote, urlsplit

from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.puzzle import errors
from riddlewalk.games.puzzle.files import COPIABLE, Code, ReadFile, is_installed
from riddlewalk.wording import as_typed

NOT_READING = os.O_WRONLY | os.O_TRUNC | os.O_EXCL
SYSTEM = (Path("/proc"), Path("/sys"))
# These read files for their own ends, such as to show the line of a warning.
SELF_SERVING = ("linecache", "importlib.metadata", "numba.")


class Watch:
    """The files that a puzzle has read. If `code.digests` is known, it may read only those."""

    current: "Watch | None" = None  # that of the puzzle that was loaded last

    def __init__(self, code: Code) -> None:
        self.code, self.folder = code, code.path.parent
        self.is_loading = False
        self.read: dict[str, ReadFile] = {}  # by name
        self.sources = {str(code.path)}  # its files of code, as tracebacks name them
        self.modules: set[str] = set()  # the names of those that it imported
        entries = [Path(entry).resolve() for entry in sys.path]
        own = (self.folder, Path.cwd())
        # A cluster may supply libraries through PYTHONPATH.
        self.libraries = [e for e in entries if not any(place.is_relative_to(e) for place in own)]

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Let the puzzle import afresh the modules beside it. An installed one of a name wins."""
        _add_hook()
        hidden = self._unload_modules()
        usual, before = (sys.path, sys.dont_write_bytecode), set(sys.modules)
        sys.path = [*filter(is_installed, sys.path), str(self.folder), *sys.path]
        sys.dont_write_bytecode, self.is_loading, Watch.current = True, True, self
        try:
            with chdir(self.code.working_folder):
                yield
        finally:
            (sys.path, sys.dont_write_bytecode), self.is_loading = usual, False
            self.modules = set(filter(self._is_own_module, sys.modules.keys() - before))
            sys.modules.update({name: hidden[name] for name in hidden.keys() - sys.modules.keys()})

    def loaded_code(self) -> Code:
        """Return the code with the digests of what it has read, and the copies that it may have."""
        read = sorted(self.read.items())
        copies = {n: f.data for n, f in read if f.data is not None and COPIABLE.fullmatch(n)}
        return self.code._replace(digests={n: f.digest for n, f in read}, copies=copies)

    def checksums(self) -> dict[Path, str]:
        """Return the SHA-256 of the bytes that were really read from each file."""
        own = {} if self.code.given else {self.code.path: sha256(self.code.source).hexdigest()}
        return own | {file.path: file.checksum for file in self.read.values()}

    def opened(self, given: Path) -> None:
        """Note a file that is about to be opened for reading, or raise to prevent it."""
        path = given.resolve()
        is_code = given.suffix in (".py", ".pyc", ".so")
        is_library = self._is_library(path) if is_code else is_installed(path)
        if is_library or path == self.code.path or any(map(path.is_relative_to, SYSTEM)):
            return
        if self._is_compiled_code(given):
            raise FileNotFoundError(given)  # so its source is compiled again
        is_imported = is_code and self.is_loading and given.is_relative_to(self.folder)
        # A device such as /dev/null is no part of it, and nor is a file that it only looks for.
        matters = path.is_file() or not (path.exists() or self.is_loading)
        if matters and (is_imported or self._is_puzzles_call()):
            self._record(given, path)

    def _is_compiled_code(self, path: Path) -> bool:
        """Whether a file is a cache of the puzzle's compiled code, which may be stale or forged."""
        if path.suffix == ".nbi":
            return path.name.startswith(tuple(f"{Path(file).stem}." for file in self.sources))
        return path.suffix == ".pyc" and self.is_loading

    def _record(self, given: Path, path: Path) -> None:
        name, expected = self._name(given), self.code.digests
        if expected is not None and name not in expected:  # a copy lies elsewhere than the original
            name = next((each for each in expected if Path(each).name == given.name), name)
        if not (self.is_loading or (name in self.read and path.exists())):
            raise errors.mistake(
                f"it opens {as_typed(given.name)} after it has loaded, where an edit to that file"
                " would go unnoticed. Read it at the top of the puzzle's file, in no function."
            )
        file = ReadFile.of(path)
        if expected is not None and expected.get(name) != file.digest:
            raise errors.other_file(self.code.file, name)
        if self.read.setdefault(name, file).digest != file.digest:
            raise errors.mistake(
                f"it reads two different files called {as_typed(given.name)}, or that file changed"
                " as it was read. Rename one of them, or run again."
            )
        if given.suffix == ".py":
            self.sources.add(str(given))

    def _name(self, given: Path) -> str:
        """Return a file's path from the puzzle's folder, or as typed if that is a relative one.

        A file outside is called `../NAME`, so that no recipe tells of this computer's folders.
        """
        base = self.folder if given.is_absolute() else Path.cwd()
        paths = base / given, given.resolve()
        if ".." in given.parts or not all(path.is_relative_to(base) for path in paths):
            return f"../{given.name}"
        return paths[0].relative_to(base).as_posix()

    def _is_puzzles_call(self) -> bool:
        """Whether riddlewalk has called the puzzle's code, and that code wants the file."""
        frames = [frame for frame, _ in walk_stack(sys._getframe())]
        inner = list(takewhile(lambda frame: frame.f_code.co_filename not in self.sources, frames))
        is_called = any(_module(frame).startswith("riddlewalk.") for frame in frames[len(inner) :])
        return is_called and not any(
            frame.f_code.co_name == "<module>" or _module(frame).startswith(SELF_SERVING)
            for frame in inner
        )

    def _unload_modules(self) -> dict[str, ModuleType]:
        """Unload the last puzzle's modules. Take out and return any that hide one beside this."""
        for name in Watch.current.modules if Watch.current else ():
            sys.modules.pop(name, None)
        invalidate_caches()
        beside = {path.stem for path in self.folder.glob("*")} - {"__main__", "riddlewalk"}
        hiding = [name for name in list(sys.modules) if name.partition(".")[0] in beside]
        own = [name for name in hiding if (place := _place(name)) and not is_installed(place)]
        return {name: sys.modules.pop(name) for name in own}

    def _is_own_module(self, name: str) -> bool:
        return (place := _place(name)) is not None and not self._is_library(place)

    def _is_library(self, path: Path) -> bool:
        return is_installed(path) or any(map(path.is_relative_to, self.libraries))


def _place(name: str) -> Path | None:
    """Return the file or folder of a loaded module. One that is built into Python has none."""
    attributes = getattr(sys.modules[name], "__dict__", {})
    place = attributes.get("__file__") or next(iter(attributes.get("__path__", ())), None)
    return Path(place).resolve() if place else None


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _database_file(name: str) -> str | None:
    """Return the file of a SQLite database, or None for one that is only in memory."""
    file = unquote(urlsplit(name).path) if name.startswith("file:") else name
    return file if Path(file).is_file() else None


@cache
def _add_hook() -> None:
    sys.addaudithook(_hook)


def _hook(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and not arguments[2] & NOT_READING:
        file = arguments[0]
    elif event == "import":
        file = arguments[1]  # None, unless it is a compiled extension
    elif event == "sqlite3.connect":  # SQLite opens its file without Python, maybe by a URI
        file = _database_file(os.fsdecode(arguments[0]))
    else:
        return
    if (watch := Watch.current) and isinstance(file, str | bytes | os.PathLike):
        Watch.current = None  # it reads the file too
        try:
            watch.opened(Path(os.fsdecode(file)))
        except RiddlewalkError as error:
            raise errors.Refusal(error) from None
        finally:
            Watch.current = watch
