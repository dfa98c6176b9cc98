import random


def play():
    """How many random numbers does it take for their sum to pass 1?"""
    total = count = 0
    while total <= 1:
        total, count = total + random.random(), count + 1
    return count
