"""Short names for values and for source code, which change whenever those do."""

import hashlib
import json
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def digest(*values: object) -> str:
    """Sixteen hex digits that name any JSON-able values. Random streams are keyed by these."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]


def source_files(*parts: str) -> list[Path]:
    """The files of some of the package's modules and folders, such as `runs` or `games/board`."""
    found = [
        path for part in parts for path in [PACKAGE / f"{part}.py", *(PACKAGE / part).rglob("*")]
    ]
    return sorted(
        path for path in found if path.suffix in (".py", ".j2", ".css") and path.is_file()
    )


@cache
def source_digest(*parts: str) -> str:
    return digest([path.read_text(encoding="utf-8") for path in source_files(*parts)])
