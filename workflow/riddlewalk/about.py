"""This release's number, and where its files outside the package are."""

from pathlib import Path

__version__ = "1.1.0"

# The folder of the Snakefile, rules, profiles and config. A wheel carries them inside the package.
_bundled = Path(__file__).resolve().with_name("bundled")
HOME = _bundled if _bundled.is_dir() else _bundled.parents[2]
SNAKEFILE = str(HOME / "Snakefile")
