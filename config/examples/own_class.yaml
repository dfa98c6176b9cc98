# Your own class, from a seating plan, with the games that it really played and one to watch.
#   snakemake --cores 2 --configfile config/examples/own_class.yaml
games: []   # leave out the default runs
scenarios:
  - name: own_class
    game: hot_potato
    seating: class.csv
    tallies: {Rowan: 3, Yew: 2, Alder: 1, Birch: 2, Spruce: 1, Poplar: 1}   # made up
    animate: true
