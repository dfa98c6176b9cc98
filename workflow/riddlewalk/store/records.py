"""Small JSON files that notice damage: solved pieces and stamps."""

import json
from pathlib import Path
from typing import Any

from riddlewalk.digests import digest
from riddlewalk.store.atomic import write_text


def write_record(path: Path, record: dict[str, Any]) -> None:
    write_text(path, json.dumps({**record, "checksum": digest(record)}))


def read_record(path: Path) -> dict[str, Any]:
    """Empty if the file is missing or damaged."""
    try:
        record = json.loads(path.read_bytes())
        return record if record.pop("checksum") == digest(record) else {}
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return {}
