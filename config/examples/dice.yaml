# Where do the coins go with another die? The last one never lands on an odd space.
#   snakemake --cores 2 --configfile config/examples/dice.yaml
games: []   # leave out the default runs
scenarios:
  - {name: dice, game: board, sweep: {die: [d4, d6, 2d6, d20, [2, 4, 6]]}}
