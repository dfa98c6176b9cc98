"""The keys that say who is in the room, and where they sit."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainValidator as Parse

from riddlewalk.config.keys import ChanceKeys
from riddlewalk.config.origins import Origins
from riddlewalk.config.spreadsheets.files import File, remembered
from riddlewalk.config.values import optional, whole
from riddlewalk.errors import RiddlewalkError, note
from riddlewalk.games.hot_potato.class_files import parsers
from riddlewalk.games.hot_potato.class_files.links import MOST_STUDENTS, Network, read_links
from riddlewalk.games.hot_potato.class_files.roster import read_names
from riddlewalk.games.hot_potato.class_files.seating import Seating
from riddlewalk.games.hot_potato.class_files.seating_chart import read_chart
from riddlewalk.wording import as_typed, counted, listed

CLASS_KEYS = ("seating", "links", "students", "names", "sheet")
Read = dict[str, Any]  # by key: what its file held


class ClassKeys(ChanceKeys):
    students: Annotated[int, Parse(whole(1, MOST_STUDENTS))] = 30
    seating: Annotated[Any, Parse(parsers.seating)] = "circle"
    links: Annotated[Any, Parse(optional(parsers.links))] = None
    names: Annotated[Any, Parse(optional(parsers.names))] = None
    teacher: Annotated[str, Parse(parsers.name)] = "teacher"
    absent: Annotated[tuple[str, ...] | None, Parse(optional(parsers.absent))] = None
    sheet: Annotated[str | None, Parse(optional(parsers.name))] = None
    neighbours: Annotated[int, Parse(parsers.neighbours)] = 4
    reach: Annotated[int | None, Parse(optional(whole(1, 10**9, "a number of cells")))] = None

    def room_key(self, origins: Origins) -> str:
        if self.links is None:
            return "seating"
        problem = "links: gives a room, and so does `seating`. Remove one of them."
        return origins.later("links", "seating", problem)

    def seated(self, origins: Origins, read: Read) -> Seating:
        """Adds to `read` whatever it takes from a file."""
        key = self.room_key(origins)
        seating = self._named(self._room(key, origins, read), key, origins, read)
        if not seating.students:
            seating = seating._replace(students=self.students)
        had_links = bool(seating.chart and seating.links)
        seating = self._present(seating, origins).linked(self.reach, self.neighbours == 8)
        if had_links and (seating.absent or self.reach):
            note(
                f"seating: its links were made again from its desks, with `reach`"
                f" {self.reach or 'none'} and `neighbours` {self.neighbours}."
            )
        self._note_idle_keys(seating, key, origins, read)
        if seating.names and (each := key if key in read else "names") in read:
            note(
                f"{getattr(self, each).name}: read the teacher and"
                f" {counted(seating.students, 'student')}: {listed(seating.names[1:], 6)}."
                + (f" Absent: {listed(seating.absent, 6)}." if seating.absent else ""),
                warning=False,
            )
        return seating

    def _file(self, key: str, origins: Origins, read: Read) -> File:
        """`sheet` is for the first workbook that is opened: the room's, or else the names'."""
        file = File.at(origins.find(key, getattr(self, key)))
        if self.sheet is None or "sheet" in read or not file.is_workbook:
            return file
        read["sheet"] = None
        return file._replace(sheet=self.sheet)

    def _room(self, key: str, origins: Origins, read: Read) -> Seating:
        given = getattr(self, key)
        source = f"{key}: {as_typed(parsers.shown(given))}"
        if isinstance(given, Path):
            file = self._file(key, origins, read)
            reader: Any = read_links if key == "links" else read_chart
            source, given = str(file.path), remembered(reader, file, self.teacher)
            read[key] = given
        elif (
            type(given) is tuple
            and origins["teacher"].is_scenario >= origins[key].is_scenario
            and self.teacher.isdecimal()
            and self.names is None
        ):  # with `teacher: 1`, the numbers in the pairs are names
            given = Network.of_names([list(map(str, pair)) for pair in given])
        seating = Seating.of(given, self.teacher, source)
        if seating.students not in (0, self.students):
            problem = _contradiction(self.students, source, seating.students)
            origins.give_way("students", key, problem)
        return seating

    def _named(self, seating: Seating, key: str, origins: Origins, read: Read) -> Seating:
        """With the names of the `names` key, unless a later room or class size overrules them."""
        names, source, size = self.names, seating.source, seating.students
        if names is None:
            return seating
        if seating.names:
            problem = f"names: contradicts {source}, which has names of its own. Remove `names`."
            origins.give_way("names", key, problem)
            return seating
        if isinstance(names, Path):
            read["names"] = names = remembered(read_names, self._file("names", origins, read))
        if any(name.casefold() == self.teacher.casefold() for name in names):
            note(f"names: left out `{self.teacher}`, who has seat 0 and is not a student.")
            names = [name for name in names if name.casefold() != self.teacher.casefold()]
        given = f"names: has {counted(len(names), 'name')}"
        if size and size != len(names):
            problem = f"{given}, and {source} seats {counted(size, 'student')}. Give one for each."
            origins.give_way("names", key, problem)
            return seating
        if not 1 <= len(names) <= MOST_STUDENTS:
            raise RiddlewalkError(f"{given}, and a class has 1 to {MOST_STUDENTS:,}.")
        if not size and len(names) != self.students:
            problem = _contradiction(self.students, "`names`", len(names))
            if origins.later("students", "names", problem) == "students":
                return seating
        return seating._replace(students=len(names), names=(self.teacher, *names))

    def _present(self, seating: Seating, origins: Origins) -> Seating:
        """Absentees named at the top level are away from whichever scenario's class has them."""
        if not self.absent:
            return seating
        may_be_strangers = is_for_another_class("absent", origins)
        if seating.names:
            return seating.without(self.absent, may_be_strangers)
        if not may_be_strangers:
            raise RiddlewalkError(
                f"absent: these seats have no names, so nobody is called `{self.absent[0]}`. Give"
                " `names` or a plan, or lower `students`."
            )
        origins.overruled.add("absent")
        return seating

    def _note_idle_keys(self, seating: Seating, key: str, origins: Origins, read: Read) -> None:
        """A key that was given before the room may have been meant for another room."""
        idle = {
            "neighbours": self.neighbours == 8 and not (seating.is_grid or seating.chart),
            "reach": self.reach is not None and not seating.chart,
            "sheet": self.sheet is not None and "sheet" not in read,
        }
        uses = {"neighbours": "a plan or a grid", "reach": "a plan", "sheet": "an .xlsx workbook"}
        room = getattr(self, key)
        room = room.name if isinstance(room, Path) else f"this `{key}`"
        for each in filter(idle.get, idle):
            if origins.is_before(each, key) or is_for_another_class(each, origins):
                origins.overruled.add(each)
            else:
                note(f"{each}: has no effect on {room}. It is for {uses[each]}.")
        if seating.names:
            return
        if origins.is_before("teacher", key):
            origins.overruled.add("teacher")
        else:
            note("teacher: has no effect, since the seats have no names. The teacher has seat 0.")


def is_for_another_class(key: str, origins: Origins) -> bool:
    """Whether it comes from the top level, to a scenario that has a class of its own."""
    return not origins[key].is_scenario and any(origins[own].is_scenario for own in CLASS_KEYS)


def _contradiction(students: int, rival: str, seated: int) -> str:
    return (
        f"students: {students} contradicts {rival}, which seats the teacher and {seated:,}"
        " students. Remove `students`."
    )
