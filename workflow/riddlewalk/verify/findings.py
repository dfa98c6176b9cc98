"""What agrees, what does not, and what was passed over."""

import os
import re
from collections import Counter
from pathlib import Path

from riddlewalk.wording import counted, listed


class Findings:
    """A thing is named as the last line will name it. A [noun] in brackets gets its count there."""

    def __init__(self) -> None:
        self.problems: dict[Path, str] = {}
        self.agreeing: Counter[str] = Counter()
        self.passed_over: dict[str, Counter[str]] = {}  # by reason

    def fail(self, file: Path, problem: object) -> None:
        """A file's first problem is the one that is told."""
        text = " ".join(str(problem).removeprefix(str(file)).removeprefix(":").split())
        self.problems.setdefault(file, text.removesuffix(".") + ".")

    def agree(self, thing: str, *files: Path) -> None:
        """Unless one of its files has a problem."""
        if self.problems.keys().isdisjoint(files):
            self.agreeing[thing] += 1

    def pass_over(self, thing: str, reason: str) -> None:
        self.passed_over.setdefault(reason, Counter())[thing] += 1

    @staticmethod
    def named(file: Path, given: Path) -> str:
        """As the path was given."""
        return str(file) if given.is_absolute() else os.path.relpath(file)

    def lines(self, given: Path) -> list[str]:
        lines = [
            f"{self.named(file, given)}: {text}" for file, text in sorted(self.problems.items())
        ]
        agreeing = _things(self.agreeing) or "nothing"
        last = f"Verified: {agreeing}."
        if self.problems:
            files = counted(len(self.problems), "file has", "files have")
            last = f"NOT VERIFIED: {files} a problem. In agreement: {agreeing}."
        if reasons := [f"{_things(things)}, {why}" for why, things in self.passed_over.items()]:
            last += f" Not checked: {'; '.join(reasons)}."
        return [*lines, last]


def _things(counts: Counter[str]) -> str:
    def worded(thing: str) -> str:
        return re.sub(r"\[(.+?)\]", lambda noun: counted(counts[thing], noun[1]), thing)

    return listed([worded(each) for each in sorted(counts, key=lambda t: "[table]" not in t)])
