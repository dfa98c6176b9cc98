"""What jobs do. Each verb is a module with a function `run(order, *arguments)`.

Start-up is most of a small run, so a job imports only its own verb.
"""

import gc
import json
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

from riddlewalk.digests import source_digest
from riddlewalk.errors import RiddlewalkError

# These start lines in a job's log, which the terminal reads.
PROBLEM = "riddlewalk: "
PROGRESS = "share done: "

EDITED = "riddlewalk's source code was edited during the run. Run the same command again."


def carry_out(verb: str, order_file: str, *arguments: str) -> None:
    order = json.loads(Path(order_file).read_bytes())
    if "sources" in order and source_digest(*order["sources"]) != order["code"]:
        raise RiddlewalkError(EDITED)
    import_module(f"{__name__}.{verb}").run(order, *arguments)


def main(*words: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # stop at once, even inside a kernel
    gc.set_threshold(200_000)  # the default collects over and over during imports
    if words[0] in ("simulate", "solve", "batch"):
        # numba imports scipy's linear algebra, if it can, for functions that no kernel here calls.
        sys.modules["scipy.linalg.cython_blas"] = None  # type: ignore[assignment]
    try:
        carry_out(*words)
    except (RiddlewalkError, OSError) as error:
        sys.exit(f"{PROBLEM}{error}")
    sys.stdout.flush()
    os._exit(0)  # every file is closed; unloading the libraries would only take time
