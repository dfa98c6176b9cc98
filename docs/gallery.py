"""Redraw docs/figures from the default config and the examples. Run `make gallery`."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
PICTURES = {
    "config.yaml": {"hot_potato": "default/figures/hot_potato"},
    "examples/tilted_coin.yaml": {"tilted_coin": "tilts/figures/sweep"},
    "examples/class_sizes.yaml": {"class_sizes": "class_sizes/figures/sweep"},
    "examples/dice.yaml": {"dice": "dice/figures/sweep"},
    "examples/more_coins.yaml": {
        "more_coins": "more_coins/figures/sweep",
        "guess": "guess/figures/rankings",
    },
    "examples/classroom.yaml": {"classroom": "classroom/figures/hot_potato"},
    "examples/own_class.yaml": {"own_class": "own_class/figures/hot_potato"},
    "examples/horseshoe.yaml": {"horseshoe": "horseshoe/figures/hot_potato"},
    "examples/islands.yaml": {
        "islands": "islands/figures/hot_potato",
        "worksheet": "islands/figures/worksheet",
    },
    "examples/chutes_and_ladders.yaml": {"chutes_and_ladders": "chutes_and_ladders/figures/race"},
    "examples/drafts.yaml": {"drafts": "drafts/figures/sweep"},
}

RUNS = [(["--configfile", ROOT / "config" / file], each) for file, each in PICTURES.items()]
SWEEP = ["--config", "puzzle=stick.py", "trials=1e6", "sweep={pieces: 3..8}"]
RUNS.append((SWEEP, {"stick": "default/figures/sweep"}))
STICK = (ROOT / "docs/puzzle.md").read_text().split("```python\n")[1].partition("```")[0]

for settings, pictures in RUNS:
    with TemporaryDirectory() as folder:
        Path(folder, "stick.py").write_text(STICK)
        place = ["--snakefile", ROOT / "Snakefile", "--directory", folder]
        snakemake = [sys.executable, "-m", "snakemake", "figures", "--cores", "all"]
        subprocess.run([*snakemake, *place, *settings], check=True)
        for name, figure in pictures.items():
            (path,) = Path(folder).glob(f"results/*/{figure}.png")
            smaller = Image.open(path).convert("RGB").reduce(2)
            smaller.save(ROOT / "docs/figures" / f"{name}.png", optimize=True)
