"""The script that every rule starts: `worker.py JOB SPEC [ARGUMENT ...]`.

It loads the package that it is part of by its location. Putting that on the module path could hide
the libraries that a cluster supplies through PYTHONPATH.
"""

import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

if __name__ == "__main__":
    spec = spec_from_file_location("riddlewalk", Path(__file__).parents[1] / "__init__.py")
    assert spec and spec.loader
    sys.modules["riddlewalk"] = package = module_from_spec(spec)
    spec.loader.exec_module(package)
    import_module("riddlewalk.pipeline.jobs").main(*sys.argv[1:])
