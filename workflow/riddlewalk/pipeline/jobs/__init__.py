"""The jobs that the rules start. Each imports only its own module, to start quickly."""

import gc
import os
import signal
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from riddlewalk.errors import RiddlewalkError
from riddlewalk.pipeline import stages
from riddlewalk.pipeline.specs import ComputeSpec, PublishSpec, read_spec

# These start the lines of a job's log that the terminal shows or reads.
PROBLEM = "riddlewalk: "
NOTICE = "Kept: "
PROGRESS = "share done: "


def carry_out(job: str, spec_file: str | Path, *arguments: str) -> None:
    """Do a job. `job` is a module here with a function `run`, or else `module.function`."""
    module, _, function = job.partition(".")
    spec: Any = read_spec(Path(spec_file), ComputeSpec if module == "compute" else PublishSpec)
    if not stages.is_unchanged(spec.code, module):
        raise RiddlewalkError(
            "riddlewalk's source code was edited during the run. Run the same command again."
        )
    getattr(import_module(f"{__package__}.{module}"), function or "run")(spec, *arguments)


def main(*words: str) -> None:
    """Do the job that a command line names, and end the process."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # stop at once, even inside a kernel
    gc.set_threshold(1_000_000)  # the default collects over and over during imports
    try:
        carry_out(*words)
    except (RiddlewalkError, OSError) as error:
        sys.exit(f"{PROBLEM}{error}")
    sys.stdout.flush()
    os._exit(0)  # every file is closed; unloading the libraries would only take time
