"""The keys that say who is in the room, and where they sit."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import PlainValidator as Parse

from riddlewalk.config.keys import ChanceKeys
from riddlewalk.config.origins import Origins
from riddlewalk.config.spreadsheets.cells import parse_ranges
from riddlewalk.config.spreadsheets.files import File, remembered
from riddlewalk.config.values import optional, whole
from riddlewalk.errors import RiddlewalkError, collected_notes, note, refused_in
from riddlewalk.games.hot_potato.class_files import doubts, parsers
from riddlewalk.games.hot_potato.class_files.links import read_links
from riddlewalk.games.hot_potato.class_files.plan import read_plan
from riddlewalk.games.hot_potato.class_files.roles import MOST_STUDENTS, seat_order
from riddlewalk.games.hot_potato.class_files.roster import read_names
from riddlewalk.games.hot_potato.class_files.seating import Seating
from riddlewalk.wording import as_typed, counted, listed

CLASS_KEYS = ("seating", "links", "students", "names", "sheet")
NAMING_KEYS = ("seating", "links", "names", "teacher", "absent", "tallies")


class ClassKeys(ChanceKeys):
    students: Annotated[int, Parse(whole(1, MOST_STUDENTS))] = 30
    seating: Annotated[Any, Parse(parsers.seating)] = "circle"
    links: Annotated[Any, Parse(optional(parsers.links))] = None
    names: Annotated[Any, Parse(optional(parsers.names))] = None
    teacher: Annotated[str, Parse(parsers.name)] = "teacher"
    absent: Annotated[tuple[str, ...] | None, Parse(optional(parsers.absent))] = None
    sheet: Annotated[str | None, Parse(optional(parsers.name))] = None
    ignore: Annotated[tuple[str, ...] | None, Parse(optional(parse_ranges))] = None
    neighbours: Annotated[int, Parse(parsers.neighbours)] = 4
    reach: Annotated[int | None, Parse(optional(whole(1, 10**9, "a number of cells")))] = None

    @classmethod
    def check_together(cls, points: Sequence[tuple[Self, Origins]]) -> None:
        """Refuse a name in `absent` unless just one of the classes that it reaches has it."""
        classes: dict[tuple[int, str], set[frozenset[str]]] = defaultdict(set)
        for typed, origins in points:
            if typed.absent and not origins["absent"].is_recipe:
                # The points of one scenario share the very tuple that its `absent` was parsed to.
                line = id(typed.absent) if origins["absent"].is_scenario else 0
                keys = typed.without_brackets(origins)
                with collected_notes():
                    names = frozenset(keys._whole_class(origins).seats_by_name)
                for name in keys._absentees(names):
                    classes[line, name] |= {names} if name.casefold() in names else set()
        for (_, name), having in classes.items():
            if len(having) != 1:
                raise RiddlewalkError(
                    f"absent: {len(having) or 'none'} of the classes have a student `{name}`. Check"
                    " the name, and give `absent` in the scenario of that student's class."
                )

    def without_brackets(self, origins: Origins) -> Self:
        """Return the keys without private text. A recipe's stay, since it holds a class as read."""
        changed = {
            key: parsers.without_private_text(key, getattr(self, key), self.teacher)
            for key in NAMING_KEYS
            if not origins[key].is_recipe
        }
        return self.model_copy(update=changed)

    def room_key(self, origins: Origins) -> str:
        """Return the key that gives the room: `seating` or `links`."""
        if self.links is None:
            return "seating"
        problem = "links: gives a room, and so does `seating`. Remove one of them."
        return origins.later("links", "seating", problem)

    def seated(self, origins: Origins) -> Seating:
        """Return the class as it plays."""
        diagonals = self.neighbours == 8
        everyone = self._whole_class(origins)
        seating = self._present(everyone, origins).linked(self.reach, diagonals)
        # A table's recipe holds a plan's links, but not the keys that made them.
        is_relinked = everyone.cells and everyone.links and seating.absent and not self.reach
        is_new = is_relinked and not origins["absent"].is_recipe
        if is_new and replace(everyone, links=()).linked(None, diagonals).links != everyone.links:
            raise RiddlewalkError(
                "absent: this plan's links must be made again. Add the `reach` and `neighbours`"
                " with which they were made."
            )
        self._note_idle_keys(seating, self.room_key(origins), origins)
        if seating.names and (files := origins.read.keys() & {"seating", "links", "names"}):
            note(
                f"{getattr(self, files.pop()).name}: read the teacher and"
                f" {counted(seating.students, 'student')}: {listed(seating.names[1:], 6)}."
                + (f" Absent: {listed(seating.absent, 6)}." if seating.absent else ""),
                warning=False,
            )
        return seating

    def _whole_class(self, origins: Origins) -> Seating:
        key = self.room_key(origins)
        typed, given = getattr(self, key), self._contents(key, origins)
        typed = typed.as_typed() if isinstance(typed, Seating) else typed
        source = str(typed) if isinstance(typed, Path) else f"{key}: {as_typed(typed)}"
        is_renumbered = self.teacher.isdecimal() and self.names is None and type(given) is tuple
        if is_renumbered and origins["teacher"].is_scenario >= origins[key].is_scenario:
            # With `teacher: 1`, the numbers in the pairs are names.
            given = Seating.network([list(map(str, pair)) for pair in given])
        with refused_in(source):
            seating = Seating.of(given, self.teacher, source)
        if seating.students not in (0, self.students):
            problem = _contradiction(self.students, source, seating.students)
            origins.give_way("students", key, problem)
        seating = self._named(seating, key, origins)
        return replace(seating, students=seating.students or self.students)

    def _contents(self, key: str, origins: Origins) -> Any:
        """Return the value of `seating`, `links` or `names`, or what the file that it names holds.

        A room from a file has names of its own, so no class is read from two files.
        """
        if not isinstance(given := getattr(self, key), Path):
            return given
        file = File.at(origins.find(key, given))
        if self.sheet and file.is_workbook:
            file, origins.read["sheet"] = file._replace(sheet=self.sheet), None
        if key == "links":
            origins.read[key] = remembered(read_links, file, self.teacher)
            return origins.read[key]
        reader = read_plan if key == "seating" else read_names
        if self.ignore:
            file, origins.read["ignore"] = file._replace(ignore=self.ignore), None
            if any(origins.is_before("ignore", k) or origins[k].is_swept for k in (key, "sheet")):
                doubts.check_no_student_is_ignored(reader, file, self.teacher)
        is_meant = origins["students"].is_chosen and not origins["students"].is_recipe
        cells = doubts.settled(reader, file, self.teacher, self.students if is_meant else None)
        names = tuple(cell.text for cell in cells)
        origins.read[key] = Seating(cells=tuple(cells)) if key == "seating" else names
        return origins.read[key]

    def _named(self, seating: Seating, key: str, origins: Origins) -> Seating:
        """Add the names of the key `names`, unless a later room or class size overrules them."""
        source, size = seating.source, seating.students
        if self.names is None:
            return seating
        if seating.names:
            problem = f"names: contradicts {source}, which has names of its own. Remove `names`."
            origins.give_way("names", key, problem)
            return seating
        everyone = self._contents("names", origins)
        if self.teacher.casefold() not in map(str.casefold, everyone):
            everyone = (self.teacher, *everyone)
        with refused_in("names"):
            names = [everyone[index] for index in seat_order(everyone, self.teacher)[1:]]
        if size and size != len(names):
            problem = f"names: has {counted(len(names), 'name')}, and {source} seats"
            origins.give_way("names", key, f"{problem} {counted(size, 'student')}. Name each.")
            return seating
        if not size and len(names) != self.students:
            problem = _contradiction(self.students, "`names`", len(names))
            if origins.later("students", "names", problem) == "students":
                return seating
        return replace(seating, students=len(names), names=(self.teacher, *names))

    def _absentees(self, names: Collection[str]) -> Sequence[str]:
        """Return the names in `absent`. `Oak, Red` was split at its comma, and may be one name."""
        joined = ", ".join(absent := self.absent or ())
        return [joined] if joined.casefold() in names else absent

    def _present(self, seating: Seating, origins: Origins) -> Seating:
        """Leave out the absent. Those named at the top level may belong to another class."""
        if not self.absent:
            return seating
        absent = self._absentees(seats := seating.seats_by_name)
        if self.is_for_another_class("absent", origins):
            absent = [name for name in absent if name.casefold() in seats]
        with refused_in("absent"):
            return seating.without(absent) if absent else seating

    def _note_idle_keys(self, seating: Seating, key: str, origins: Origins) -> None:
        """Say which keys this room has no use for, unless they may be meant for another room."""
        # Each key that is idle maps to the kind of room that it is for.
        has_diagonals = seating.is_grid or seating.cells
        idle = {
            "neighbours": self.neighbours == 8 and not has_diagonals and "a plan or a grid",
            "reach": self.reach and not seating.cells and "a plan",
            "sheet": self.sheet and "sheet" not in origins.read and "an .xlsx workbook",
            "ignore": self.ignore and "ignore" not in origins.read and "a plan's or a list's file",
            "teacher": not seating.names and "seats with names",
        }
        is_numbered = self.teacher.isdecimal() and int(self.teacher) > 0
        for each in filter(idle.get, idle):
            if origins.is_before(each, key) or self.is_for_another_class(each, origins):
                origins.overruled.add(each)
            elif each == "teacher" and is_numbered and not origins[each].is_recipe:
                raise RiddlewalkError(f"teacher: is for {idle[each]}. Here seat 0 always starts.")
            else:
                note(f"{each}: has no effect on this room. It is for {idle[each]}.")

    @staticmethod
    def is_for_another_class(key: str, origins: Origins) -> bool:
        """Whether a key comes from the top level to a scenario that has a class of its own."""
        return not origins[key].is_scenario and any(origins[own].is_scenario for own in CLASS_KEYS)


def _contradiction(students: int, rival: str, seated: int) -> str:
    return (
        f"students: {students} contradicts {rival}, which seats the teacher and {seated:,}"
        " students. Remove `students`."
    )
