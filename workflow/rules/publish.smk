# The files that people open, which have fixed names. Each set of them has a stamp, which records
# what they were made from, and a marker, which is newer than they are if they are stale. See
# docs/development.md.
#
# Games have different tables and figures, so each scenario gets two rules of its own. The
# longest drawing starts first, so that no core is left to finish it alone.

for tables, figures in zip(plan.tables, plan.figures):

    # With update(), the old tables stay until the job has put their settings in the history.
    rule:
        name:
            f"merge_tables_{tables.rule_name}"
        input:
            pieces_and_shards=local(tables.inputs),
            marker=local(tables.marker),
        output:
            tables=[update(local(path)) for path in tables.files],
            stamp=local(tables.stamp),
        log:
            local(paths.log(tables.stamp)),
        priority: 1
        retries: 0
        localrule: True
        params:
            worker=book.worker,
            order=lambda w, output: plan.orders[Path(output.stamp)],
        shell:
            "{params.worker:q} tabulate {params.order:q} >{log:q} 2>&1"

    rule:
        name:
            f"draw_figures_{figures.rule_name}"
        input:
            tables=local(figures.inputs),
            marker=local(figures.marker),
        output:
            figures=[report(local(path), category=figures.name) for path in figures.files],
            stamp=local(figures.stamp),
        log:
            local(paths.log(figures.stamp)),
        priority: -1 / figures.seconds
        localrule: True
        params:
            worker=book.worker,
            order=lambda w, output: plan.orders[Path(output.stamp)],
        shell:
            "{params.worker:q} draw {params.order:q} >{log:q} 2>&1"


rule write_report:
    input:
        tables_and_figures=local(plan.report.inputs),
        marker=local(plan.report.marker),
    output:
        page=local(paths.report),
        stamp=local(plan.report.stamp),
    log:
        local(paths.log(plan.report.stamp)),
    localrule: True
    params:
        worker=book.worker,
        order=lambda w, output: plan.orders[Path(output.stamp)],
    shell:
        "{params.worker:q} report {params.order:q} >{log:q} 2>&1"


# Fails unless all of a target is current. It then writes config.yaml and datapackage.json. So exit
# status 0 rests on Snakemake having made an input, and on no hook or log message.
rule finish_run:
    input:
        lambda w: local(outputs(plan.targets[w.target])),
    output:
        ticket=local(paths.ticket("{target}")),
    log:
        local(paths.root / "logs/finish_{target}.log"),
    retries: 0
    localrule: True
    params:
        worker=book.worker,
        order=lambda w, output: plan.orders[Path(output.ticket)],
    shell:
        "{params.worker:q} finish {params.order:q} {output:q} >{log:q} 2>&1"
