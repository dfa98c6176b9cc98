from dataclasses import dataclass


@dataclass
class Puzzle:
    """Hot potato with no passing straight back: who is the last to hold it?"""

    rows: int = 3
    columns: int = 3

    def start(self):
        return (1, 1), None, frozenset({(1, 1)})  # the holder, the passer, and all past holders

    def moves(self, state):
        (row, column), passer, held = state
        for seat in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if seat in self.seats() and seat != passer:
                yield (seat, (row, column), held | {seat}), 1

    def outcome(self, state):
        waiting = self.seats() - state[2]
        if len(waiting) == 1:
            return "row {}, desk {}".format(*waiting.pop())

    def seats(self):
        return {(r, c) for r in range(1, self.rows + 1) for c in range(1, self.columns + 1)}
