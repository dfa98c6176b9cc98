"""Read YAML with every scalar left as text, so that `010`, `no` and `0.1` mean what they say."""

import codecs
import re
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from riddlewalk.errors import RiddlewalkError

MOST_VALUES = 1_000_000  # aliases can make a short file stand for a huge one
SPLIT_NUMBER = "inside [ ] or { } a comma ends the number. Write thousands as 1000 or 1_000"


def read_file(path: Path) -> dict[str, Any]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise RiddlewalkError(f"{path}: cannot be read ({error.strerror}).") from None
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    settings = read_text(text, str(path))
    if not isinstance(settings, dict | None):
        raise RiddlewalkError(f"{path}: expected lines such as `students: 30`.")
    return settings or {}


def read_arguments(arguments: list[str]) -> dict[str, Any]:
    """The `key=value` words that follow `--config`. As there, the last of a key wins."""
    pairs = (argument.partition("=") for argument in arguments)
    return {key: read_text(value, f"--config {key}") for key, _, value in pairs}


def read_text(text: str, source: str) -> Any:
    try:
        node = yaml.compose(text.replace("\N{NO-BREAK SPACE}", " "), yaml.SafeLoader)
        return None if node is None else _Reader().value(node, "")
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        where = f", line {mark.line + 1}" if mark and "\n" in text else ""
        problem = str(error.problem)
        if "'\\t'" in problem:
            problem = "found a tab. Use spaces"
        raise RiddlewalkError(f"{source}{where}: {problem}.") from None
    except (yaml.YAMLError, RecursionError) as error:
        raise RiddlewalkError(f"{source}: not YAML text ({str(error).splitlines()[0]}).") from None


class _Reader:
    def __init__(self) -> None:
        self.values = 0

    def value(self, node: yaml.Node, key: str) -> Any:
        self.values += 1
        if self.values > MOST_VALUES:
            raise _problem(node, f"more than {MOST_VALUES:,} values")
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node)
        if isinstance(node, yaml.SequenceNode):
            _refuse_split_numbers(node.value, key)
            return [self.value(item, key) for item in node.value]
        return None if node.tag.endswith(":null") else node.value

    def _mapping(self, node: yaml.MappingNode) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key_node, value_node in node.value:
            key = self.value(key_node, "")
            if not isinstance(key, str):
                raise _problem(key_node, "a key must be a word or a number")
            value = self.value(value_node, key)
            if value is None and own and re.fullmatch(r"\d{3}", key):
                raise _problem(key_node, f"{list(own)[-1]}: {SPLIT_NUMBER}")
            if value is None and ":" in key:  # {1:3}, without the space that YAML wants
                key, value = key.split(":", 1)
            if key in own:
                raise _problem(key_node, f"`{key}` is given twice. Remove one")
            parts = value if isinstance(value, list) else [value]
            if key == "<<" and all(isinstance(part, dict) for part in parts):
                for part in parts:
                    merged = part | merged
            else:
                own[key] = value
        return merged | own


def _refuse_split_numbers(items: list[yaml.Node], key: str) -> None:
    """[1,000] and [5, 1,500] are slips; [98,99,100] is three numbers."""
    pairs = list(pairwise(items))
    tight = [(a, b) for a, b in pairs if b.start_mark.index == a.end_mark.index + 1]
    for a, b in tight:
        thousands = re.fullmatch(r"\d{1,3},\d{3}", f"{a.value},{b.value}")
        if thousands and (b.value.startswith("0") or len(tight) < len(pairs)):
            raise _problem(a, f"{key and key + ': '}{a.value},{b.value}: {SPLIT_NUMBER}")


def _problem(node: yaml.Node, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)
