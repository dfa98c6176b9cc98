"""What all games share: random streams, batches of games, compiled kernels and statistics."""
