"""Lay out a room as seen from above, and draw its desks, links and signs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.text import Text

from riddlewalk.drawing import style
from riddlewalk.drawing.lettering import fitted, width_of
from riddlewalk.drawing.page import Flow
from riddlewalk.drawing.parts import CORNERS, ink_on
from riddlewalk.games.hot_potato.classroom import Classroom
from riddlewalk.games.hot_potato.figures.routes import route
from riddlewalk.games.hot_potato.game import HotPotato
from riddlewalk.games.hot_potato.rules import Room, grid_shape

AISLE = 0.45  # the width of an empty row or column of a plan, as a share of a desk's space
GAP = np.array([0.16, 0.24])  # the share of a desk's space, across and up, that is left for links
WIDEST, TALLEST = 1.15, 6.0  # inches: the widest desk, and the tallest room
SIZES, LARGE = (8, 7, 6, 5), (12, 10)  # sizes of type. The large ones are for desks above WIDEST
LINE = 1.2  # the height of a line of text, in units of its size
CENTRED: dict[str, Any] = {"ha": "center", "va": "center", "linespacing": 1.15}
LINK = "#707070"
MOST_ROUTED = 1000  # with more desks, they are so small that links need not go round them

Label = Sequence[str]  # a name, and any lines to go below it


class Sign(NamedTuple):
    """Something on the plan that is not a desk, such as the door."""

    text: str
    place: np.ndarray
    size: np.ndarray


@dataclass(frozen=True)
class Floor:
    """The places of a room's desks and signs, in units of the space for an ordinary desk."""

    places: np.ndarray  # the middle of each seat's space; no two spaces overlap
    sizes: np.ndarray  # of those spaces, across and up
    links: np.ndarray
    is_lattice: bool  # desks stand in rows, which may be closer together than the columns
    signs: Sequence[Sign] = ()
    found: dict[tuple[int, ...], np.ndarray] = field(default_factory=dict)  # a cache of routes

    @classmethod
    def of(cls, game: HotPotato) -> "Floor":
        """Lay out a game's room: as its plan shows it, as a grid, in a ring, or by its links."""
        room, seats = game.room, np.arange(game.room.seats)
        links, shape, is_lattice = np.array(room.links, int), grid_shape(room.seating), True
        if game.classroom.desks:
            places, sizes, signs = _as_planned(game.classroom)
            return cls(places, sizes, links, True, signs)
        if shape and min(shape) > 1:
            places = np.c_[seats % shape[1], -(seats // shape[1])]
        elif shape or room.seating == "line":  # folded back and forth to fit
            across = max(6, int(np.sqrt(1.2 * room.seats)))
            row, column = np.divmod(seats, across)
            places = np.c_[np.where(row % 2, across - 1 - column, column), -row]
        else:
            places, is_lattice = _round(room.seats) if room.shared_moves else _spread(room), False
            if room.seating == "complete" and room.seats <= 40:
                links = np.array(list(combinations(range(room.seats), 2)))
        places = places - places.min(axis=0)
        return cls(places, np.ones(places.shape), links.reshape(-1, 2), is_lattice)

    @cached_property
    def span(self) -> np.ndarray:
        """The width and the height of the whole room."""
        ends = [sign.place + sign.size / 2 for sign in self.signs]
        return np.vstack([self.places + self.sizes / 2, *ends]).max(axis=0) + 0.5

    @cached_property
    def outlines(self) -> np.ndarray:
        """The corners of each seat's desk, from the bottom left."""
        return self.places[:, None] + CORNERS * (self.sizes - GAP)[:, None]

    def routes(self, links: np.ndarray) -> list[np.ndarray]:
        """Return a line for each link. At a merged desk, the line ends in the nearest cell."""
        (a, b), slack = links.T, (self.sizes - 1) / 2
        low, high = self.places - slack, self.places + slack
        ends = np.clip(np.clip(self.places[b], low[a], high[a]), low[b], high[b])
        starts = np.clip(ends, low[a], high[a])
        lines = list(np.stack([starts, ends], axis=1))
        if len(self.places) <= MOST_ROUTED and len(links) <= 5 * MOST_ROUTED:
            is_next = self.is_lattice & (np.abs(ends - starts).max(axis=1, initial=0) <= 1)
            for index in np.flatnonzero(~is_next):
                if (link := tuple(links[index])) not in self.found:
                    others = (np.delete(each, link, 0) for each in (self.places, self.sizes))
                    self.found[link] = route(starts[index], ends[index], *others)
                lines[index] = self.found[link]
        return lines

    def pitch(self, width: float, lines: int, tallest: float = TALLEST) -> np.ndarray:
        """Return the inches from desk to desk, across and up, for so many `lines` of text."""
        across = min(WIDEST, width / self.span[0])
        up = 0.16 + 0.14 * lines if self.is_lattice else 0.8 * across
        up = min(up, across * (1.25 if lines > 1 and across > 0.3 else 1), tallest / self.span[1])
        return np.array([min(across, 4 * up), up])

    def filling(self, width: float) -> np.ndarray:
        """Return the pitch of a map that has a figure to itself, and so may be larger."""
        across, up = width / self.span[0], self.pitch(width, 2)[1]
        up = min(max(up, (0.5 if self.is_lattice else 0.8) * across), 1.2 * width / self.span[1])
        return np.maximum([min(across, 4 * up), up], self.pitch(width, 2))

    def draw(
        self, flow: Flow, colours: Any, texts: Sequence[Label], pitch: np.ndarray, ink: str = ""
    ) -> tuple[Axes, PolyCollection, list[Text]]:
        """Draw the room, and return its axes, its desks, and the labels that were written.

        As much of each seat's label in `texts` is written as fits.
        `ink` is one colour for all lines and text, for printing in black and white.
        """
        axes = flow.canvas(*np.maximum(self.span * pitch, 0.06))
        axes.set(xlim=(-0.5, self.span[0] - 0.5), ylim=(-0.5, self.span[1] - 0.5))
        axes.set_axis_off()
        many = max(len(self.places), len(self.links)) > style.MANY
        lines, thickness = self.routes(self.links), 1 if len(self.links) < 4 * len(texts) else 0.4
        links = LineCollection([_joined(lines)] if len(lines) > style.MANY else lines, zorder=0)
        links.set(color=ink or LINK, linewidth=min(thickness, 4 * pitch[0]))
        desks = PolyCollection(list(self.outlines), facecolors=colours, zorder=2)
        desks.set(edgecolor="#999999", linewidth=0 if pitch[0] < 0.08 else 0.4)
        for layer in (links, desks):
            axes.add_collection(layer, autolim=False).set(rasterized=many, clip_on=False)
        width, height = pitch * (1 - GAP) * [0.95, 1]
        labels = _lettering(texts, width, height, self.sizes[:, 0])
        written = [
            axes.text(*place, label, size=size, color=ink or ink_on(colour), **CENTRED)
            for place, (size, label), colour in zip(self.places, labels, colours, strict=False)
        ]
        if not written:
            marker = {"color": ink or style.INK, "ms": 4, "zorder": 3, "clip_on": False}
            axes.plot(*self.places[0], "s", label="teacher", **marker)
        self._draw_signs(axes, pitch, ink or style.MUTED)
        return axes, desks, written

    def _draw_signs(self, axes: Axes, pitch: np.ndarray, ink: str) -> None:
        """Draw the signs, dashed so that none looks like a desk. A tall one reads upwards."""
        boxes = [sign.place + CORNERS * (sign.size - GAP) for sign in self.signs]
        outlines = PolyCollection(boxes, fc="none", ec=ink, lw=0.5, ls="--", clip_on=False)
        axes.add_collection(outlines, autolim=False)
        for sign in self.signs:
            width, height = (sign.size - GAP) * pitch
            is_tall = height > width and width_of(sign.text, SIZES[1]) > width
            length, depth = (height, width) if is_tall else (width, height)
            sizes = [size for size in SIZES if size * LINE <= 72 * depth]
            if sizes and length > width_of("100", SIZES[-1]):
                size, text = _fit([sign.text], 0.95 * length, depth, sizes)
                look = {"color": ink, "rotation": 90 * is_tall, "bbox": style.ON_WHITE, **CENTRED}
                axes.text(sign.place[0], sign.place[1], text, size=size, **look)


def _joined(lines: list[np.ndarray]) -> np.ndarray:
    """Join lines into one with breaks in it, which is far quicker to draw than thousands."""
    gap = np.full((1, 2), np.nan)
    return np.concatenate([part for line in lines for part in (line, gap)])


def _lettering(
    texts: Sequence[Label], width: float, height: float, stretches: np.ndarray
) -> list[tuple[float, str]]:
    """Return each desk's size of type and its text. The list is empty if not even names fit.

    `width` and `height` are an ordinary desk's, in inches. Each desk is `stretches` times as wide.
    """
    lines = max(map(len, texts))
    if not lines or width < width_of(str(max(100, len(texts))), SIZES[-1]):
        return []
    below = {line for text in texts for line in text[1:]}
    sizes: list[float] = [
        size
        for size in (LARGE + SIZES if width > WIDEST * (1 - GAP[0]) else SIZES)
        if height * 72 >= lines * size * LINE and all(width_of(b, size) <= width for b in below)
    ]
    if not sizes:
        return _lettering([text[: lines - 1] for text in texts], width, height, stretches)
    # Nine students in ten share one size. Longer names shrink alone, and the others stay legible.
    desks = list(zip(texts, width * stretches, strict=True))
    largest = sorted(_fit(text, wide, height, sizes)[0] for text, wide in desks[1:])
    sizes = sizes[sizes.index(largest[len(largest) // 10]) :]
    return [_fit(text, wide, height, sizes) for text, wide in desks]


def _fit(label: Label, width: float, height: float, sizes: Sequence[float]) -> tuple[float, str]:
    """Return the first size in which a name fits whole, or else the last, and the label's text."""
    name, *below = label
    for size in sizes:
        text = _cut(name, width, size, int(72 * height / (size * LINE)) - len(below))
        if text.replace("\n", " ") == name:
            break
    return size, "\n".join([text, *below])


def _cut(name: str, width: float, size: float, room: int) -> str:
    """Break a name between words into up to `room` lines, and cut short any that is too wide."""
    words = name.split(" ")
    lines: list[str] = []
    while len(words) > 1 and len(lines) < room - 1 and width_of(" ".join(words), size) > width:
        fitting = [n for n in range(1, len(words)) if width_of(" ".join(words[:n]), size) <= width]
        count = max(fitting, default=1)
        lines.append(" ".join(words[:count]))
        words = words[count:]
    return "\n".join(fitted(line, width, size) for line in [*lines, " ".join(words)])


def _as_planned(classroom: Classroom) -> tuple[np.ndarray, np.ndarray, list[Sign]]:
    """Return the places and the sizes of a seating plan's desks, and its signs."""
    seats = len(classroom.desks)
    desks = [(row, column, 1, 1) for row, column in classroom.desks]
    boxes = np.array(desks + [label[1:] for label in classroom.labels])  # with height and width
    for seat, height, width in classroom.merged:
        boxes[seat, 2:] = height, width
    top, bottom = _with_aisles(boxes[:, 0], boxes[:, 2], seats)
    left, right = _with_aisles(boxes[:, 1], boxes[:, 3], seats)
    places = np.c_[left + right, 2 * bottom.max() - top - bottom] / 2
    sizes = np.c_[right - left, bottom - top] + 1
    texts = (label.text for label in classroom.labels)
    return places[:seats], sizes[:seats], list(map(Sign, texts, places[seats:], sizes[seats:]))


def _with_aisles(firsts: np.ndarray, lengths: np.ndarray, seats: int) -> np.ndarray:
    """Return where each box's first and last rows are drawn. It does the same for columns.

    The first `seats` boxes are desks, and the rest are signs. An empty row is narrower than a desk,
    and more than three of them together count as three.
    """
    ends = np.array([firsts, firsts + lengths - 1])
    under = [np.arange(*ends[:, desk]) for desk in np.flatnonzero(lengths[:seats] > 1)]
    filled = np.unique(np.concatenate([*ends, *under]))
    steps = 1 + AISLE * np.minimum(np.diff(filled) - 1, 3)
    return np.cumsum([0, *steps])[np.searchsorted(filled, ends)]


def _round(seats: int) -> np.ndarray:
    """Place seats in a ring, with the teacher at the bottom and seat 1 to the right."""
    angles = 2 * np.pi * np.arange(seats) / seats
    places = np.c_[np.sin(angles), -np.cos(angles)]
    return places / np.abs(places - np.roll(places, 1, axis=0)).max(axis=1).min()


def _spread(room: Room) -> np.ndarray:
    """Place linked seats near each other. A large room goes in rows, nearest the teacher first."""
    if room.seats > 300:
        across = int(np.sqrt(room.seats))
        row, column = np.divmod(np.argsort(list(room.distances)), across)
        return np.c_[column, -row].astype(float)
    import networkx as nx  # slow to import, and seldom needed

    found = nx.kamada_kawai_layout(nx.Graph(room.links))
    places = np.array([found[seat] for seat in range(room.seats)]) * 0.75 * np.sqrt(room.seats)
    # Two desks in the very same place could not be pushed apart, so each is nudged.
    places += 1e-3 * np.c_[np.cos(range(room.seats)), np.sin(range(room.seats))]
    for _ in range(200):  # push apart the desks that overlap
        offsets = places[:, None] - places
        apart = np.abs(offsets).max(axis=2) + 9 * np.eye(room.seats)
        places += 0.2 * (offsets * (np.maximum(0, 1.25 - apart) / apart)[..., None]).sum(axis=1)
    return places / apart.min() * 1.3
