"""The files under results/: how each kind is written, checked and read."""
