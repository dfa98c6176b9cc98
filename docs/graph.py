"""Draw docs/figures/graph.png, the jobs of the default run. Run `make gallery`."""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]

with TemporaryDirectory() as folder:
    place = ["--snakefile", ROOT / "Snakefile", "--directory", folder]
    graph = subprocess.check_output([sys.executable, "-m", "snakemake", "--dag", *place], text=True)
graph = re.sub(r"\\nkey: \w+", "", graph)  # it changes with the code
# tred leaves out an arrow that others imply.
graph = subprocess.check_output(["tred"], input=graph, text=True)
picture = ["dot", "-Tpng", "-Gdpi=110", "-o", ROOT / "docs/figures/graph.png"]
subprocess.run(picture, input=graph, text=True, check=True)
