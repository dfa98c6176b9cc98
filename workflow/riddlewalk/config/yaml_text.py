"""Read YAML with every scalar left as text, so that `010`, `no` and `0.1` mean what they say."""

import re
from itertools import pairwise
from typing import Any

import yaml

from riddlewalk.errors import RiddlewalkError
from riddlewalk.wording import as_typed

MOST_VALUES = 1_000_000
MOST_CHARACTERS = 10_000_000  # that a text may stand for, once its aliases are expanded
MOST_DEPTH = 50
NULLS = ("", "~", "null", "Null", "NULL")
SPLIT_NUMBER = "inside [ ] or { } a comma ends the number. Write thousands as 1000 or 1_000"


def read_yaml(text: str, source: str) -> Any:
    """Return lists, dicts, text and None. `source` starts any message."""
    if sum(map(text.count, ",:\n")) > MOST_VALUES:
        raise RiddlewalkError(f"{source}: more than {MOST_VALUES:,} values or lines.")
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    try:
        _refuse_deep_nesting(text)
        return _Loader(text).get_single_data()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        where = f", line {mark.line + 1}" if mark and "\n" in text else ""
        is_tab = mark and text[mark.index : mark.index + 1] == "\t"
        problem = (
            "found a tab. Use spaces"
            if is_tab
            else " ".join(filter(None, [error.context, error.problem]))
        )
        raise RiddlewalkError(f"{source}{where}: {problem}.") from None
    except (yaml.YAMLError, ValueError) as error:
        raise RiddlewalkError(f"{source}: not YAML text ({str(error).splitlines()[0]}).") from None


def _refuse_deep_nesting(text: str) -> None:
    """Check the depth before the C library builds a tree, which could overflow its stack."""
    depth = 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MOST_DEPTH:
            raise _problem(event, f"lists and maps go more than {MOST_DEPTH} deep")


class _Loader(yaml.CBaseLoader):
    """A loader that refuses common slips. It expands each alias anew, and so can count its size."""

    values = characters = 0

    def construct_document(self, node: yaml.Node) -> Any:
        return self._value(node, "", 0)

    def _value(self, node: yaml.Node, key: str, depth: int) -> Any:
        self.values += 1
        self.characters += len(node.value)
        if self.values > MOST_VALUES or self.characters > MOST_CHARACTERS or depth > MOST_DEPTH:
            raise _problem(node, "its aliases stand for too many values or characters")
        if isinstance(node, yaml.ScalarNode):
            return None if node.value in NULLS and not node.style else node.value
        if isinstance(node, yaml.SequenceNode):
            _refuse_split_numbers(node.value, key)
            return [self._value(item, key, depth + 1) for item in node.value]
        return self._map(node, depth + 1)

    def _map(self, node: yaml.Node, depth: int) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key_node, value_node in node.value:
            if not isinstance(key := self._value(key_node, "", depth), str):
                raise _problem(key_node, "a key must be a word or a number")
            value = self._value(value_node, key, depth)
            if value is None and own and re.fullmatch(r"\d{3}", key):
                raise _problem(key_node, f"{list(own)[-1]}: {SPLIT_NUMBER}")
            if value is None and ":" in key:  # {1:3}, without the space that YAML wants
                key, value = key.split(":", 1)
            if key in own:
                raise _problem(key_node, f"`{as_typed(key)}` is given twice. Remove one")
            parts = value if isinstance(value, list) else [value]
            if key == "<<" and all(isinstance(part, dict) for part in parts):
                for part in parts:
                    merged = part | merged
            else:
                own[key] = value
        return merged | own


def _refuse_split_numbers(items: list[Any], key: str) -> None:
    """Refuse [1,000] and [5, 1,500], which are slips. [98,99,100] is three numbers."""
    scalars = [item for item in items if isinstance(item, yaml.ScalarNode)]
    tight = [(a, b) for a, b in pairwise(scalars) if b.start_mark.index == a.end_mark.index + 1]
    for a, b in tight:
        thousands = re.fullmatch(r"\d{1,3},\d{3}", f"{a.value[:4]},{b.value[:4]}")
        if thousands and (b.value.startswith("0") or len(tight) < len(items) - 1):
            raise _problem(a, f"{key and key + ': '}{a.value},{b.value}: {SPLIT_NUMBER}")


def _problem(place: Any, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=place.start_mark)
