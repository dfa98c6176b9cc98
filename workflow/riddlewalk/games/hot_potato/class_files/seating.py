"""Who sits where, on its way from what was given to a Room and a Classroom."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple, Self

from riddlewalk.config.spreadsheets.cells import Cell
from riddlewalk.config.spreadsheets.files import remembered
from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.hot_potato.class_files.links import MOST_LINKS, Network, renumbered
from riddlewalk.games.hot_potato.class_files.roles import (
    keeping_letters,
    teacher_first,
    with_plain_teacher,
)
from riddlewalk.games.hot_potato.class_files.seating_chart import Chart
from riddlewalk.games.hot_potato.classroom import Classroom, Label, told_apart
from riddlewalk.games.hot_potato.rules import Pairs, grid_shape
from riddlewalk.wording import listed


class Seating(NamedTuple):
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
            if len(given.links) > 2 * MOST_LINKS:
                raise RiddlewalkError(
                    f"{source}: has {len(given.links):,} links. Use up to {MOST_LINKS:,}."
                )
            people = with_plain_teacher(given.names, teacher)
            order = teacher_first(people, teacher, source)
            names = tuple(people[index] for index in order)
            return cls(source, renumbered(given.links, order), len(names) - 1, names)
        if isinstance(given, Chart) and not given.links:
            people = with_plain_teacher([desk.text for desk in given.desks], teacher)
            order = teacher_first(people, teacher, source)
            chart = given._replace(desks=tuple(given.desks[index] for index in order))
            return cls(source, (), len(order) - 1, tuple(people[index] for index in order), chart)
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

    def seats_by_name(self) -> dict[str, list[int]]:
        """Map each case-folded name and printed name to its seats. Namesakes share a name."""
        seats: dict[str, list[int]] = {}
        for seat, names in enumerate(zip(self.names, told_apart(self.names), strict=True)):
            for name in dict.fromkeys(names):
                seats.setdefault(name.casefold(), []).append(seat)
        return seats

    def which_of(self, namesakes: list[int]) -> str:
        """Return the message that asks which of several namesakes is meant."""
        printed = told_apart(self.names)
        choices = listed([f"`{printed[seat]}`" for seat in namesakes], 6, "or")
        return (
            f"{len(namesakes):,} students are called `{self.names[namesakes[0]]}`. Write {choices},"
            " as the map and the worksheet do"
        )

    def without(self, absent: Sequence[str]) -> Self:
        """Leave out students. A plan or a grid keeps their desks, and any other room closes up."""
        gone = self._seats_of(absent)
        if not gone:
            return self
        kept = [seat for seat in range(self.students + 1) if seat not in gone]
        if len(kept) == 1:
            raise RiddlewalkError("absent: leaves no student to play. Remove a name from it.")
        links, chart, names = self.links, self.chart, keeping_letters(self.names, gone)
        if shape := grid_shape(links):
            chart = Chart(tuple(Cell(*divmod(n, shape[1]), "") for n in range(len(self.names))))
        if chart:
            desks = tuple(chart.desks[seat]._replace(text=names[seat]) for seat in kept)
            links, chart = (), Chart(desks, chart.labels)
        elif not isinstance(links, str):
            links = renumbered(links, kept)
        return self._replace(
            links=links,
            students=len(kept) - 1,
            names=tuple(names[seat] for seat in kept),
            chart=chart,
            absent=tuple(names[seat] for seat in sorted(gone)),
        )

    def linked(self, reach: int | None, diagonals: bool) -> Self:
        """Give a plan its links. One that came with links keeps them, unless `reach` is set."""
        if not self.chart or (self.links and reach is None):
            return self
        from riddlewalk.games.hot_potato.class_files.desk_neighbours import link  # needs numpy

        chart = self.chart.in_corner()
        return self._replace(links=remembered(link, chart.desks, reach, diagonals), chart=chart)

    def classroom(self, tallies: tuple[int, ...]) -> Classroom:
        desks, labels, _ = self.chart or Chart(())
        return Classroom(
            self.names,
            tuple((desk.row, desk.column) for desk in desks),
            tallies,
            tuple(
                (seat, desk.height, desk.width)
                for seat, desk in enumerate(desks)
                if desk.height * desk.width > 1
            ),
            tuple(Label(c.text, c.row, c.column, c.height, c.width) for c in labels),
        )

    def _seats_of(self, absent: Sequence[str]) -> set[int]:
        seats = self.seats_by_name()
        gone = set()
        for name in absent:
            found = seats.get(name.casefold(), [])
            if 0 in found:
                raise RiddlewalkError(
                    f"absent: `{name}` starts with the potato, and cannot be left out. To have"
                    " someone else start, set `teacher`."
                )
            if len(found) > 1:
                raise RiddlewalkError(f"absent: {self.which_of(found)}.")
            if not found:
                raise RiddlewalkError(
                    f"absent: nobody in this class is called `{name}`. {self.nearest(name)}"
                )
            gone.update(found)
        return gone

    def nearest(self, name: str) -> str:
        """Say which names are nearest. A part of a name is nearer than any misspelling."""
        known = {each.casefold(): each for each in told_apart(self.names)[1:]}
        near = [each for each in known if name.casefold() in each.replace(",", " ").split()]
        near = near or get_close_matches(name.casefold(), known, n=3, cutoff=0)
        names = listed([f"`{known[each]}`" for each in near], 5)
        return f"The nearest {'name is' if len(near) == 1 else 'names are'} {names}."
