"""Write a page's frames as a GIF."""

from typing import BinaryIO

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from riddlewalk.figures.page import Page
from riddlewalk.figures.style import house_style

PLAYING, SLOWEST, HOLD = 17_000, 500, 2500  # milliseconds: in all; for a frame; for the last one
PIXELS = 800  # on the longer side


def save_gif(page: Page, file: BinaryIO) -> None:
    assert page.frames
    page.set_dpi(PIXELS / max(page.get_size_inches()))
    canvas, pictures, background = FigureCanvasAgg(page), [], None
    with house_style():
        for artists in page.frames():
            if background is None:
                for artist in artists:
                    artist.set_animated(True)
                canvas.draw()
                background = canvas.copy_from_bbox(page.bbox)
            canvas.restore_region(background)
            for artist in artists:
                page.draw_artist(artist)
            pictures.append(Image.fromarray(np.asarray(canvas.buffer_rgba())[..., :3].copy()))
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
        duration=durations if pictures[1:] else HOLD,
        loop=0,
    )
