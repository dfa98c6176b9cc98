# config -> solved pieces and shards -> tables -> figures -> report

import gc
import sys

from snakemake.utils import min_version

min_version("9.27")
sys.path.insert(0, f"{workflow.current_basedir}/workflow")
gc.disable()  # Python would search the libraries for garbage again and again as they load

from riddlewalk.pipeline.plan import outputs
from riddlewalk.pipeline.session import start
from riddlewalk.pipeline.snakemake_adapter import stop_waiting

# Reads and checks the config, and works out which files it asks for.
plan, terminal = start(workflow, config)
paths, book = plan.paths, plan.book
gc.freeze()
gc.enable()


# An importing workflow's `prefix:` is already in the plan's paths. local() stops Snakemake from
# adding it a second time.
rule all:
    input:
        local(plan.needs("all")),
    localrule: True


rule tables:
    input:
        local(plan.needs("tables")),
    localrule: True


rule figures:
    input:
        local(plan.needs("figures")),
    localrule: True


rule prune:
    log:
        local(paths.root / "logs/prune.log"),
    localrule: True
    params:
        worker=book.worker,
        order=lambda w, output: plan.prune_order,
    shell:
        "{params.worker:q} prune {params.order:q} 2>&1 | tee {log:q}"


include: "workflow/rules/compute.smk"
include: "workflow/rules/publish.smk"


# The hooks only tidy the display. No result and no exit status depends on them.
onsuccess:
    stop_waiting()


onerror:
    terminal.fail()
    stop_waiting()
