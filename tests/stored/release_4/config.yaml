# results.tar.xz is the results folder that release 1.3.0 made from this file, with
# `--config puzzle=craps.py` and without its logs. To save space its report and pictures are emptied,
# except race/drafts/figures/sweep.* and puzzle/craps/figures/puzzle.*, which hold recipes. Never make
# it again with later code.
seed: 13
trials: 3_000
games: []
formats: [png, svg, pdf]
figure_width: 85mm
scenarios:
  - {name: craps, game: puzzle, puzzle: craps.py, trials: 70_000, shard_size: 30_000}
  - name: drafts
    game: race
    board_length: 30
    sweep: {version: {First: {jumps: first.csv}, Second: {jumps: second.csv, miss_turns: {13: 1}}}}
  - {name: namesakes, game: hot_potato, names: [Ash, Elm, Ash, Fir], tallies: [Ash (B), Elm], panels: chances}
