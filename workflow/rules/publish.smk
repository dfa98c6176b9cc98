# Each scenario has its own rules, because the names of its stamps depend on its settings.
# The stamp's name also ends each command. Snakemake reruns a command that has changed, which
# keeps a file fresh even when it is asked for by name, without its stamp.

for scenario in plan.scenarios:

    rule:
        name:
            f"merge_tables_{scenario.game}_{scenario.name}"
        input:
            counts=ancient(plan.merged(scenario)),
        output:
            tables=plan.tables(scenario),
            stamp=layout.tables_stamp(scenario),
        log:
            f"results/logs/merge_tables/{scenario.game}/{scenario.name}.log",
        priority: 1
        localrule: True
        resources:
            mem_mb=500,
            runtime=30,
        params:
            order=lambda w, output, scenario=scenario: plan.tables_order(scenario),
        shell:
            RUN_ORDER + f" # {layout.tables_stamp(scenario).name}"

    rule:
        name:
            f"draw_figures_{scenario.game}_{scenario.name}"
        input:
            tables=layout.table_paths(scenario, "parquet"),
            stamp=layout.tables_stamp(scenario),
        output:
            figures=report(
                layout.figure_paths(scenario), category=scenario.game, subcategory=scenario.name
            ),
            previews=plan.hidden_previews(scenario),
            stamp=layout.figures_stamp(scenario),
        log:
            f"results/logs/draw_figures/{scenario.game}/{scenario.name}.log",
        localrule: True
        resources:
            mem_mb=500,
            runtime=30,
        params:
            order=lambda w, output, scenario=scenario: plan.figures_order(scenario),
        shell:
            RUN_ORDER + f" # {layout.figures_stamp(scenario).name}"


rule write_report:
    input:
        tables=plan.all_tables(),
        figures=plan.all_figures() + plan.previews(),
    output:
        page=layout.REPORT,
        stamp=layout.report_stamp(plan.scenarios),
    log:
        "results/logs/write_report.log",
    localrule: True
    resources:
        mem_mb=500,
        runtime=30,
    params:
        order=lambda w, output: plan.report_order(),
    shell:
        RUN_ORDER + f" # {layout.report_stamp(plan.scenarios).name}"
