"""A puzzle of the user's own: a Python class with a start, weighted moves and outcomes."""
