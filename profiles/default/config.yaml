# Snakemake reads this on every run, beside any other profile. No result depends on it.
rerun-incomplete: true            # after Ctrl-C, the same command resumes
rerun-triggers: mtime             # keys and stamps do the rest, and more exactly
scheduler: greedy                 # shards are alike, so the ILP solver would only take time
