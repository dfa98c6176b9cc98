"""Random numbers, and playing games in batches. It knows no game."""
