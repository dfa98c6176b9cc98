# How far does a slightly unfair coin tilt the circle?
#   snakemake --cores 2 --configfile config/examples/tilted_coin.yaml
games: []   # leave out the default runs
scenarios:
  - {name: tilted, game: hot_potato, heads: 51%}
  - {name: tilts, game: hot_potato, sweep: {heads: [0.5, 0.51, 0.52, 0.55]}}
