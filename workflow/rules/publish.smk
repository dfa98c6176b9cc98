# Each scenario has its own rules, because the names of its stamps depend on its settings.
# They go ahead of waiting shards, so that the last figures are not all drawn at the very end.

for scenario in plan.scenarios:

    rule:
        name:
            f"merge_tables_{scenario.game}_{scenario.name}"
        input:
            counts=ancient(layout.table_inputs(scenario)),
            nudge=plan.nudge(layout.tables_stamp(scenario)),
        output:
            tables=layout.table_paths(scenario),
            stamp=layout.tables_stamp(scenario),
        log:
            f"results/logs/merge_tables/{scenario.game}/{scenario.name}.log",
        priority: 2
        localrule: True
        resources:
            mem_mb=500,
            runtime=30,
        params:
            order=lambda w, output, scenario=scenario: orders.tabulate(scenario),
        shell:
            RUN_ORDER

    rule:
        name:
            f"draw_figures_{scenario.game}_{scenario.name}"
        input:
            tables=layout.table_paths(scenario),
            stamp=layout.tables_stamp(scenario),
            nudge=plan.nudge(layout.figures_stamp(scenario)),
        output:
            figures=report(
                layout.figure_paths(scenario), category=scenario.game, subcategory=scenario.name
            ),
            previews=layout.hidden_previews(scenario),
            stamp=layout.figures_stamp(scenario),
        log:
            f"results/logs/draw_figures/{scenario.game}/{scenario.name}.log",
        priority: 1
        localrule: True
        resources:
            mem_mb=500,
            runtime=30,
        params:
            order=lambda w, output, scenario=scenario: orders.draw(scenario),
        shell:
            RUN_ORDER


rule write_report:
    input:
        tables=plan.tables(),
        figures=plan.figures() + plan.previews(),
        nudge=plan.nudge(layout.report_stamp(plan.scenarios)),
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
        order=lambda w, output: orders.report(plan.scenarios),
    shell:
        RUN_ORDER
