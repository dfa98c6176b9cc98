"""All that knows of Snakemake: what to make, what is current, the jobs, and the terminal."""
