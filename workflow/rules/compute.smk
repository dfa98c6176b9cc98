# The heavy work, which can run on a cluster. Each output's folder is named by a key: a digest of
# the settings and code behind it. So a change asks for new files, and old ones can be used again.
#
# Every `command` takes `output` as an argument. Snakemake then keeps no record of it, and moving
# the interpreter or the checkout reruns nothing.

PIECE = paths.piece("{game}", "{key}", "{part}")
SHARD = paths.shard("{game}", "{key}", "{first}", "{stop}")
BATCH = paths.batch("{key}")


wildcard_constraints:
    game=r"\w+",
    key="[0-9a-f]{16}",
    first=r"\d+",
    stop=r"\d+",


rule solve_piece:
    output:
        piece=local(PIECE),
    log:
        local(paths.log(PIECE)),
    wildcard_constraints:
        part=r"\d+-of-\d+",
    resources:
        mem_mb=lambda w, attempt: orders.megabytes(w.key, attempt),
        runtime=lambda w, attempt: orders.minutes(w.key, attempt),
    params:
        command=lambda w, output: orders.command("solve", w.key, output.piece),
    shell:
        "{params.command} >{log:q} 2>&1"


# An exact answer of a few seconds is not worth a place in a cluster's queue.
rule solve_whole:
    output:
        piece=local(PIECE),
    log:
        local(paths.log(PIECE)),
    wildcard_constraints:
        part="whole",
    priority: 2
    retries: 0  # a search that was refused would be refused again
    localrule: True
    params:
        command=lambda w, output: orders.command("solve", w.key, output.piece),
    shell:
        "{params.command} >{log:q} 2>&1"


# A piece is ancient() because solving it again gives the same answer, and so the same shard.
rule simulate_shard:
    input:
        pieces=lambda w: ancient(local(orders.pieces_before(w.key, paths.shard(**w)))),
    output:
        shard=local(SHARD),
    log:
        local(paths.log(SHARD)),
    resources:
        mem_mb=lambda w, attempt: orders.megabytes(w.key, attempt),
        runtime=lambda w, attempt: orders.minutes(w.key, attempt, int(w.stop) - int(w.first)),
    params:
        command=lambda w, output: orders.command("simulate", w.key, output.shard, w.first, w.stop),
    shell:
        "{params.command} >{log:q} 2>&1"


# The light points of a sweep share a job. Its output is a receipt and not their shards, because
# Snakemake deletes a job's outputs first, and most of those shards may be there already.
rule simulate_batch:
    input:
        pieces=lambda w: ancient(local(orders[w.key]["after"])),
    output:
        receipt=local(BATCH),
    log:
        local(paths.log(BATCH)),
    resources:
        mem_mb=lambda w, attempt: orders.megabytes(w.key, attempt),
        runtime=lambda w, attempt: orders.minutes(w.key, attempt),
    params:
        command=lambda w, output: orders.command("batch", w.key, output.receipt),
    shell:
        "{params.command} >{log:q} 2>&1"
