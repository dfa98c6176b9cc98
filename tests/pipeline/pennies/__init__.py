"""A game for the tests: toss some pennies, and count the heads."""
