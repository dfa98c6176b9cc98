# The heavy work, which can run on a cluster. Each output's folder is named by a key: a digest of
# the settings and code behind it. So a change asks for new files, and old ones can be used again.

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
        mem_mb=lambda w, attempt: book.megabytes(w.key, attempt),
        runtime=lambda w, attempt: book.minutes(w.key, attempt),
    params:
        worker=book.worker,
        order=book.by_key,
    shell:
        "{params.worker:q} compute.solve {params.order:q} {output:q} >{log:q} 2>&1"


# An exact answer of a few seconds is not worth a place in a cluster's queue.
rule solve_whole:
    output:
        piece=local(PIECE),
    log:
        local(paths.log(PIECE)),
    wildcard_constraints:
        part="whole",
    priority: 3
    retries: 0  # a search that was refused would be refused again
    localrule: True
    params:
        worker=book.worker,
        order=book.by_key,
    shell:
        "{params.worker:q} compute.solve {params.order:q} {output:q} >{log:q} 2>&1"


# A piece is ancient() because solving it again gives the same answer, and so the same shard.
rule simulate_shard:
    input:
        pieces=lambda w: ancient(local(book.pieces_before(w.key, paths.shard(**w)))),
    output:
        shard=local(SHARD),
    log:
        local(paths.log(SHARD)),
    priority: 2
    resources:
        mem_mb=lambda w, attempt: book.megabytes(w.key, attempt),
        runtime=lambda w, attempt: book.minutes(w.key, attempt, int(w.stop) - int(w.first)),
    params:
        worker=book.worker,
        order=book.by_key,
    shell:
        "{params.worker:q} compute.simulate {params.order:q} {output:q} {wildcards.first}"
        " {wildcards.stop} >{log:q} 2>&1"


# The light points of a sweep share a job. Its output is a receipt and not their files, because
# Snakemake deletes a job's outputs first, and most of them may be there already.
rule simulate_batch:
    input:
        pieces=lambda w: ancient(local(book[w.key]["after"])),
    output:
        receipt=local(BATCH),
    log:
        local(paths.log(BATCH)),
    resources:
        mem_mb=lambda w, attempt: book.megabytes(w.key, attempt),
        runtime=lambda w, attempt: book.minutes(w.key, attempt),
    params:
        worker=book.worker,
        order=book.by_key,
    shell:
        "{params.worker:q} compute.batch {params.order:q} {output:q} >{log:q} 2>&1"
