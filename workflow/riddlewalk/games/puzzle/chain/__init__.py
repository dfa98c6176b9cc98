"""A puzzle given as the class `Puzzle`: a Markov chain, which is listed state by state."""
