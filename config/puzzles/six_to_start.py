from dataclasses import dataclass

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
CHUTES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}


@dataclass
class Puzzle:
    """How long is Chutes and Ladders if it takes a six to start?"""

    starting_rolls: tuple[int, ...] = (6,)

    def start(self):
        return "waiting"

    def moves(self, space):
        for roll in range(1, 7):
            if space == "waiting":
                yield 0 if roll in self.starting_rolls else "waiting", 1
            else:
                reached = space + roll if space + roll <= 100 else space
                yield (LADDERS | CHUTES).get(reached, reached), 1

    def outcome(self, space):
        if space == 100:
            return "home"
