"""Write a figure's file with its recipe in the metadata, or its frames as a GIF."""

import platform
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from typing import Any, BinaryIO

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from riddlewalk.about import RECIPE_FIELDS
from riddlewalk.drawing.page import Page
from riddlewalk.drawing.style import house_style
from riddlewalk.fonts import Font

PNG = {"compress_level": 3}
NO_DATE = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}  # or bytes would vary
# Besides matplotlib, which names itself in a figure, these can change how one comes out.
LIBRARIES = ("numpy", "scipy", "networkx", "pillow", "fonttools")
LIBRARY_FIELDS = {"png": "Comment", "svg": "Description", "pdf": "Keywords"}

PLAYING, SLOWEST, HOLD = 17_000, 500, 2500  # milliseconds: in all; for a frame; for the last one
PIXELS = 800  # on the longer side


def save(page: Page, file: BinaryIO, kind: str, recipe: str = "") -> None:
    if kind == "gif":
        save_gif(page, file)
        return
    options: dict[str, Any] = {"pil_kwargs": PNG} if kind == "png" else {}
    fields = {RECIPE_FIELDS[kind]: recipe, LIBRARY_FIELDS[kind]: drawn_with(*page.fonts)}
    page.savefig(file, format=kind, metadata=NO_DATE[kind] | fields, **options)


@cache
def drawn_with(*fonts: Font) -> str:
    """Name what draws a figure here, so that `--verify` knows whether it can draw one alike."""
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    libraries += "".join(f", font {font.version}" for font in fonts)
    return f"Drawn with {libraries} on {platform.system()} {platform.machine()};"


def save_gif(page: Page, file: BinaryIO) -> None:
    page.set_dpi(PIXELS / max(page.get_size_inches()))
    with house_style():
        pictures = list(_pictures(page))
    # With one palette for all, a frame stores only what has changed.
    some = [pictures[0], pictures[len(pictures) // 2], pictures[-1]]
    palette = Image.fromarray(np.vstack(list(map(np.asarray, some)))).quantize(
        128, Image.Quantize.MAXCOVERAGE
    )
    pictures = [picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures]
    pace = min(SLOWEST, PLAYING // len(pictures) // 10 * 10)
    durations = [pace] * (len(pictures) - 1) + [HOLD]
    pictures[0].save(
        file,
        "GIF",
        save_all=True,
        append_images=pictures[1:],
        duration=durations if len(pictures) > 1 else HOLD,
        loop=0,
    )


def _pictures(page: Page) -> Iterator[Image.Image]:
    """Yield the frames. For speed, only what changes is drawn, between a backdrop and the names."""
    assert page.frames
    canvas, backdrop = FigureCanvasAgg(page), None
    names = [text for axes in page.axes for text in axes.texts]
    for artists in page.frames():
        if backdrop is None:
            for artist in [*artists, *names]:
                artist.set_animated(True)
            canvas.draw()
            backdrop = canvas.copy_from_bbox(page.bbox)
            canvas.get_renderer().clear()
            for name in names:
                page.draw_artist(name)
            sheet = Image.fromarray(np.array(canvas.buffer_rgba()))
        canvas.restore_region(backdrop)
        for artist in artists:
            page.draw_artist(artist)
        picture = Image.fromarray(np.asarray(canvas.buffer_rgba()))
        yield Image.alpha_composite(picture, sheet).convert("RGB")
