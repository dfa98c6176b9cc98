"""Short names for values. Random streams are keyed by these, so they can never change."""

import hashlib
import json


def digest(*values: object) -> str:
    """Return sixteen hex digits that name any values that JSON can hold."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]
