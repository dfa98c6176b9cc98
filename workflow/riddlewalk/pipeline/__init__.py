"""The Snakemake side: what to make, what is current, the jobs, and the terminal."""
