"""Compare two files of a picture, which two computers may have packed and rounded differently."""

import re
from collections.abc import Sequence
from hashlib import sha256
from io import BytesIO
from math import isclose
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageSequence
from pypdf import PdfReader
from pypdf.generic import DictionaryObject, StreamObject

from riddlewalk.verify.findings import ALIKE, Findings

SLACK = 1e-5  # points, between the coordinates of two drawings
SVG_METADATA = rb"(?s)<metadata>(.*?)</metadata>"
# The versions in a picture's metadata, as matplotlib, drawing/saving.py and a recipe put them.
VERSIONS = r"Matplotlib v[\w.+-]+|Drawn with [^;]*;|riddlewalk: [\w.+-]+"

OTHER_VERSIONS = "These differ from new ones, but say that other versions or systems drew them"
CANNOT_DRAW = "These cannot be drawn on this computer ({})"  # as when it lacks a font


class Likeness(NamedTuple):
    """How like a picture is to a new one. Of two of these, the greater is the nearer."""

    looks_alike: bool
    is_same: bool  # it looks alike, and has the same metadata
    names_other_versions: bool


def judge(
    file: Path, thing: str, pictures: Sequence[Likeness], excuse: str | None, findings: Findings
) -> None:
    """Record whether a file with these pictures in it agrees, fails or is left unchecked."""
    if all(each.is_same for each in pictures):
        findings.agree(thing, file)
    elif any(each.names_other_versions for each in pictures):
        look_alike = all(each.looks_alike for each in pictures)
        findings.leave_unchecked(ALIKE if look_alike else OTHER_VERSIONS, file)
    else:
        findings.fail(file, "differs from a new one, in a picture or in its recipe", excuse)


def kind_of(data: bytes) -> str:
    """Return a picture's format, by its first bytes."""
    return {b"\x89PNG": "png", b"%PDF": "pdf", b"GIF8": "gif"}.get(data[:4], "svg")


def likeness(found: bytes, made: bytes) -> Likeness:
    """Compare a picture that was found with one that was just made."""
    if found == made:
        return Likeness(True, True, False)
    read = {"svg": _read_svg, "pdf": _read_pdf}.get(kind_of(made), _read_pixels)
    try:
        theirs, ours = read(found), read(made)
    except Exception:  # each library has many ways to fail on a damaged file
        return Likeness(False, False, False)
    alike = theirs.exact == ours.exact and _are_close(theirs.drawing, ours.drawing)
    others = set(re.findall(VERSIONS, theirs.metadata)) - set(re.findall(VERSIONS, ours.metadata))
    return Likeness(alike, alike and theirs.metadata == ours.metadata, bool(others))


class Contents(NamedTuple):
    """A picture, however its file was packed."""

    metadata: str  # its recipe, and what drew it
    exact: object  # its pixels or its text, which must be equal
    drawing: bytes = b""  # its shapes, whose coordinates may differ in their last digits


def _read_pixels(data: bytes) -> Contents:
    """Return the size, the duration and a digest of the pixels of each frame of a PNG or a GIF."""
    with Image.open(BytesIO(data), formats=["PNG", "GIF"]) as image:
        frames = [
            (each.size, each.info.get("duration"), sha256(each.convert("RGBA").tobytes()).digest())
            for each in ImageSequence.Iterator(image)
        ]
        return Contents(str(sorted(getattr(image, "text", {}).items())), (image.format, frames))


def _read_svg(data: bytes) -> Contents:
    """Return an SVG's text and shapes, with numbers for the ids that are digests of coordinates."""
    before, metadata, after = re.split(SVG_METADATA, data.replace(b"\r", b""))
    ids = re.findall(rb' id="([a-zA-Z]\w*?[0-9a-f]{10}\w*)"', after)
    numbers = {name: b"id%d" % number for number, name in enumerate(ids)}
    after = re.sub(rb'(?<=["#])\w+(?=[")])', lambda name: numbers.get(name[0], name[0]), after)
    return Contents(metadata.decode(), (before, re.findall(rb">[^<]+", after)), after)


def _read_pdf(data: bytes) -> Contents:
    """Return a PDF's objects, unpacked, and without the lengths that they had when packed."""
    reader, parts = PdfReader(BytesIO(data)), BytesIO()
    for number in sorted(number for numbers in reader.xref.values() for number in numbers):
        part = reader.get_object(number)
        if isinstance(part, StreamObject):
            DictionaryObject.write_to_stream(part, parts)
            parts.write(part.get_data())
        elif not (part is None or isinstance(part, int) or part is reader.trailer["/Info"]):
            part.write_to_stream(parts)
    return Contents(str(sorted((reader.metadata or {}).items())), None, parts.getvalue())


def _are_close(found: bytes, made: bytes) -> bool:
    """Return whether two drawings are the same, but for the last digits of their numbers."""
    a, b = (re.split(rb"(-?\d+(?:\.\d+)?)", data) for data in (found, made))
    numbers = zip(a[1::2], b[1::2], strict=False)
    return a[::2] == b[::2] and all(
        x == y or isclose(float(x), float(y), rel_tol=0, abs_tol=SLACK) for x, y in numbers
    )
