"""Take a config from any file that can hold one: YAML, a table or a figure, under any name."""

import logging
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

from riddlewalk.about import RECIPE_FIELDS
from riddlewalk.config.drafts import is_name
from riddlewalk.config.sources import MOST_BYTES, Source, read_source, recipe_cautions
from riddlewalk.config.yaml_text import read_yaml
from riddlewalk.errors import RiddlewalkError
from riddlewalk.recipes.scenario import scenario_recipe


def read_config(path: Path) -> Source:
    """Read a `--configfile`. Its first bytes, and not its name, say what kind of file it is."""
    start = b""
    if path.is_file():  # `read_source` says what is wrong with anything else
        with path.open("rb") as file:
            start = file.read(100).removeprefix("\N{BOM}".encode()).lstrip()
    if start.lower().startswith((b"<!doctype html", b"<html", b"pk\3\4")):
        raise RiddlewalkError(
            f"{path}: a report, a zip file or a workbook has no recipe to read. Give a YAML file"
            " such as results/config.yaml, a figure (PNG, SVG or PDF) or a parquet table."
        )
    for signature, reader in READERS.items():
        if start.startswith(signature):
            return _embedded(path, reader)
    return read_source(path, may_be_empty=False)


def _embedded(path: Path, reader: Callable[[Path], str | None]) -> Source:
    try:
        text = reader(path)
    except RiddlewalkError:
        raise
    except Exception:  # each library has many ways to fail on a damaged file
        raise RiddlewalkError(f"{path}: is damaged. Ask for a new copy.") from None
    if not text or not isinstance(text, str):
        raise RiddlewalkError(
            f"{path}: has no recipe in it. An editor or a website may have stripped it, or it is"
            " not from riddlewalk 1.2 or later. Ask for the original file."
        )
    if len(text) > MOST_BYTES:
        raise RiddlewalkError(f"{path}: its recipe is over the limit of {MOST_BYTES // 10**6} MB.")
    settings = read_yaml(text, f"{path}: its recipe is damaged")
    recipe_cautions(settings.get("recipe") if isinstance(settings, dict) else None, f"{path}: ")
    return Source(settings, folder=None)


def _from_png(file: Path) -> str | None:
    from PIL import Image

    with Image.open(file) as image:
        image.load()  # an editor may have moved the text behind the pixels
        return image.info.get(RECIPE_FIELDS["png"])


def _from_svg(file: Path) -> str | None:
    return ElementTree.parse(file).findtext(f"{{*}}metadata//{{*}}{RECIPE_FIELDS['svg'].lower()}")


def _from_pdf(file: Path) -> str | None:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it reports each flaw that it meets
    metadata = PdfReader(file).metadata
    return None if metadata is None else getattr(metadata, RECIPE_FIELDS["pdf"].lower())


def _from_table(path: Path) -> str | None:
    """Return a table's recipe, or make one from its stored settings if it has none."""
    from riddlewalk.store.parquet import read_metadata

    metadata, place = read_metadata(path), path.absolute().parent
    if "recipe" in metadata or "points" not in metadata:
        return metadata.get("recipe")
    name = place.parent.name if place.name == "tables" else ""
    return scenario_recipe(name if is_name(name) else "default", metadata["points"])


READERS: dict[bytes | tuple[bytes, ...], Callable[[Path], str | None]] = {
    b"\x89PNG": _from_png,
    (b"<?xml", b"<svg", b"<!"): _from_svg,
    b"%PDF": _from_pdf,
    b"PAR1": _from_table,
    (b"GIF8", b"\xff\xd8", b"RIFF"): lambda _: None,  # GIF, JPEG and WebP hold no recipe
}
