"""A puzzle given as the function `play`, which plays one game with the usual generators."""
