"""A figure that is laid out from the top down, in inches, and is as tall as its contents.

matplotlib's layout engines would draw everything twice, and neither wrap text nor stack panels.
"""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from io import BytesIO
from itertools import compress, pairwise
from math import ceil
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator, MaxNLocator
from matplotlib.transforms import ScaledTranslation

from riddlewalk.drawing.lettering import LEADING, width_of, wrapped
from riddlewalk.drawing.style import INK, MOST_TICKS, MUTED, SMALL, STEPS, house_style
from riddlewalk.fonts import Font, fonts_for, refuse_missing_letters
from riddlewalk.runs import Look

MARGIN, GUTTER = 0.12, 0.2
DRAFT_HEIGHT = 10
TICKS, LABEL = 0.1, 0.18  # room for tick marks, and for an axis label
LABEL_GAP = 0.05  # between an axis label and the ticks' labels
UNLABELLED = re.compile(r"|_nolegend_|_(child|container)\d+")  # matplotlib's labels for "none"


@dataclass
class Panel:
    """Axes, and their place on the page in inches from the top left."""

    axes: Axes
    left: float
    top: float
    width: float
    height: float
    is_fitted: bool = False  # its left and right edges give way to its labels
    partner: "Panel | None" = None  # a panel above, whose left and right edges this one takes


class Page(Figure):
    """A page keeps the house style whenever it is drawn, whatever the caller's rcParams are."""

    def __init__(self, look: Look) -> None:
        super().__init__(figsize=(look.figure_width, DRAFT_HEIGHT))
        self.look = look
        self.finding = ""
        self.letters = ""  # of all its texts, and of any that its animation will show
        self.fonts: list[Font] = []  # those that it needs besides the usual one
        self.panels: list[Panel] = []
        whole: Any = self.transFigure
        self.corner = self.dpi_scale_trans + ScaledTranslation(0, 1, whole)  # the top left
        self.body = Flow(self, MARGIN, look.figure_width - 2 * MARGIN, MARGIN)
        # An animation changes the figure frame by frame, and yields the artists that it changes.
        self.frames: Callable[[], Iterator[Sequence[Artist]]] | None = None

    def heading(self, title: str, setting: str, finding: str = "") -> "Flow":
        """Write the title, the finding and the settings, and return the column below them."""
        self.finding = finding
        if self.look.title:  # the user's own title heads the figure, and ours joins the settings
            setting = f"{title}{'' if title.endswith('?') else '.'} {setting}"
        self.body.text(self.look.title or title, size=11 if self.body.width > 4 else 9, bold=True)
        if finding:
            self.body.text(finding, size=9.5 if self.body.width > 4 else 8.5)
        self.body.text(setting, colour=MUTED)
        self.body.top += 0.1
        return self.body

    def finish(self) -> None:
        """Give the page its final height, and each panel its final place."""
        across, up = self.look.figure_width, self.body.top + MARGIN
        self.set_size_inches(across, up)
        for panel in self.panels:
            if panel.partner:
                panel.left, panel.width = panel.partner.left, panel.partner.width
            elif panel.is_fitted:
                _make_room(panel)
            if panel.is_fitted:
                _thin_ticks(panel)
            _pin_labels(panel)
            box = (panel.left / across, 1 - (panel.top + panel.height) / up)
            panel.axes.set_position((*box, panel.width / across, panel.height / up))
        self._add_fonts()

    def _add_fonts(self) -> None:
        """Let all text fall back on installed fonts, if the usual one lacks any of its letters."""
        holders: list[Any] = [self, *self.axes, *self.legends]
        both_axes = [axis for axes in self.axes for axis in (axes.xaxis, axes.yaxis)]
        self.letters += "".join(text.get_text() for each in holders for text in each.texts)
        for axis in both_axes:
            ticks = axis.get_major_formatter().format_ticks(list(axis.get_majorticklocs()))
            self.letters += "".join([axis.get_label_text(), *ticks])
        self.fonts = fonts_for(self.letters)
        if not self.fonts:
            return
        # matplotlib would warn of each font that has no bold.
        logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
        for font in self.fonts:
            fontManager.addfont(font.path)
        families = ["sans-serif", *(font.family for font in self.fonts)]
        for axis in both_axes:
            axis.set_tick_params(labelfontfamily=families)
        for text in self.findobj(Text):
            text.set_fontfamily(families)

    def draw(self, renderer: Any) -> None:
        if self.canvas.get_default_filetype() != "svg":  # whose viewer finds a font by itself
            refuse_missing_letters(self.letters)
        with self._style():
            super().draw(renderer)

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with self._style():
            super().savefig(*arguments, **options)

    def _style(self) -> AbstractContextManager[None]:
        # As type 42, matplotlib would wrongly declare any font in a PDF to be a TrueType one.
        return house_style(42 if all(font.is_truetype for font in self.fonts) else 3)

    def _repr_png_(self) -> bytes:
        """Return the picture that a notebook shows, so that pyplot is not needed."""
        self.savefig(picture := BytesIO(), format="png", dpi=110)
        return picture.getvalue()


@dataclass
class Flow:
    """A column of a page. Whatever is added goes below the rest."""

    page: Page
    left: float
    width: float
    top: float

    def text(
        self,
        text: str,
        size: float = 8,
        bold: bool = False,
        colour: str = INK,
        centred: bool = False,
    ) -> Any:
        """Write text, wrapped to the column, and return the artist of its last line."""
        for line in wrapped(text, 0.98 * self.width, size, bold):
            self.top += LEADING * size / 72
            drawn = self.page.text(
                self.left + (self.width / 2 if centred else 0),
                0.3 * size / 72 - self.top,
                line,
                transform=self.page.corner,
                size=size,
                weight="bold" if bold else "normal",
                color=colour,
                ha="center" if centred else "left",
            )
        self.top += 0.02
        return drawn

    def chart(self, height: float, below: float = 0.42, under: Axes | None = None) -> Axes:
        """Add axes with ticks. `below` is the room for those of the x axis, and its label."""
        self.top += 0.07
        axes, panel = self.canvas(self.width, height), self.page.panels[-1]
        panel.is_fitted = True
        panel.partner = next((each for each in self.page.panels if each.axes is under), None)
        self.top += below
        return axes

    def canvas(self, width: float, height: float, **kind: Any) -> Any:
        """Add axes of exactly that size in the middle of the column, with no room for ticks."""
        left, across = self.left + (self.width - width) / 2, self.page.look.figure_width
        axes = self.page.add_axes((0, 0, width / across, height / DRAFT_HEIGHT), **kind)
        self.page.panels.append(Panel(axes, left, self.top, width, height))
        self.top += height
        return axes

    def legend(self, *panels: Axes, centred: bool = False) -> None:
        """Add one legend for all that has a label in the panels, in as many columns as fit."""
        # matplotlib's own search would pass over a user's label that starts with `_`.
        drawn: list[Any] = [
            each for axes in panels for each in axes.get_children() + axes.containers
        ]
        entries = {
            each.get_label(): each
            for each in drawn
            if not isinstance(each, Axis) and not UNLABELLED.fullmatch(each.get_label() or "")
        }
        if not entries:
            return
        key, space = 2.3 * SMALL / 72, 1.2 * SMALL / 72
        labels = ["\n".join(wrapped(label, 0.97 * self.width - key, SMALL)) for label in entries]
        for count in range(len(labels), 0, -1):
            columns = np.array_split(np.array(labels, object), count)
            needed = sum(key + space + width_of("\n".join(column), SMALL) for column in columns)
            if needed < self.width + space:
                break
        self.page.legend(
            entries.values(),
            labels,
            ncols=count,
            loc="upper center" if centred else "upper left",
            bbox_to_anchor=(self.left + (self.width / 2 if centred else 0), -self.top),
            bbox_transform=self.page.corner,
            borderaxespad=0,
            borderpad=0,
            columnspacing=1.2,
            handlelength=1.7,
            handletextpad=0.5,
            labelspacing=0.4,
        )
        lines = max(sum(1.25 * label.count("\n") + 1.5 for label in column) for column in columns)
        self.top += lines * SMALL / 72 + 0.04

    @contextmanager
    def split(self, *shares: float, least: float) -> Iterator[list["Flow"]]:
        """Give columns side by side, or one after another if this one is narrower than `least`."""
        if self.width < least:
            yield [self] * len(shares)
            return
        unit = (self.width - GUTTER * (len(shares) - 1)) / sum(shares)
        columns, left = [], self.left
        for share in shares:
            columns.append(Flow(self.page, left, unit * share, self.top))
            left += unit * share + GUTTER
        yield columns
        self.top = max(column.top for column in columns)

    def grid(self, titles: Sequence[str], least: float) -> Iterator["Flow"]:
        """Write each title in a cell that is at least `least` wide, and yield the cell.

        The rows are as even as can be, and the cells of a row are level below their titles.
        """
        rows = ceil(len(titles) / max(1, int((self.width + GUTTER) / (least + GUTTER))))
        across = ceil(len(titles) / rows)
        for first in range(0, len(titles), across):
            with self.split(*[1] * across, least=0) as cells:
                for cell, title in zip(cells, titles[first:], strict=False):
                    cell.text(title, 9)
                top = max(cell.top for cell in cells)
                for cell in cells[: len(titles) - first]:
                    cell.top = top
                    yield cell


def _shown_ticks(axis: Axis) -> tuple[np.ndarray, list[float]]:
    """Return the places of the ticks in view, from 0 to 1, and their labels' widths."""
    ticks = np.asarray(axis.get_majorticklocs(), float)
    labels = axis.get_major_formatter().format_ticks(list(ticks))
    scale = axis.get_transform().transform
    low, high = scale(np.array(axis.get_view_interval()))
    places = (scale(ticks) - low) / (high - low)
    shown = np.abs(places - 0.5) < 0.5 + 1e-9
    return places[shown], [width_of(label, SMALL) for label in compress(labels, shown)]


def _make_room(panel: Panel) -> None:
    """Narrow a chart, so that its labels stay inside its column."""
    axes = panel.axes
    _, widths = _shown_ticks(axes.yaxis)
    left = max(widths, default=0) + TICKS + (LABEL if axes.get_ylabel() else 0)
    overhang = max(_shown_ticks(axes.xaxis)[1], default=0) / 2 if _is_upright(axes.xaxis) else 0
    left, right = max(left, overhang), max(0.04, overhang - MARGIN / 2)
    panel.left, panel.width = panel.left + left, panel.width - left - right


def _thin_ticks(panel: Panel) -> None:
    """Take ticks from the x axis until their labels no longer touch."""
    axis = panel.axes.xaxis
    if not _is_upright(axis):
        return
    locator, ticks = axis.get_major_locator(), axis.get_majorticklocs()
    for tries in range(1, 200):
        places, widths = _shown_ticks(axis)
        needed = [(a + b) / 2 + 0.1 for a, b in pairwise(widths)]
        if (np.abs(np.diff(places)) * panel.width >= needed).all():
            return
        if isinstance(locator, MaxNLocator) and tries < MOST_TICKS:
            locator.set_params(nbins=MOST_TICKS - tries, steps=STEPS)
        else:
            axis.set_major_locator(FixedLocator(list(ticks[:: tries + 1])))


def _pin_labels(panel: Panel) -> None:
    """Place the axis labels now. matplotlib would measure every tick for it at each drawing."""
    axes = panel.axes
    if not axes.get_xlabel() or (panel.is_fitted and _is_upright(axes.xaxis)):
        axes.xaxis.set_label_coords(0.5, -(TICKS + LABEL_GAP + SMALL / 72) / panel.height)
    if not axes.get_ylabel() or panel.is_fitted:
        widest = max(_shown_ticks(axes.yaxis)[1], default=0) if panel.is_fitted else 0
        axes.yaxis.set_label_coords(-(TICKS + LABEL_GAP + widest) / panel.width, 0.5)


def _is_upright(axis: Axis) -> bool:
    return not axis.get_tick_params().get("rotation")
