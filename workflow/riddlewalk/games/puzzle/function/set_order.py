"""Find out whether a function's results depend on the order of a set of strings.

That order follows a hash seed, which is fixed in the pipeline's jobs and random in a notebook. So
a notebook has a few games played again by a new process that has the jobs' hash seed.
"""

import os
import pickle
import subprocess
import sys
from typing import Any

from riddlewalk.games.puzzle.errors import mistake
from riddlewalk.games.puzzle.files import admit, admitted
from riddlewalk.games.puzzle.function.inspection import has_strings
from riddlewalk.games.puzzle.function.player import Player, new_player

SECONDS, MOST_GAMES = 0.1, 1024
DIFFERENT = 17  # the exit status of the other process


def check_set_order(player: Player, settings: dict[str, Any]) -> None:
    """Refuse a function whose results do. Only one that has both sets and text is tried."""
    has_text = player.inspection.uses_text or has_strings(list(settings["fields"].values()))
    if not (sys.flags.hash_randomization and player.inspection.uses_sets and has_text):
        return
    from numba import cloudpickle  # which can also pickle a function from a notebook

    games = range(min(MOST_GAMES, 2 + int(SECONDS / (player(range(1)).seconds + 1e-9))))
    job = admitted(settings["sha256"]), settings, player.seed, games, player(games).outcomes
    try:
        sent = cloudpickle.dumps(job)
    except (pickle.PicklingError, TypeError):  # it uses something that cannot leave this process
        return
    environment = os.environ | {"PYTHONHASHSEED": "0", "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-m", __name__]
    done = subprocess.run(command, input=sent, env=environment, capture_output=True)
    if done.returncode == DIFFERENT:
        raise mistake(
            "play's result depends on the order of a set of strings, which differs each time that"
            " Python starts. Use a list, or put sorted(…) around the set."
        )


if __name__ == "__main__":
    code, settings, seed, games, outcomes = pickle.load(sys.stdin.buffer)
    admit(code)
    sys.exit(0 if new_player(settings, seed)(games).outcomes == outcomes else DIFFERENT)
