# How long does Chutes and Ladders last, and which spaces does the token visit?
#   snakemake --cores 2 --configfile config/examples/chutes_and_ladders.yaml
games: []   # leave out the default runs
scenarios:
  - name: chutes_and_ladders
    game: board
    title: Chutes and Ladders
    board_length: 100
    overshoot: stay   # space 100 takes an exact roll
    jumps: {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100,
            16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
    need: all         # space 100 is certain, so needing just one coin is no puzzle
