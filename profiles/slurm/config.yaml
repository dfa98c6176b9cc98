# snakemake --profile profiles/slurm. See docs/cluster.md.
executor: slurm
jobs: 100
local-cores: 2
retries: 2
latency-wait: 30

# This suits a cluster without an accounting database, where sacct would hang.
slurm-status-command: squeue
