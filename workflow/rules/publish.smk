# The files that people open, which have fixed names. Each set of them has a stamp, which records
# what they were made from, and a marker, which is newer than they are if they are stale. See
# docs/development.md.
#
# Games have different tables and figures, so each scenario gets its own two rules. Their priority
# puts them ahead of waiting shards, so that the figures are not all left to the very end.

for tables, figures in zip(plan.tables, plan.figures):

    rule:
        name:
            f"merge_tables_{tables.rule_name}"
        input:
            pieces_and_shards=local(tables.inputs),
            marker=local(tables.marker),
        output:
            tables=local(tables.files),
            stamp=local(tables.stamp),
        log:
            local(paths.log(tables.stamp)),
        priority: 2
        retries: 0
        localrule: True
        params:
            command=lambda w, output, key=tables.order_key: orders.command("tabulate", key),
        shell:
            "{params.command} >{log:q} 2>&1"

    rule:
        name:
            f"draw_figures_{figures.rule_name}"
        input:
            tables=local(figures.inputs),
            marker=local(figures.marker),
        output:
            figures=report(local(figures.files), category=figures.name),
            stamp=local(figures.stamp),
        log:
            local(paths.log(figures.stamp)),
        priority: 1
        localrule: True
        params:
            command=lambda w, output, key=figures.order_key: orders.command("draw", key),
        shell:
            "{params.command} >{log:q} 2>&1"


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
        command=lambda w, output: orders.command("report", plan.report.order_key),
    shell:
        "{params.command} >{log:q} 2>&1"
