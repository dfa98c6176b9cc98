"""Exact answers. An edit here solves the pieces again, and replays no shard."""
