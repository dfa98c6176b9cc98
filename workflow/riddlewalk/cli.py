"""The `riddlewalk` command: Snakemake, with this pipeline, in the current folder."""

import argparse
import os
import sys
from pathlib import Path

from riddlewalk.about import HOME, __version__
from riddlewalk.errors import RiddlewalkError
from riddlewalk.pipeline.command_line import separate, snakemake_command
from riddlewalk.pipeline.paths import CONFIG
from riddlewalk.store.atomic import write_text

TARGETS = ("all", "tables", "figures", "prune")

DESCRIPTION = """\
Simulate and solve random-walk puzzles from The Riddler. Tables, figures and report.html go to
results/ in the current folder. config/config.yaml there, if it exists, overrides the defaults."""

EXAMPLES = """\
Every other argument goes to Snakemake (see `snakemake --help`):
  riddlewalk --cores 2                                   everything
  riddlewalk --cores 2 figures                           or just `tables`
  riddlewalk --cores 2 --config students=12 trials=1e7   change settings for one run
  riddlewalk --cores 2 --configfile mine.yaml            or take them from a file
  riddlewalk --cores 2 --configfile figure.png           make a figure or a table again
  riddlewalk --cores 2 prune                             delete results that are no longer used
  riddlewalk --cores 2 --verbose                         show all that Snakemake says
  riddlewalk -n                                          show what would run
  riddlewalk --profile profiles/slurm                    on a cluster (needs the slurm extra)"""


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="riddlewalk",
        usage="riddlewalk [--write-config [FILE]] [--verify PATH] [Snakemake's arguments]",
        description=DESCRIPTION,
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"riddlewalk {__version__}")
    parser.add_argument(
        "--write-config",
        nargs="?",
        const=CONFIG,
        type=Path,
        metavar="FILE",
        help=f"write the commented default config to {CONFIG}, or FILE (- prints it)",
    )
    parser.add_argument(
        "--verify",
        type=Path,
        metavar="PATH",
        help="make a results folder, a table or a figure again, and say what agrees",
    )
    own, others = parser.parse_known_args()
    try:
        if own.write_config:
            _write_config(own.write_config)
        elif own.verify:
            os.environ.pop("MPLBACKEND", None)  # Jupyter names one that may not be installed here
            from riddlewalk.verify import verify  # it imports pyarrow

            sys.exit(verify(own.verify, others))
        else:
            _run(others)
    except (RiddlewalkError, OSError) as error:
        sys.exit(f"riddlewalk: {error}")


def _run(arguments: list[str]) -> None:
    """Replace this process by Snakemake."""
    given, words = separate(arguments, Path.cwd())
    for path in map(Path, given.files):
        is_result = "results" in path.parts and path.suffix != ".yaml"
        if not path.exists() and (path.name in TARGETS or (is_result and len(given.files) > 1)):
            raise RiddlewalkError(
                f"--configfile: took `{os.path.relpath(path)}` for another config file. Put a "
                "target before --configfile."
            )
    command, environment = snakemake_command(given, words)
    os.execve(command[0], command, environment)


def _write_config(path: Path) -> None:
    text = (HOME / CONFIG).read_text(encoding="utf-8")
    if path == Path("-"):
        print(text, end="")
    elif path.exists():
        raise RiddlewalkError(f"{path} already exists. Move it, or name another file.")
    else:
        write_text(path, text)
        print(f"Wrote {path}")
