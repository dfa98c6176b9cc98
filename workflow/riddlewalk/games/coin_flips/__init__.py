"""The row of flipped coins. No chance is involved."""
