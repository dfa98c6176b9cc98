# What do more coins buy, if no two may be neighbours? And how good is the obvious guess with three?
#   snakemake --cores 2 --configfile config/examples/more_coins.yaml
games: []   # leave out the default runs
scenarios:
  - {name: more_coins, game: board, min_gaps: [2], sweep: {coins: [1, 2, 3, 5, 7, 10]}}
  # 5, 6 and 11 are the three likeliest single spaces.
  - {name: guess, game: board, min_gaps: [1], top: 5, placements: [[5, 6, 11], [10, 20]]}
