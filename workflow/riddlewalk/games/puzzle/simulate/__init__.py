"""Play a user's puzzle."""

from riddlewalk.games.puzzle.simulate.chain import ChainSimulator

simulator = ChainSimulator
