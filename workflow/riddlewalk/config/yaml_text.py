"""Read YAML with every scalar left as text, so that `010`, `no` and `0.1` mean what they say."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import Any

import yaml

from riddlewalk.errors import RiddlewalkError
from riddlewalk.wording import as_typed

MOST_VALUES = 1_000_000
MOST_SIZE = 10_000_000  # once aliases are expanded, in characters, with 10 more for each value
MOST_DEPTH = 50
NULLS = ("", "~", "null", "Null", "NULL")
SPLIT_NUMBER = "inside [ ] or { } a comma ends the number. Write thousands as 1000 or 1_000"


def read_yaml(text: str, source: str) -> Any:
    """Return lists, dicts, text and None. `source` starts any message."""
    if sum(map(text.count, ",:\n")) > MOST_VALUES:
        raise RiddlewalkError(f"{source}: more than {MOST_VALUES:,} values or lines.")
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    try:
        return _Loader(text).document()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        where = f", line {mark.line + 1}" if mark and "\n" in text else ""
        problem = " ".join(filter(None, [error.context, error.problem]))
        if mark and text.startswith("\t", mark.index):
            problem = "found a tab. Use spaces"
        raise RiddlewalkError(f"{source}{where}: {problem}.") from None
    except (yaml.YAMLError, ValueError) as error:
        raise RiddlewalkError(f"{source}: not YAML text ({str(error).splitlines()[0]}).") from None


class _Loader(yaml.CSafeLoader):
    """A loader that refuses common slips, and any text that would be too large or too deep.

    It builds values straight from the parser's events. The library's own tree of nodes takes
    several times as long, and deep nesting would overflow the stack of its C code.
    """

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.size = 0  # of what has been read so far
        self.anchored: dict[str, tuple[Any, int]] = {}  # each anchor's value, and its size
        self.events = iter(self.get_event, None)

    def document(self) -> Any:
        """Return the value of the text's one document, or None if it has none."""
        starts = (event for event in self.events if isinstance(event, yaml.DocumentStartEvent))
        value = self._value(next(self.events), "", 0) if next(starts, None) else None
        if second := next(starts, None):
            raise _problem(second, "found another document. Remove its `---`")
        return value

    def _value(self, event: Any, key: str, depth: int) -> Any:
        """Read the value that starts with this event. `key` is the nearest key, for messages."""
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        if depth > MOST_DEPTH:
            raise _problem(event, f"lists and maps go more than {MOST_DEPTH} deep")
        before = self.size
        self.size += 10
        if isinstance(event, yaml.ScalarEvent):
            self.size += len(event.value)
            value: Any = None if event.value in NULLS and not event.style else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            items = {start: self._value(start, key, depth + 1) for start in self._starts()}
            _refuse_split_numbers(list(items), key)
            value = list(items.values())
        else:
            value = self._map(depth + 1)
        if event.anchor:
            self.anchored[event.anchor] = value, self.size - before
        return value

    def _alias(self, event: Any, depth: int) -> Any:
        value, size = self.anchored.get(event.anchor, (None, 0))
        self.size += size
        if not size:
            raise _problem(event, "aliases must follow their anchors. Put quotes around a *")
        if self.size > MOST_SIZE or depth + _depth_of(value) > MOST_DEPTH:
            raise _problem(event, "its aliases stand for too many values or characters")
        return value

    def _starts(self) -> Iterator[Any]:
        """Yield the first event of each item or key, until the open list or map ends."""
        return takewhile(lambda event: not isinstance(event, yaml.CollectionEndEvent), self.events)

    def _map(self, depth: int) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for start in self._starts():
            if not isinstance(key := self._value(start, "", depth), str):
                raise _problem(start, "a key must be a word or a number")
            value = self._value(next(self.events), key, depth)
            if value is None and own and re.fullmatch(r"\d{3}", key):
                raise _problem(start, f"{list(own)[-1]}: {SPLIT_NUMBER}")
            if value is None and ":" in key:  # {1:3}, without the space that YAML wants
                key, value = key.split(":", 1)
            if key in own:
                raise _problem(start, f"`{as_typed(key)}` is given twice. Remove one")
            parts = value if isinstance(value, list) else [value]
            if key == "<<" and all(isinstance(part, dict) for part in parts):
                for part in parts:
                    merged = part | merged
            else:
                own[key] = value
        return merged | own


def _depth_of(value: Any) -> int:
    inside = value.values() if isinstance(value, dict) else value
    return 1 + max(map(_depth_of, inside), default=0) if isinstance(value, list | dict) else 0


def _refuse_split_numbers(items: list[Any], key: str) -> None:
    """Refuse [1,000] and [5, 1,500], which are slips. [98,99,100] is three numbers."""
    scalars: list[Any] = [item for item in items if isinstance(item, yaml.ScalarEvent)]
    tight = [(a, b) for a, b in pairwise(scalars) if b.start_mark.index == a.end_mark.index + 1]
    for a, b in tight:
        thousands = re.fullmatch(r"\d{1,3},\d{3}", f"{a.value[:4]},{b.value[:4]}")
        if thousands and (b.value.startswith("0") or len(tight) < len(items) - 1):
            raise _problem(a, f"{key and key + ': '}{a.value},{b.value}: {SPLIT_NUMBER}")


def _problem(place: Any, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=place.start_mark)
