# settings -> shards (counts) -> tables (counts beside exact values) -> figures -> report

import sys

from snakemake.utils import min_version

min_version("9.27")
sys.path.insert(0, f"{workflow.basedir}/workflow")

from riddlewalk import layout
from riddlewalk.plan import WORKER, make_plan

# In place of `configfile:` and `config`, which would already have read 010 as 8.
plan = make_plan(workflow.overwrite_configfiles, workflow.config_settings.config_args)

# Every job is one order, piped to riddlewalk.jobs. Its messages go to the terminal and its log.
RUN_ORDER = "printf %s {params.order:q} | {WORKER} 2>&1 | tee {log:q} >&2"


rule all:
    default_target: True
    input:
        plan.all_tables(),
        plan.all_figures(),
        layout.REPORT,
        layout.report_stamp(plan.scenarios),
    localrule: True


rule tables:
    input:
        plan.all_tables(),
    localrule: True


rule figures:
    input:
        plan.all_figures(),
    localrule: True


include: "workflow/rules/simulate.smk"
include: "workflow/rules/publish.smk"


if workflow.is_main_process:
    plan.announce_work()


onsuccess:
    plan.announce_answers()
