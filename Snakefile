# config -> solved pieces and shards -> tables -> figures -> report

import sys

from snakemake.utils import min_version

min_version("9.27")
sys.path.insert(0, f"{workflow.current_basedir}/workflow")

from riddlewalk.pipeline.plan import outputs
from riddlewalk.pipeline.session import Session

# Reads and checks the config, and works out which files it asks for.
session = Session(workflow, config)
plan, paths, orders = session.plan, session.plan.paths, session.orders


# The plan's paths already have any `prefix:` of an importing workflow. local() keeps them so.
rule all:
    input:
        local(outputs(plan.sets)),
    localrule: True


rule tables:
    input:
        local(outputs(plan.tables)),
    localrule: True


rule figures:
    input:
        local(outputs(plan.figures)),
    localrule: True


rule prune:
    log:
        local(paths.root / "logs/prune.log"),
    localrule: True
    params:
        command=lambda w, output: session.prune_command(),
    shell:
        "{params.command} 2>&1 | tee {log:q}"


include: "workflow/rules/compute.smk"
include: "workflow/rules/publish.smk"


onsuccess:
    session.succeed()


onerror:
    session.fail()
