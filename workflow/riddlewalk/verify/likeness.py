"""Whether two files show the same picture, though two computers packed and rounded it."""

import logging
import re
from collections.abc import Iterator
from io import BytesIO
from math import isclose

from PIL import Image, ImageSequence

SLACK = 1e-5  # points, between the coordinates of two drawings


def looks_alike(found: bytes, made: bytes, kind: str) -> bool:
    if found == made:
        return True
    try:
        if kind == "pdf":
            return _are_close(_pdf_parts(found), _pdf_parts(made))
        if kind == "svg":
            a, b = _svg_drawing(found), _svg_drawing(made)
            return _are_close(a, b) and re.findall(rb">[^<]+", a) == re.findall(rb">[^<]+", b)
        return all(a == b for a, b in zip(_frames(found), _frames(made), strict=True))
    except Exception:  # each library has many ways to fail on a damaged file
        return False


def _frames(data: bytes) -> Iterator[object]:
    with Image.open(BytesIO(data), formats=["PNG", "GIF"]) as image:
        yield image.format, image.size
        for frame in ImageSequence.Iterator(image):
            yield frame.convert("RGBA").tobytes(), frame.info.get("duration")


def _svg_drawing(data: bytes) -> bytes:
    """An id is a digest of coordinates, down to their last digits, so the ids are numbered."""
    drawing = re.sub(rb"(?s)<metadata>.*?</metadata>|\r", b"", data)
    ids = re.findall(rb' id="([a-zA-Z]\w*?[0-9a-f]{10}\w*)"', drawing)
    numbers = {name: b"id%d" % number for number, name in enumerate(ids)}
    return re.sub(rb'(?<=["#])\w+(?=[")])', lambda name: numbers.get(name[0], name[0]), drawing)


def _pdf_parts(data: bytes) -> bytes:
    """Every object, unpacked, but for the metadata and the lengths of the packed ones."""
    from pypdf import PdfReader
    from pypdf.generic import DictionaryObject, StreamObject

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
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
    a, b = (re.split(rb"(-?\d+(?:\.\d+)?)", data) for data in (found, made))
    numbers = zip(a[1::2], b[1::2], strict=False)
    return a[::2] == b[::2] and all(
        x == y or isclose(float(x), float(y), rel_tol=0, abs_tol=SLACK) for x, y in numbers
    )
