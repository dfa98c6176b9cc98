"""Write a figure's file, with its recipe in the metadata."""

from typing import Any, BinaryIO

from matplotlib.text import Text

from riddlewalk.about import RECIPE_FIELDS
from riddlewalk.drawing.page import Page

PNG = {"compress_level": 3}
PREVIEW_DPI = 220  # twice the pixels that a phone's screen is wide
NO_DATE = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}  # or bytes would vary


def save(page: Page, file: BinaryIO, kind: str, recipe: str = "") -> None:
    if kind == "gif":
        from riddlewalk.drawing.film import save_gif

        save_gif(page, file)
        return
    options: dict[str, Any] = {"pil_kwargs": PNG} if kind == "png" else {}
    page.savefig(
        file, format=kind, metadata=NO_DATE[kind] | {RECIPE_FIELDS[kind]: recipe}, **options
    )


def save_preview(page: Page, file: BinaryIO) -> None:
    page.savefig(file, format="png", dpi=PREVIEW_DPI, pil_kwargs=PNG)


def texts(page: Page) -> list[str]:
    """All the words on a page."""
    ticks = [tick for axes in page.axes for tick in axes.get_xticklabels() + axes.get_yticklabels()]
    return [text.get_text() for text in [*ticks, *page.findobj(Text)]]
