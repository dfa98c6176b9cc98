"""The `riddlewalk` command: Snakemake, with this pipeline, in the current folder."""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from riddlewalk.about import HOME, SNAKEFILE, __version__
from riddlewalk.errors import RiddlewalkError
from riddlewalk.pipeline.arguments import VARIABLE, separate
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
  riddlewalk --cores 2 prune                             delete results that are no longer used
  riddlewalk --cores 2 --verbose                         show all that Snakemake says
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
        const=CONFIG,
        type=Path,
        metavar="FILE",
        help=f"write the commented default config to {CONFIG}, or FILE (- prints it)",
    )
    own, _ = parser.parse_known_args()
    try:
        if own.write_config:
            return _write_config(own.write_config)
        given, words = separate(sys.argv[1:], Path.cwd())
        for path in map(Path, given.files):
            if not path.exists() and (path.name in TARGETS or "results" in path.parts):
                raise RiddlewalkError(
                    f"--configfile: took `{os.path.relpath(path)}` for another config file. Put a "
                    "target before --configfile."
                )
    except RiddlewalkError as error:
        sys.exit(f"riddlewalk: {error}")
    # Snakemake would parse the settings first, and fail on some without naming the cause.
    os.environ[VARIABLE] = json.dumps(given)
    _find_a_cache()
    # It would also take any folder here that is named `default` for this workflow's profile.
    ours = ["--workflow-profile", str(HOME / "profiles/default"), "--snakefile", SNAKEFILE]
    snakemake = [sys.executable, "-P", "-m", "snakemake", *ours]
    os.execv(sys.executable, [*snakemake, *map(_with_packaged_profile, words)])


def _find_a_cache() -> None:
    """Snakemake cannot start without a cache folder, which is usually in the home folder."""
    try:
        (folder := user_cache_path("snakemake")).mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        os.environ["XDG_CACHE_HOME"] = str(Path(".snakemake/cache").absolute())


def _with_packaged_profile(word: str) -> str:
    profile = "profiles/slurm"
    if word.removeprefix("--profile=") == profile and not Path(profile).exists():
        return word.replace(profile, str(HOME / profile))
    return word


def _write_config(path: Path) -> None:
    text = (HOME / CONFIG).read_text(encoding="utf-8")
    if path == Path("-"):
        print(text, end="")
    elif path.exists():
        raise RiddlewalkError(f"{path} already exists. Move it, or name another file.")
    else:
        write_text(path, text)
        print(f"Wrote {path}")
