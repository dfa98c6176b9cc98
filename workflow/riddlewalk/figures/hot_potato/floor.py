"""A room seen from above: where its desks go, and drawing them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.text import Text

from riddlewalk.figures import style
from riddlewalk.figures.lettering import fitted, width_of
from riddlewalk.figures.page import Flow
from riddlewalk.figures.parts import ink_on
from riddlewalk.games.hot_potato.game import HotPotato
from riddlewalk.games.hot_potato.rules.room import Room, grid_shape

AISLE = 0.45  # of the space for a desk
FILL = 0.86  # of that space
WIDEST, TALLEST = 1.15, 6.0  # inches, for a desk and for a room
SIZES = (8, 7, 6, 5)  # points
LINE = 1.2  # its height, in units of the size
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2


@dataclass(frozen=True)
class Floor:
    places: np.ndarray  # of each seat; any two are at least 1 apart, across or up
    links: np.ndarray
    is_lattice: bool  # so that its rows may be closer together than its columns

    @classmethod
    def of(cls, game: HotPotato) -> "Floor":
        room, seats = game.room, np.arange(game.room.seats)
        links, shape, is_lattice = list(room.links), grid_shape(room.seating), True
        if game.classroom.desks:
            rows, columns = map(_with_aisles, np.transpose(game.classroom.desks))
            places = np.c_[columns, -rows]
        elif shape and min(shape) > 1:
            places = np.c_[seats % shape[1], -(seats // shape[1])]
        elif shape or room.seating == "line":  # folded back and forth to fit
            across = max(6, int(np.sqrt(1.2 * room.seats)))
            row, column = np.divmod(seats, across)
            places = np.c_[np.where(row % 2, across - 1 - column, column), -row]
        else:
            places, is_lattice = _round(room.seats) if room.shared_moves else _spread(room), False
            if room.seating == "complete" and room.seats <= 40:
                links = list(combinations(range(room.seats), 2))
        return cls(places - places.min(axis=0), np.array(links, int).reshape(-1, 2), is_lattice)

    @property
    def outlines(self) -> np.ndarray:
        """The corners of each seat's desk."""
        return self.places[:, None] + CORNERS * FILL * [1, 0.92]

    def pitch(self, width: float, lines: int) -> np.ndarray:
        """Inches from desk to desk, across and up, with room for so many lines of text."""
        span = self.places.max(axis=0) + 1
        across = min(WIDEST, width / span[0])
        up = 0.12 + 0.14 * lines if self.is_lattice else 0.68 * across
        up = min(up, across * (1.25 if lines > 1 and across > 0.3 else 1), TALLEST / span[1])
        return np.array([min(across, 4 * up), up])

    def draw(
        self, flow: Flow, colours: Any, texts: Sequence[Sequence[str]], lines: int = 1
    ) -> tuple[Axes, PolyCollection, list[Text]]:
        """`texts` are each seat's name and any lines below it. As much is written as fits."""
        pitch = self.pitch(flow.width, max(lines, *map(len, texts)))
        width, height = (self.places.max(axis=0) + 1) * pitch
        axes, many = flow.canvas(width, height), max(len(self.places), len(self.links)) > style.MANY
        axes.set(xlim=(-0.5, width / pitch[0] - 0.5), ylim=(-0.5, height / pitch[1] - 0.5))
        axes.set_axis_off()
        links = LineCollection(
            list(self.places[self.links]),
            colors="#A8A8A8",
            lw=min(0.7, 4 * pitch[0]),
            zorder=0,
            rasterized=many,
        )
        axes.add_collection(links, autolim=False)
        desks = PolyCollection(
            list(self.outlines),
            facecolors=colours,
            edgecolors="#999999",
            lw=0 if pitch[0] < 0.08 else 0.4,
            zorder=2,
            rasterized=many,
            clip_on=False,
        )
        axes.add_collection(desks, autolim=False)
        size, labels = lettering(texts, *(pitch * FILL * [0.95, 0.92]))
        written = [
            axes.text(
                *place,
                label,
                ha="center",
                va="center",
                size=size,
                color=ink_on(colour),
                linespacing=1.15,
            )
            for place, label, colour in zip(self.places, labels, colours, strict=False)
        ]
        if not written:
            axes.plot(
                *self.places[0],
                "s",
                color=style.INK,
                ms=4,
                zorder=3,
                clip_on=False,
                label="teacher",
            )
        return axes, desks, written


def lettering(
    texts: Sequence[Sequence[str]], width: float, height: float
) -> tuple[float, list[str]]:
    """A size of type for desks of that size, and each one's label, if any fit."""
    (teacher,), *students = texts
    lines = max(map(len, texts))
    sizes = [size for size in SIZES if height * 72 >= lines * size * LINE]
    notes = {note for text in students for note in text[1:]}
    sizes = [size for size in sizes if all(width_of(note, size) <= width for note in notes)]
    if not sizes or width < width_of("100", SIZES[-1]):
        return (
            lettering([text[: lines - 1] for text in texts], width, height)
            if lines > 1
            else (0, [])
        )

    def names(size: float) -> list[str]:
        room = int(height * 72 / (size * LINE)) - lines + 1
        return [_cut(text[0], width, size, room) for text in students]

    def share_whole(size: float) -> float:
        pairs = zip(names(size), students, strict=True)
        return sum(name.replace("\n", " ") == text[0] for name, text in pairs) / len(students)

    # One very long name is cut short, rather than making all the others tiny.
    shares = {size: share_whole(size) for size in sizes}
    enough = 1 if max(shares.values()) == 1 else 0.9
    size = next((size for size in sizes if shares[size] >= enough), sizes[-1])
    if shares[size] < 1 and students[-1][0].isdecimal() and width_of(students[-1][0], size) > width:
        return 0, []
    first = teacher if width > 0.4 or width_of(teacher, size) <= width else teacher[0].upper()
    labels = [
        "\n".join([name, *text[1:]]) for name, text in zip(names(size), students, strict=True)
    ]
    return size, [fitted(first, width, size), *labels]


def _cut(name: str, width: float, size: float, room: int) -> str:
    """On up to `room` lines, broken only between words."""
    words = name.split(" ")
    lines: list[str] = []
    while words[1:] and len(lines) < room - 1 and width_of(" ".join(words), size) > width:
        count = max(
            1, sum(width_of(" ".join(words[:n]), size) <= width for n in range(1, len(words)))
        )
        lines.append(" ".join(words[:count]))
        words = words[count:]
    return "\n".join(fitted(line, width, size) for line in [*lines, " ".join(words)])


def _with_aisles(cells: np.ndarray) -> np.ndarray:
    """An empty row or column is narrower than a desk. More than three together count as three."""
    filled, index = np.unique(cells, return_inverse=True)
    return np.cumsum([0, *(1 + AISLE * np.minimum(np.diff(filled) - 1, 3))])[index]


def _round(seats: int) -> np.ndarray:
    """The teacher is at the bottom, with seat 1 to the right, as in the polar panels."""
    angles = 2 * np.pi * np.arange(seats) / seats
    places = np.c_[np.sin(angles), -np.cos(angles)]
    return places / np.abs(places - np.roll(places, 1, axis=0)).max(axis=1).min()


def _spread(room: Room) -> np.ndarray:
    """Linked seats near each other; in a large room, in rows by distance from the teacher."""
    if room.seats > 300:
        across = int(np.sqrt(room.seats))
        row, column = np.divmod(np.argsort(list(room.distances)), across)
        return np.c_[column, -row].astype(float)
    import networkx as nx  # slow to import, and seldom needed

    found = nx.kamada_kawai_layout(nx.Graph(room.links))
    places = np.array([found[seat] for seat in range(room.seats)]) * 0.75 * np.sqrt(room.seats)
    # So that no two are in one place.
    places += 1e-3 * np.c_[np.cos(range(room.seats)), np.sin(range(room.seats))]
    for _ in range(200):  # push apart the desks that overlap
        offsets = places[:, None] - places
        apart = np.abs(offsets).max(axis=2) + 9 * np.eye(room.seats)
        places += 0.2 * (offsets * (np.maximum(0, 1.25 - apart) / apart)[..., None]).sum(axis=1)
    return places / apart.min() * 1.3
