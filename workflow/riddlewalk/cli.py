"""The `riddlewalk` command: Snakemake, with this pipeline, in the current folder."""

import argparse
import os
import sys
from pathlib import Path

from riddlewalk import __version__
from riddlewalk.atomic import write_text
from riddlewalk.config.reading import read_file
from riddlewalk.errors import RiddlewalkError
from riddlewalk.locations import DEFAULT_CONFIG, LOCAL_CONFIG, PIPELINE

DESCRIPTION = """\
Simulate and solve random-walk puzzles from The Riddler. Tables, figures and report.html go to
results/ in the current folder. config/config.yaml there, if it exists, overrides the defaults."""

EXAMPLES = """\
Every other argument goes to Snakemake (see `snakemake --help`):
  riddlewalk --cores 2                                   everything
  riddlewalk --cores 2 figures                           or just `tables`
  riddlewalk --cores 2 --config students=12 trials=1e7   change settings for one run
  riddlewalk --cores 2 --configfile mine.yaml            or take them from a file
  riddlewalk -n                                          show what would run
  riddlewalk --profile profiles/slurm                    on a cluster (needs the slurm extra)"""


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="riddlewalk",
        usage="riddlewalk [--write-config [FILE]] [Snakemake's arguments]",
        description=DESCRIPTION,
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"riddlewalk {__version__}")
    parser.add_argument(
        "--write-config",
        nargs="?",
        const=LOCAL_CONFIG,
        type=Path,
        metavar="FILE",
        help=f"write the commented default config to {LOCAL_CONFIG}, or FILE (- prints it)",
    )
    parser.add_argument(
        "--configfile", "--configfiles", nargs="+", type=Path, help=argparse.SUPPRESS
    )
    own, _ = parser.parse_known_args()
    try:
        if own.write_config:
            return _write_config(own.write_config)
        for path in own.configfile or ():  # Snakemake's own complaints name no line
            read_file(path)
    except RiddlewalkError as error:
        sys.exit(f"riddlewalk: {error}")
    snakemake = [
        sys.executable,
        "-P",
        "-m",
        "snakemake",
        "--snakefile",
        str(PIPELINE / "Snakefile"),
    ]
    os.execv(sys.executable, snakemake + [_with_packaged_profile(word) for word in sys.argv[1:]])


def _with_packaged_profile(word: str) -> str:
    profile = "profiles/slurm"
    if word.removeprefix("--profile=") == profile and not Path(profile).exists():
        return word.replace(profile, str(PIPELINE / profile))
    return word


def _write_config(path: Path) -> None:
    text = DEFAULT_CONFIG.read_text(encoding="utf-8")
    if path == Path("-"):
        print(text, end="")
    elif path.exists():
        raise RiddlewalkError(f"{path} already exists. Move it, or name another file.")
    else:
        write_text(path, text)
        print(f"Wrote {path}")
