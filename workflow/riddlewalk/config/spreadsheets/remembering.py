"""Let the points of a sweep share the work of reading a file and linking its desks."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

from riddlewalk.errors import collected_notes, note

Answer = TypeVar("Answer")


def remembered(work: Callable[..., Answer], *arguments: Hashable) -> Answer:
    """The answer to `work(*arguments)`. Its notes are made every time that it is asked for."""
    answer, notes = _done(work, arguments)
    for text, is_warning in notes.items():
        note(text, warning=is_warning)
    return answer


@lru_cache(maxsize=32)
def _done(work: Callable[..., Any], arguments: tuple[Hashable, ...]) -> tuple[Any, dict[str, bool]]:
    with collected_notes() as notes:
        return work(*arguments), notes
