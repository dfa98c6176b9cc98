from math import comb


def solve(problem, part, parts):
    pennies = problem["pennies"]
    return [comb(pennies, heads) / 2**pennies for heads in range(pennies + 1)]
