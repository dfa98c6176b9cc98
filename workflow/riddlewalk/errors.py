"""What users are told without a traceback: errors, which stop a run, and notes, which do not."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar


class RiddlewalkError(ValueError):
    """Settings or files that cannot be used. The message names the fix."""


class NotPermitted(RiddlewalkError):
    """Settings name a file of code that the user has not named."""


class Doubts(RiddlewalkError):
    """Cells of a file may not be meant. The points of a sweep report theirs together."""

    def __init__(self, message: str, ignore: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.ignore = ignore  # the ranges that would leave them out


@contextmanager
def refused_in(source: object) -> Iterator[None]:
    """Turn a ValueError of the block into a refusal that starts with its key, file or line."""
    try:
        yield
    except ValueError as problem:
        raise RiddlewalkError(f"{source}: {problem}.") from None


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
