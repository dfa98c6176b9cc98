import numpy as np

from riddlewalk.chance.dealing import BLOCK, block_stream


def simulator(settings, seed):
    def count(games):
        block, skip = divmod(games.start, BLOCK)
        words = block_stream(seed, settings, block).random_raw(skip + len(games))[skip:]
        heads = np.bitwise_count(words >> np.uint64(64 - settings["pennies"]))
        return {"heads": np.bincount(heads, minlength=settings["pennies"] + 1)}

    return count
