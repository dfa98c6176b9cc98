import random


def play(pieces=3):
    """Can the pieces of a broken stick form a polygon?"""
    cuts = sorted(random.random() for _ in range(pieces - 1))
    return max(b - a for a, b in zip([0, *cuts], [*cuts, 1], strict=True)) < 0.5


def formula(pieces):
    return 1 - pieces / 2 ** (pieces - 1)
