"""Short names for values. Random streams are keyed by these, so they can never change."""

import hashlib
import json


def digest(*values: object) -> str:
    """Sixteen hex digits that name any JSON-able values."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]
