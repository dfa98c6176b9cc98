# Snakemake reads this on every run, beside any other profile.
rerun-incomplete: true            # after Ctrl-C, the same command resumes
rerun-triggers: mtime             # digests in file names do the rest, and more exactly
scheduler: greedy                 # shards are alike, so the ILP solver would only take time
