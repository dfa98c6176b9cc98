# Snakemake reads this on every run, beside any other profile. No result depends on it.
rerun-incomplete: true            # after Ctrl-C, the same command resumes
scheduler: greedy                 # shards are alike, so the ILP solver would only take time
