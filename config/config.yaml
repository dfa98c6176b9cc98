# riddlewalk's settings. Change one here, or for a single run:
#   snakemake --cores 2 --config students=12 trials=1e7
# These are the defaults, and a line counts as your own choice once you change it.
# config/README.md has the other keys, such as `sweep`, `title` and `precision`.

seed: 2017          # the same seed gives the same tables
trials: 2_000_000   # games simulated, per scenario; 0 for exact values only
shard_size: auto    # games per job; never changes a number in a table

# The games that run with the settings below, as the scenario "default". There is also `race`.
# For a game of your own, add a line such as `puzzle: craps.py`.
games: [hot_potato, board, coin_flips]

# Hot potato
students: 30
heads: 1/2          # chance of passing left: 0.6, 3/5 or 60%
passes: null        # instead of a coin, weights by offset: {-2: 1, -1: 1, 1: 1, 2: 1}
seating: circle     # or line, complete, grid 5x6, a plan such as class.xlsx, or pairs: [[0, 1], [1, 2]]

# The board game
board_length: 1000
coins: 3
die: d6             # or 2d6+1, 4d6kh3, faces [1, 1, 2, 5], or weights {1: 3, 6: 1}
min_gaps: [1, 2]    # a best and a worst ranking for each least distance between coins
top: 20             # rows in each ranking
placements: []      # your own, to score: [[5, 6, 11], [10, 20]]

# Coin flips
row_length: 100

formats: [png, svg] # of the figures; pdf too

# Further runs. Each has a name, a game and the keys that it changes:
#   scenarios:
#     - {name: two_dice, game: board, die: 2d6}
#     - {name: bias, game: hot_potato, sweep: {heads: [0.5, 0.51, 0.55]}}
scenarios: []
