"""The keys of hot potato, and the files that they can name."""

from riddlewalk.config.hot_potato.keys import HotPotatoKeys

KEYS = HotPotatoKeys
