"""Random-walk puzzles from The Riddler, simulated and solved exactly.

The names below are the public interface. Every submodule is private.
"""

from riddlewalk.about import SNAKEFILE, __version__
from riddlewalk.api import draw, exact, read, simulate
from riddlewalk.errors import RiddlewalkError

__all__ = ["SNAKEFILE", "RiddlewalkError", "__version__", "draw", "exact", "read", "simulate"]
