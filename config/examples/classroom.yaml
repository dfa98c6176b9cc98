# Where should I sit in a 5x6 classroom? The teacher has the front left corner.
#   snakemake --cores 2 --configfile config/examples/classroom.yaml
games: []   # leave out the default runs
scenarios:
  - {name: classroom, game: hot_potato, seating: grid 5x6}
