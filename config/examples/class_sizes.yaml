# Does the size of the class matter? 19 students is The Riddler's cranberry sauce puzzle.
#   snakemake --cores 2 --configfile config/examples/class_sizes.yaml
games: []   # leave out the default runs
scenarios:
  - {name: class_sizes, game: hot_potato, sweep: {students: [5, 10, 19, 30, 60]}}
