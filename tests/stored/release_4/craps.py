from dataclasses import dataclass


@dataclass
class Puzzle:
    """Craps: does a bet on the pass line win?"""

    def start(self):
        return "first roll"

    def moves(self, state):
        for total in range(2, 13):
            ways = 6 - abs(total - 7)
            if state == "first roll":  # any other total becomes the point
                yield "win" if total in (7, 11) else "lose" if total in (2, 3, 12) else total, ways
            else:
                yield "win" if total == state else "lose" if total == 7 else state, ways

    def outcome(self, state):
        if state in ("win", "lose"):
            return state
