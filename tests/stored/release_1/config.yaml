# results.tar.xz is the results folder that commit 840ed78 made from this file, with its PNG files
# and its report emptied to save space. Never make it again with later code.
seed: 7
trials: 70_000      # into the second block of games
board_length: 60
top: 4
formats: [png]
scenarios:
  - {name: tilted, game: hot_potato, students: 9, heads: 3/5, shard_size: 30_000}
  - {name: long, game: hot_potato, students: 300, trials: 50}
  - {name: one, game: hot_potato, students: 1, trials: 10}
  - name: passes
    game: hot_potato
    students: 6
    sweep: {passes: [{-2: 1, -1: 1, 1: 1, 2: 1}, {-1: 1, 0: 1, 1: 1}, {1: 2, 6: 1}, {1: 5, 3: 1}]}
  - name: rooms
    game: hot_potato
    sweep: {seating: [grid 3x3, grid 3x4, grid 4x5, grid 9x9, [[0, 1], [1, 2], [2, 0], [2, 3]]]}
  - {name: plain, game: hot_potato, trials: 500, sweep: {seating: [line, complete], students: [5, 300]}}
  - {name: coins, game: hot_potato, students: 4, sweep: {heads: [0, 0.51], seed: [1, 2], trials: [3, 900]}}
  - {name: own, game: board, board_length: 1200, coins: 2, trials: 999, placements: [[5, 6, 11], [1100]]}
  - {name: dice, game: board, min_gaps: [3], sweep: {die: [D4, 2d6, [2, 4, 6], {1: 3, 6: 1}], coins: [1, 4]}}
  - {name: rows, game: coin_flips, sweep: {row_length: [1, 50]}}
