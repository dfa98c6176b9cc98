"""What jobs do. Start-up is most of a small run, so a job imports only its own module."""

import gc
import json
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

from riddlewalk.errors import RiddlewalkError
from riddlewalk.pipeline import stages

# These start lines in a job's log, which the terminal reads.
PROBLEM = "riddlewalk: "
PROGRESS = "share done: "


def carry_out(job: str, order_file: str | Path, *arguments: str) -> None:
    """`job` is a module here with a function `run`, or else `module.function`."""
    order = json.loads(Path(order_file).read_bytes())
    if not stages.is_unchanged(order["code"]):
        raise RiddlewalkError(
            "riddlewalk's source code was edited during the run. Run the same command again."
        )
    module, _, function = job.partition(".")
    getattr(import_module(f"{__package__}.{module}"), function or "run")(order, *arguments)


def main(*words: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # stop at once, even inside a kernel
    gc.set_threshold(1_000_000)  # the default collects over and over during imports
    try:
        carry_out(*words)
    except (RiddlewalkError, OSError) as error:
        sys.exit(f"{PROBLEM}{error}")
    sys.stdout.flush()
    os._exit(0)  # every file is closed; unloading the libraries would only take time
