"""Speed, each figure measured beside its baseline. Run `make bench`."""
