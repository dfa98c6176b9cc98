# settings -> shards (counts) -> tables (counts beside exact values) -> figures -> report

import sys

from snakemake.utils import min_version

min_version("9.27")
sys.path.insert(0, f"{workflow.basedir}/workflow")

from riddlewalk import announce, layout, orders
from riddlewalk.plan import Plan

# In place of `configfile:` and `config`, which would already have read 010 as 8.
plan = Plan.from_config(workflow.overwrite_configfiles, workflow.config_settings.config_args)

# Every job is one order, piped to riddlewalk.jobs. Its messages go to the terminal and its log.
# Each `order` takes `output` only so that Snakemake does not record it, which would import pandas.
RUN_ORDER = "printf %s {params.order:q} | {orders.WORKER} 2>&1 | tee {log:q} >&2"


rule all:
    default_target: True
    input:
        plan.tables(),
        plan.figures(),
        layout.REPORT,
        layout.report_stamp(plan.scenarios),
    localrule: True


rule tables:
    input:
        plan.tables(),
    localrule: True


rule figures:
    input:
        plan.figures(),
    localrule: True


include: "workflow/rules/simulate.smk"
include: "workflow/rules/publish.smk"


if workflow.is_main_process:
    announce.work(plan.scenarios)


onsuccess:
    announce.answers(plan.scenarios)


onerror:
    announce.problems()
