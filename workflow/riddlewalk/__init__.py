"""Random-walk puzzles from The Riddler, simulated and solved exactly.

The names below are the public interface. Every submodule is private.
"""

from riddlewalk.api import exact, read, simulate
from riddlewalk.errors import RiddlewalkError

__version__ = "1.0.0"
__all__ = ["RiddlewalkError", "__version__", "exact", "read", "simulate"]
