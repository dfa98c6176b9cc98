"""Who sits where, on its way from what was given to a Room and a Classroom."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Self

from riddlewalk.config.spreadsheets.cells import LONGEST_NAME, Cell
from riddlewalk.config.spreadsheets.files import remembered
from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.hot_potato.class_files import roles
from riddlewalk.games.hot_potato.class_files.links import Network, renumbered
from riddlewalk.games.hot_potato.class_files.seating_chart import Chart
from riddlewalk.games.hot_potato.classroom import Classroom, Label, told_apart
from riddlewalk.games.hot_potato.rules import Pairs, grid_shape
from riddlewalk.wording import listed, shortened


@dataclass(frozen=True)
class Seating:
    """A class in its room. Names and desks are in the order of the seats, from the teacher's."""

    source: str  # for messages: the file, or the key and its value
    links: str | Pairs  # as a Room takes them. Empty for a plan that is not linked yet
    students: int = 0  # 0 while nothing has fixed the size of the class
    names: tuple[str, ...] = ()
    chart: Chart | None = None
    absent: tuple[str, ...] = ()

    @classmethod
    def of(cls, given: str | Pairs | Network | Chart, teacher: str, source: str) -> Self:
        if isinstance(given, Network):
            order, names = roles.in_seat_order(given.names, teacher, source)
            if loops := [given.names[a] for a, b in given.links if a == b]:
                raise RiddlewalkError(f"{source}: links `{loops[0]}` to itself. Remove that link.")
            return cls(source, renumbered(given.links, order), len(names) - 1, names)
        if isinstance(given, Chart) and not given.links:
            desks = given.desks
            order, names = roles.in_seat_order([desk.text for desk in desks], teacher, source)
            chart = Chart((*(desks[index] for index in order), *given.labels))
            return cls(source, (), len(names) - 1, names, chart)
        if isinstance(given, Chart):
            return cls(source, given.links, len(given.desks) - 1, (), given)
        if isinstance(given, str):
            rows, columns = grid_shape(given) or (1, 1)
            return cls(source, given, rows * columns - 1)
        if given[0][0] > 0:
            raise RiddlewalkError(
                f"{source} leaves out the teacher, who has seat 0. Number the seats from 0, or"
                " set `teacher` to the teacher's number."
            )
        return cls(source, given, max(map(max, given)))

    @property
    def is_grid(self) -> bool:
        """Whether it is a grid of at least two rows and two columns, and so has diagonals."""
        return min(grid_shape(self.links) or [1]) > 1

    @cached_property
    def seats_by_name(self) -> dict[str, list[int]]:
        """Map each case-folded name and printed name to its seats. Namesakes share a name."""
        seats: dict[str, list[int]] = {}
        for seat, names in enumerate(zip(self.names, told_apart(self.names), strict=True)):
            for name in dict.fromkeys(names):
                seats.setdefault(name.casefold(), []).append(seat)
        return seats

    def seat_of(self, name: str) -> int:
        """Return the seat of a name. A ValueError offers the names that may have been meant."""
        if len(seats := self.seats_by_name.get(name.casefold(), [])) == 1:
            return seats[0]
        printed = told_apart(self.names)
        if seats:
            choices = listed([f"`{printed[seat]}`" for seat in seats], 6, "or")
            raise ValueError(f"{len(seats):,} students are called `{name}`. Write {choices}")
        known = {each.casefold(): each for each in printed[1:]}
        # A part of a name is nearer than any misspelling.
        near = [each for each in known if name.casefold() in each.replace(",", " ").split()]
        near = near or get_close_matches(name.casefold(), known, n=3, cutoff=0)
        nearest = "The nearest name is" if len(near) == 1 else "The nearest names are"
        choices = listed([f"`{known[each]}`" for each in near], 5)
        raise ValueError(f"Nobody in this class is called `{name}`. {nearest} {choices}")

    def without(self, absent: Sequence[str]) -> Self:
        """Leave out students. A plan or a grid keeps their desks, and any other room closes up."""
        try:
            gone = set(map(self.seat_of, absent))
        except ValueError as problem:
            raise RiddlewalkError(f"absent: {problem}.") from None
        if 0 in gone:
            raise RiddlewalkError(
                f"absent: `{self.names[0]}` starts with the potato, and cannot be left out. To have"
                " someone else start, set `teacher`."
            )
        kept = [seat for seat in range(self.students + 1) if seat not in gone]
        if len(kept) == 1:
            raise RiddlewalkError("absent: leaves no student to play. Remove a name from it.")
        links, chart, names = self.links, self.chart, roles.keeping_letters(self.names, gone)
        if shape := grid_shape(links):
            chart = Chart(tuple(Cell(*divmod(n, shape[1]), "") for n in range(len(self.names))))
        if chart:
            named = [d._replace(text=name) for d, name in zip(chart.desks, names, strict=True)]
            links, chart = (), Chart((*(named[seat] for seat in kept), *chart.labels))
        elif not isinstance(links, str):
            links = renumbered(links, kept)
        here, away = tuple(names[s] for s in kept), tuple(names[s] for s in sorted(gone))
        return type(self)(self.source, links, len(kept) - 1, here, chart, away)

    def linked(self, reach: int | None, diagonals: bool) -> Self:
        """Give a plan its links. One that came with links keeps them, unless `reach` is set."""
        if not self.chart or (self.links and reach is None):
            return self
        from riddlewalk.games.hot_potato.class_files.desk_neighbours import link  # needs numpy

        chart = self.chart.in_corner()
        return replace(self, links=remembered(link, chart.desks, reach, diagonals), chart=chart)

    def classroom(self, tallies: tuple[int, ...]) -> Classroom:
        chart = self.chart or Chart(())
        places = tuple((desk.row, desk.column) for desk in chart.desks)
        merged = [
            (n, d.height, d.width) for n, d in enumerate(chart.desks) if d.height * d.width > 1
        ]
        labels = [
            Label(shortened(c.text[1:-1].strip(), LONGEST_NAME), c.row, c.column, c.height, c.width)
            for c in chart.labels
        ]
        return Classroom(self.names, places, tallies, tuple(merged), tuple(labels))
