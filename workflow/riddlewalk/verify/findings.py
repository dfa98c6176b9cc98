"""The outcome of every check, and the lines and the exit status that `--verify` makes of them."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from riddlewalk.wording import as_typed, counted, listed

VERIFIED, NOT_VERIFIED, PARTLY_CHECKED = 0, 1, 3

ALIKE = "These agree with new ones, but name other versions of the libraries, or another system"


class Findings:
    """Collects what the checks find in the `files` under `path`, which is as the user typed it.

    A file that no check mentions is the user's own.
    """

    def __init__(self, path: Path, files: Sequence[Path] = ()) -> None:
        self.path, self.files = path, files
        self.problems: dict[Path, str] = {}
        self.unchecked: dict[Path, str] = {}  # the reason why each was not compared in full
        self.compared: set[Path] = set()
        self.agreeing: Counter[str] = Counter()
        self.taken_as_given: set[str] = set()

    def fail(self, file: Path, problem: object, excuse: str | None = None) -> None:
        """Record a file's first problem. With an excuse for it, the file is only unchecked."""
        if excuse:
            return self.leave_unchecked(excuse, file)
        text = " ".join(str(problem).removeprefix(str(file)).removeprefix(":").split())
        self.problems.setdefault(file, text.removesuffix(".") + ".")

    def leave_unchecked(self, reason: str, *files: Path) -> None:
        """Record that files could not be compared in full. The reason heads the list of them."""
        for file in files:
            self.unchecked.setdefault(file, reason)

    def agree(self, thing: str, *files: Path) -> None:
        """Count a thing for the last line, unless one of its files has a problem.

        A noun in square brackets gets its count there: "[table]" becomes "3 tables".
        """
        self.compared.update(files)
        if self.problems.keys().isdisjoint(files):
            self.agreeing[thing] += 1

    def blames(self, csv: Path) -> bool:
        """Return whether a CSV file or its parquet table will be named, as wrong or unchecked."""
        table = csv.parent / f"{csv.stem}.parquet"
        return csv in self.unchecked or csv in self.problems or table in self.problems

    def take_as_given(self, kind: str, *texts: str | None) -> None:
        """Record free text, such as a title, which no new run can confirm."""
        self.taken_as_given |= {f"{kind} “{as_typed(text, 500)}”" for text in texts if text}

    @property
    def status(self) -> int:
        return NOT_VERIFIED if self.problems else PARTLY_CHECKED if self.unchecked else VERIFIED

    def relative(self, file: Path) -> str:
        """Return a file's path, as absolute or as relative as the one that the user typed."""
        return str(file) if self.path.is_absolute() else os.path.relpath(file)

    def lines(self, commands: Sequence[str]) -> Iterator[str]:
        """Yield all that is printed. `commands` make the unchecked files again."""
        yield from _under("Taken as given", sorted(self.taken_as_given))
        own = {*self.files} - {*self.compared, *self.unchecked, *self.problems}
        yield from _under("Files of your own, which are not checked", self._names(own))
        for reason in dict.fromkeys(self.unchecked.values()):
            files = {file for file in self.unchecked if self.unchecked[file] == reason}
            yield from _under(reason, self._names(files - self.problems.keys()))
        if self.status == PARTLY_CHECKED:
            yield from _under("To make them again from their recipe", commands)
        for file, problem in sorted(self.problems.items()):
            yield f"{self.name(file)}: {problem}"
        yield self._last_line()

    def _last_line(self) -> str:
        things = [self._counted(t) for t in sorted(self.agreeing, key=lambda t: "[table]" not in t)]
        agreeing = listed(things) or "nothing"
        if self.problems:
            files = counted(len(self.problems), "file has", "files have")
            return f"NOT VERIFIED: {files} a problem. In agreement: {agreeing}."
        if names := self._names(self.unchecked):
            return (
                f"Partly checked: nothing differs, but {counted(len(names), 'file')} could not be"
                f" compared in full ({listed(names, 3)}). In agreement: {agreeing}."
            )
        return f"Verified: {agreeing}."

    def _counted(self, thing: str) -> str:
        return re.sub(r"\[(.+?)\]", lambda noun: counted(self.agreeing[thing], noun[1]), thing)

    def name(self, file: Path) -> str:
        """Return a path as one printable line, whatever characters its sender put in it."""
        return as_typed(self.relative(file), 1000)

    def _names(self, files: Iterable[Path]) -> list[str]:
        return [self.name(file) for file in sorted(files)]


def _under(heading: str, items: Sequence[str]) -> list[str]:
    return [f"{heading}:", *(f"  {item}" for item in items)] if items else []
