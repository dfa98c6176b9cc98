# The files that people open. Their names stay the same when the settings change, so each rule has:
#
# - a manifest among its outputs, with a hash of the settings and code and a checksum of each file;
# - a stale flag among its inputs. The plan dates it in the future if the manifest does not match,
#   which makes Snakemake run the rule;
# - update() around its outputs, so that Snakemake does not delete them. The job replaces them, and
#   first moves any that a user has edited to results/edited/.
#
# Games have different tables and figures, so each scenario gets two rules of its own.

for tables, figures in zip(plan.tables, plan.figures):
    scenario = tables.name  # such as board/default
    suffix = "_".join(Path(scenario).parts)

    # Adds up a scenario's shards and writes its tables, with the exact values beside the counts:
    # results/<game>/<scenario>/tables/<table>.parquet and .csv.
    rule:
        name:
            f"merge_tables_{suffix}"
        input:
            pieces_and_shards=local(tables.inputs),
            stale_flag=local(tables.stale_flag),
        output:
            tables=update(without_prefix(tables)),
            manifest=update(f"results/{scenario}/.tables.json"),
        log:
            f"results/logs/{scenario}/tables.log",
        priority: 1
        retries: 0
        localrule: True
        params:
            worker=worker,
            spec=publish_spec,
            scenario=scenario_name,
        shell:
            "{params.worker:q} tabulate {params.spec:q} {params.scenario:q} >{log:q} 2>&1"

    # Reads a scenario's tables and draws results/<game>/<scenario>/figures/<figure>.<format>.
    rule:
        name:
            f"draw_figures_{suffix}"
        input:
            tables=local(tables.outputs),
            stale_flag=local(figures.stale_flag),
        output:
            figures=report(update(without_prefix(figures)), category=scenario),
            manifest=update(f"results/{scenario}/.figures.json"),
        log:
            f"results/logs/{scenario}/figures.log",
        priority: -1 / figures.seconds  # the longest first, so that no core finishes it alone
        localrule: True
        params:
            worker=worker,
            spec=publish_spec,
            scenario=scenario_name,
        shell:
            "{params.worker:q} draw {params.spec:q} {params.scenario:q} >{log:q} 2>&1"


# Reads every scenario's tables and figures, and writes one page with all the answers.
rule write_report:
    input:
        tables_and_figures=local(plan.report.inputs),
        stale_flag=local(plan.report.stale_flag),
    output:
        page=update("results/report.html"),
        manifest=update("results/.report.json"),
    log:
        "results/logs/report.log",
    localrule: True
    params:
        worker=worker,
        spec=publish_spec,
    shell:
        "{params.worker:q} report {params.spec:q} >{log:q} 2>&1"


# Writes the settings that made the tables, and a description of every CSV file.
rule record_run:
    input:
        tables=local(plan.records.inputs),
        stale_flag=local(plan.records.stale_flag),
    output:
        recipe=update("results/config.yaml"),
        datapackage=update("results/datapackage.json"),
        manifest=update("results/.records.json"),
    log:
        "results/logs/records.log",
    priority: -100  # after the figures have started, since it is quick
    localrule: True
    params:
        worker=worker,
        spec=publish_spec,
    shell:
        "{params.worker:q} record {params.spec:q} >{log:q} 2>&1"


# Checks a target's files against their manifests, and writes the done flag that the target waits
# for. It fails if one is stale, if the config was edited during the run, or if a simulation
# disagrees with the exact answer. So exit status 0 rests on no hook, and holds in a module too.
rule finish_run:
    input:
        files_to_check,
    output:
        done_flag=local(plan.paths.done_flag("{target}")),
    log:
        "results/logs/finish_{target}.log",
    retries: 0
    localrule: True
    params:
        worker=worker,
        spec=publish_spec,
    shell:
        "{params.worker:q} finish {params.spec:q} {wildcards.target:q} >{log:q} 2>&1"
