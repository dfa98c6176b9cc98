"""Random-walk puzzles from The Riddler, simulated and solved exactly."""

__version__ = "1.0.0"
