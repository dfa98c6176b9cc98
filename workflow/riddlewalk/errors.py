"""What users are told without a traceback: errors, which stop a run, and notes, which do not."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class RiddlewalkError(ValueError):
    """Settings or files that cannot be used. The message names the fix."""


class NotPermitted(RiddlewalkError):
    """Settings name a file of code that the user has not named."""


# Each note's text, and whether it is a warning.
_notes: ContextVar[dict[str, bool]] = ContextVar("notes")


def note(text: str, *, warning: bool = True) -> None:
    """Tell the user something. The Python interface passes on only the warnings."""
    _notes.get({})[text] = warning


@contextmanager
def collected_notes() -> Iterator[dict[str, bool]]:
    """Yield the notes that are made inside the block. An enclosing block does not get them."""
    notes: dict[str, bool] = {}
    token = _notes.set(notes)
    try:
        yield notes
    finally:
        _notes.reset(token)
