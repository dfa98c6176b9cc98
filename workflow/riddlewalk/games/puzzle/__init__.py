"""A puzzle of the user's own: a function that plays one game, or a Markov chain as a class."""
