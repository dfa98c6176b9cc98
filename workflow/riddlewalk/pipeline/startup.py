"""The Snakefile's way into the package."""

import gc
import sys
from typing import Any

from snakemake import PIP_DEPLOYMENTS_PATH


def start(workflow: Any, config: dict[str, Any]) -> Any:
    """Read the settings and plan the run, and return its `Session`.

    Python would search the libraries for garbage again and again while they load, so they are
    imported here, with the collector paused.
    """
    if PIP_DEPLOYMENTS_PATH in sys.path and workflow.modifier.is_main_snakefile():
        sys.path.remove(PIP_DEPLOYMENTS_PATH)  # it lies in the working folder; see launch.py
    gc.disable()
    try:
        from riddlewalk.pipeline.session import open_session

        return open_session(workflow, config)
    finally:
        gc.freeze()
        gc.enable()
