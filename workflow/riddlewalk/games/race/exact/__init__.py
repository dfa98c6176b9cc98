"""The exact answer. It shares only the rules with the simulator, so each checks the other."""
