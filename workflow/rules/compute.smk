# The heavy work, which can run on a cluster. In each path, {key} is a hash of the game's rules, the
# seed where it matters, and the code. So other settings give other paths, a file here is never
# stale, and it is used again whenever its settings come back.


# Solves one part of a large exact answer. It reads no file.
rule solve_piece:
    output:
        "results/solved/{game}/{key}/{part}.json",
    log:
        "results/logs/solved/{game}/{key}/{part}.log",
    wildcard_constraints:
        part=r"\d+-of-\d+",
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        worker=worker,
        spec=compute_spec,
    shell:
        "{params.worker:q} compute.solve {params.spec:q} {output:q} >{log:q} 2>&1"


# Solves an exact answer of a few seconds, which is not worth a place in a cluster's queue.
rule solve_whole:
    output:
        "results/solved/{game}/{key}/whole.json",
    log:
        "results/logs/solved/{game}/{key}/whole.log",
    priority: 3
    retries: 0  # a search that was refused would be refused again
    localrule: True
    params:
        worker=worker,
        spec=compute_spec,
    shell:
        "{params.worker:q} compute.solve {params.spec:q} {output:q} >{log:q} 2>&1"


# Plays the games from {first} to {stop} - 1, and writes their counts.
rule simulate_shard:
    input:
        pieces_for_shard,
    output:
        "results/shards/{game}/{key}/{first}-{stop}.parquet",
    log:
        "results/logs/shards/{game}/{key}/{first}-{stop}.log",
    wildcard_constraints:
        first=r"\d+",
        stop=r"\d+",
    priority: 2
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        worker=worker,
        spec=compute_spec,
    shell:
        "{params.worker:q} compute.simulate {params.spec:q} {output:q} {wildcards.first}"
        " {wildcards.stop} >{log:q} 2>&1"


# Writes the pieces and shards of a sweep's light points in one job. Its output is only a done flag,
# because Snakemake deletes a job's outputs first, and most of those files may be there already.
rule simulate_batch:
    input:
        pieces_for_batch,
    output:
        "results/batches/{key}.json",
    log:
        "results/logs/batches/{key}.log",
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        worker=worker,
        spec=compute_spec,
    shell:
        "{params.worker:q} compute.batch {params.spec:q} {output:q} >{log:q} 2>&1"
