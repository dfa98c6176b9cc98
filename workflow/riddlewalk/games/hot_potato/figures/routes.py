"""Route a link on the map: straight, or else around the desks that are in between."""

import numpy as np

from riddlewalk.drawing.parts import CORNERS

CLEARANCE = 0.04  # how far a link may cut into the space around a desk


def route(start: np.ndarray, end: np.ndarray, places: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Return a link's points. The other desks stand in boxes of these `places` and `sizes`."""
    # A detour stays close to the straight line, so most desks need not be looked at again.
    is_near = np.less(*_crossing(start, end, places, sizes + 2.1 * sizes.max(initial=1)))
    places, sizes = places[is_near], sizes[is_near]
    inner = sizes - 2 * CLEARANCE

    def blocks(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        enters, leaves = _crossing(a, b, places, inner)
        return enters < leaves

    if not (blocked := blocks(start, end)).any():
        return np.array([start, end])
    # Follow the straight line, and the edge of each space that it would cross.
    enters, leaves = _crossing(start, end, places[blocked], sizes[blocked])
    corners = places[blocked][:, None] + CORNERS * sizes[blocked][:, None]
    points = []
    for index in np.argsort(enters):
        near, far = (start + share[index] * (end - start) for share in (enters, leaves))
        points += [near, *_around(near, far, corners[index]), far]
    # Pull the string tight: keep only the points that it cannot do without.
    kept = [start]
    for point, following in zip(points, [*points[1:], end], strict=True):
        if blocks(kept[-1], following).any():
            kept.append(point)
    return np.array([*kept, end])


def _crossing(
    start: np.ndarray, end: np.ndarray, places: np.ndarray, sizes: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return how far along a line, from 0 to 1, it enters each box and leaves it."""
    step = np.where(end == start, 1e-12, end - start)
    low, high = (places - sizes / 2 - start) / step, (places + sizes / 2 - start) / step
    enters, leaves = np.minimum(low, high).max(axis=1), np.maximum(low, high).min(axis=1)
    return np.maximum(enters, 0), np.minimum(leaves, 1)


def _around(near: np.ndarray, far: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """Return the corners on the shorter way round a box, in the order that they are passed."""
    step, offsets = far - near, corners - (near + far) / 2
    along, aside = offsets @ step, offsets @ [-step[1], step[0]]
    side = aside > 0 if aside.max() <= -aside.min() else aside < 0
    return corners[side][np.argsort(-np.arctan2(np.abs(aside[side]), along[side]))]
