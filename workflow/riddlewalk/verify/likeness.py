"""Compare two files of a picture, which two computers may have packed and rounded differently."""

import logging
import re
from collections.abc import Iterator
from io import BytesIO
from math import isclose
from typing import NamedTuple

from PIL import Image, ImageSequence
from pypdf import PdfReader
from pypdf.generic import DictionaryObject, StreamObject

SLACK = 1e-5  # points, between the coordinates of two drawings
SVG_METADATA = rb"(?s)<metadata>.*?</metadata>"
VERSIONS = r"Matplotlib v[\w.+-]+|Drawn with [^;]*;"  # as matplotlib and drawing/saving.py put them


class Likeness(NamedTuple):
    looks_alike: bool
    is_same: bool  # it looks alike, and has the same metadata
    names_other_versions: bool


def likeness(found: bytes, made: bytes, kind: str) -> Likeness:
    """Compare a picture that was found with one that was just made. `kind` is a file's suffix."""
    if found == made:
        return Likeness(True, True, False)
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it reports each flaw that it meets
    try:
        alike = _looks_alike(found, made, kind)
        theirs, ours = _metadata(found, kind), _metadata(made, kind)
    except Exception:  # each library has many ways to fail on a damaged file
        return Likeness(False, False, False)
    others = set(re.findall(VERSIONS, theirs)) - set(re.findall(VERSIONS, ours))
    return Likeness(alike, alike and theirs == ours, bool(others))


def _looks_alike(found: bytes, made: bytes, kind: str) -> bool:
    if kind == "pdf":
        return _are_close(_pdf_parts(found), _pdf_parts(made))
    if kind == "svg":
        a, b = _svg_drawing(found), _svg_drawing(made)
        return _are_close(a, b) and re.findall(rb">[^<]+", a) == re.findall(rb">[^<]+", b)
    return all(a == b for a, b in zip(_frames(found), _frames(made), strict=True))


def _metadata(data: bytes, kind: str) -> str:
    """Return all the text that a picture holds about itself: its recipe, and what drew it."""
    if kind == "svg":
        return b"".join(re.findall(SVG_METADATA, data)).replace(b"\r", b"").decode()
    if kind == "pdf":
        return str(sorted((PdfReader(BytesIO(data)).metadata or {}).items()))
    with Image.open(BytesIO(data), formats=["PNG", "GIF"]) as image:
        return str(sorted(getattr(image, "text", {}).items()))


def _frames(data: bytes) -> Iterator[object]:
    """Yield an image's size, and then the pixels and the duration of each frame."""
    with Image.open(BytesIO(data), formats=["PNG", "GIF"]) as image:
        yield image.format, image.size, getattr(image, "n_frames", 1)
        for frame in ImageSequence.Iterator(image):
            yield frame.convert("RGBA").tobytes(), frame.info.get("duration")


def _svg_drawing(data: bytes) -> bytes:
    """Return an SVG without its metadata, and with numbers for the ids that digest coordinates."""
    drawing = re.sub(SVG_METADATA + rb"|\r", b"", data)
    ids = re.findall(rb' id="([a-zA-Z]\w*?[0-9a-f]{10}\w*)"', drawing)
    numbers = {name: b"id%d" % number for number, name in enumerate(ids)}
    return re.sub(rb'(?<=["#])\w+(?=[")])', lambda name: numbers.get(name[0], name[0]), drawing)


def _pdf_parts(data: bytes) -> bytes:
    """Return a PDF's objects, unpacked, without its metadata and the lengths of packed objects."""
    reader, parts = PdfReader(BytesIO(data)), BytesIO()
    for number in sorted(number for numbers in reader.xref.values() for number in numbers):
        part = reader.get_object(number)
        if isinstance(part, StreamObject):
            DictionaryObject.write_to_stream(part, parts)
            parts.write(part.get_data())
        elif not (part is None or isinstance(part, int) or part is reader.trailer["/Info"]):
            part.write_to_stream(parts)
    return parts.getvalue()


def _are_close(found: bytes, made: bytes) -> bool:
    """Return whether two drawings are the same, but for the last digits of their numbers."""
    a, b = (re.split(rb"(-?\d+(?:\.\d+)?)", data) for data in (found, made))
    numbers = zip(a[1::2], b[1::2], strict=False)
    return a[::2] == b[::2] and all(
        x == y or isclose(float(x), float(y), rel_tol=0, abs_tol=SLACK) for x, y in numbers
    )
