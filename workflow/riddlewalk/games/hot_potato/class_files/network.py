"""People and the links between them: from a file of links, pairs of names or a graph."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from riddlewalk.games.hot_potato.rules import Pairs

MOST_STUDENTS = 10_000
MOST_LINKS = 100_000  # each of which may be given both ways


class Network(NamedTuple):
    """People in order of first appearance, and links between their places in that order."""

    names: tuple[str, ...]
    links: Pairs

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

    @property
    def named_pairs(self) -> list[list[str]]:
        return [[self.names[a], self.names[b]] for a, b in self.links]


def renumbered(links: Pairs, order: Sequence[int]) -> Pairs:
    """The links among those in `order`, by their places in it, and in the standard spelling."""
    seat = {index: number for number, index in enumerate(order)}
    kept = ((seat[a], seat[b]) for a, b in links if a in seat and b in seat)
    return tuple(sorted({(min(link), max(link)) for link in kept}))
