"""Where the pipeline's own files are, and digests that say when they have changed."""

import hashlib
import json
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent

# A wheel carries the Snakefile, rules, profiles and config inside the package.
PIPELINE = PACKAGE / "pipeline" if (PACKAGE / "pipeline").is_dir() else PACKAGE.parents[1]
LOCAL_CONFIG = Path("config/config.yaml")
DEFAULT_CONFIG = PIPELINE / LOCAL_CONFIG


def digest(*values: object) -> str:
    """Sixteen hex digits that name any JSON-able values."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]


@cache
def source_digest(*patterns: str) -> str:
    """The digest of the package's files that match the glob patterns."""
    texts = []
    for pattern in patterns:
        paths = sorted(PACKAGE.glob(pattern))
        if not paths:
            raise FileNotFoundError(f"{PACKAGE} has no {pattern}")
        texts += [path.read_text(encoding="utf-8") for path in paths]
    return digest(texts)
