# A key is a digest of the settings and code behind a file, so what has the right name is current.


wildcard_constraints:
    key="[0-9a-f]{16}",
    first=r"\d+",
    stop=r"\d+",


rule search_board:
    output:
        ranking=layout.search_path("{key}"),
    log:
        "results/logs/search_board/{key}.log",
    priority: 2
    retries: 0  # a search that was refused would be refused again
    localrule: True
    resources:
        mem_mb=500,
        runtime=30,
    params:
        order=lambda w, output: orders.search(plan.run(w.key)),
    shell:
        RUN_ORDER


rule simulate_shard:
    input:
        ranking=lambda w: ancient(layout.searches(plan.run(w.key))),
    output:
        shard=layout.shard_path("{game}", "{key}", "{first}", "{stop}"),
    log:
        "results/logs/simulate_shard/{game}/{key}/{first}-{stop}.log",
    resources:
        mem_mb=lambda w, attempt: plan.megabytes(w.key, attempt),
        runtime=lambda w, attempt: plan.minutes(w.key, int(w.stop) - int(w.first), attempt),
    params:
        order=lambda w, output: orders.simulate(plan.run(w.key), w.first, w.stop),
    shell:
        RUN_ORDER
