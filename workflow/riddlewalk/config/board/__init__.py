"""The keys of the board game."""

from riddlewalk.config.board.keys import BoardKeys

KEYS = BoardKeys
