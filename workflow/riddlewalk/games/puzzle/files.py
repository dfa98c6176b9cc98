"""A puzzle's files: its own, and the modules and data that it reads as it loads."""

import hashlib
import re
import site
import sysconfig
from collections.abc import Callable, Mapping
from functools import cache
from importlib.util import decode_source
from pathlib import Path
from typing import Any, NamedTuple

from riddlewalk.digests import digest
from riddlewalk.errors import NotPermitted

PACKAGE = Path(__file__).resolve().parents[2]
COPY = "puzzle.py"  # the name of the puzzle's own file beside its tables
MOST_COPIED_BYTES = 10_000_000
# A plain relative path with no hidden part, which is none of the scenario's own files.
COPIABLE = re.compile(r"(?i)(?!(tables|figures|puzzle\.py)(/|$))(\w[\w .,()+-]*(/|$))+")


class Code(NamedTuple):
    """A puzzle, with all that it takes to load it."""

    file: str  # its name, without its folder
    source: bytes
    path: Path = Path()  # what `__file__` is
    working_folder: Path = Path()  # while it loads
    digests: Mapping[str, str] | None = None  # of the other files that it reads, once known
    copies: Mapping[str, bytes] = {}  # those of them that go to jobs and lie beside the tables
    given: Callable[..., Any] | None = None  # a class or function from a notebook, used as it is

    @property
    def text(self) -> str:
        """The source as Python reads it, so neither its encoding nor its line ends matter."""
        return decode_source(self.source)

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    @property
    def key(self) -> str:
        return key_of(self.sha256, self.digests or {})


def key_of(sha256: str, digests: Mapping[str, str]) -> str:
    """Return one name for a puzzle's own file together with the others that it reads."""
    return digest(sha256, digests) if digests else sha256


_admitted: dict[str, Code] = {}


def admit(code: Code) -> None:
    """Allow code to run. It must be code that the user has named, or that came with a job."""
    _admitted[code.key] = code


def admitted(key: str) -> Code:
    """Return the code that settings know only by its digests, if it may run."""
    if key not in _admitted:
        raise NotPermitted("puzzle: its file has not been named. Add --config puzzle=FILE.")
    return _admitted[key]


class ReadFile(NamedTuple):
    """A file, with what it held when a puzzle opened it."""

    path: Path
    checksum: str  # the SHA-256 of its bytes
    digest: str  # the same, but a text file has Unix line ends, since git may change them
    data: bytes | None  # None if it is too large to copy

    @classmethod
    def of(cls, path: Path) -> "ReadFile":
        data = path.read_bytes()
        unix = data if b"\0" in data else data.replace(b"\r\n", b"\n")
        checksums = hashlib.sha256(data).hexdigest(), hashlib.sha256(unix).hexdigest()
        return cls(path, *checksums, data if len(data) <= MOST_COPIED_BYTES else None)


@cache
def _installed_folders() -> list[Path]:
    """Return the folders that hold Python's own modules, installed packages and riddlewalk."""
    folders = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    return [PACKAGE, *(Path(folder).resolve() for folder in folders)]


def is_installed(file: str | Path) -> bool:
    return any(map(Path(file).resolve().is_relative_to, _installed_folders()))


def is_users_code(file: str, puzzle: str) -> bool:
    """Whether a file of code is the puzzle's own file or a module beside it, and no library."""
    is_beside = Path(file).is_absolute() and Path(file).is_relative_to(Path(puzzle).parent)
    return file == puzzle or (is_beside and not is_installed(file))
