"""Hot potato: the last student to hold the potato wins."""
