"""A room whose seats have names: from a plan, a file of links, pairs of names or a graph."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from riddlewalk.config.values import suggestion
from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.hot_potato.rules.room import Pairs
from riddlewalk.wording import as_typed, listed

MOST_STUDENTS = 10_000
MOST_LINKS = 100_000


class Network(NamedTuple):
    """People in order of first appearance, and links between their places in that order."""

    names: tuple[str, ...]
    links: Pairs
    desks: Pairs = ()

    @classmethod
    def of(cls, pairs: Iterable[Sequence[Hashable]], names: Mapping[Any, str]) -> "Network":
        place = {person: index for index, person in enumerate(names)}
        return cls(tuple(names.values()), tuple((place[a], place[b]) for a, b in pairs))

    @classmethod
    def of_names(cls, pairs: Sequence[Sequence[str]]) -> "Network":
        """A name is the same person in any case, and keeps its first spelling."""
        names: dict[str, str] = {}
        for name in (name for pair in pairs for name in pair):
            names.setdefault(name.casefold(), name)
        return cls.of([[name.casefold() for name in pair] for pair in pairs], names)

    def led_by(self, teacher: str, source: str) -> "Network":
        """The same, with the teacher first and the links in their standard spelling."""
        found = [
            index for index, name in enumerate(self.names) if name.casefold() == teacher.casefold()
        ]
        if not found:
            close = suggestion(
                teacher, self.names[:1000] + tuple(map(str.lower, self.names[:1000]))
            )
            raise RiddlewalkError(
                f"{source}: nobody is called `{teacher}`, so nobody starts with the potato."
                f" {close}Add the teacher, or set `teacher` to one of"
                f" {listed([as_typed(n, 20) for n in self.names], 6)}."
            )
        if found[1:]:
            raise RiddlewalkError(f"{source}: `{teacher}` is there {len(found)} times. Keep one.")
        if not 1 <= len(self.names) - 1 <= MOST_STUDENTS or len(self.links) > 2 * MOST_LINKS:
            raise RiddlewalkError(
                f"{source}: has {len(self.names) - 1:,} students and {len(self.links):,} links. Use"
                f" 1 to {MOST_STUDENTS:,} students, and up to {MOST_LINKS:,} links."
            )
        order = [found[0], *(index for index in range(len(self.names)) if index != found[0])]
        seat = {index: number for number, index in enumerate(order)}
        return Network(
            tuple(self.names[index] for index in order),
            tuple(sorted({(min(seat[a], seat[b]), max(seat[a], seat[b])) for a, b in self.links})),
            tuple(self.desks[index] for index in order) if self.desks else (),
        )
