# Which of three drafts of a board lasts nearest to 12 rounds, and how fair is it?
#   snakemake --cores 2 --configfile config/examples/drafts.yaml
games: []   # leave out the default runs
scenarios:
  - name: drafts
    game: race
    players: 3
    board_length: 50
    overshoot: bounce
    sweep:
      version:
        Prototype: {jumps: prototype.csv}
        Gentler: {jumps: gentler.csv, roll_again: [6]}
        Quick: {jumps: gentler.csv, roll_again: [6], overshoot: leave}
