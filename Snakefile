# riddlewalk: config -> pieces of exact answers, and shards of games -> tables -> figures -> report
#
# Add rules of your own at the end of this file. docs/pipeline.md has an example.

import sys

from snakemake.utils import min_version

min_version("9.27")
sys.path.insert(0, f"{workflow.current_basedir}/workflow")

from riddlewalk.pipeline.startup import start

# Reads and checks the settings, and puts them in `config`. `plan` lists the files that they ask for,
# and `terminal` shows the run's progress and its answers.
plan, terminal = start(workflow, config)


include: "workflow/rules/common.smk"


# Asks for results/report.html, and for every table and figure.
rule all:
    input:
        target_files("all"),
    localrule: True


# Asks for results/<game>/<scenario>/tables/.
rule tables:
    input:
        target_files("tables"),
    localrule: True


# Asks for results/<game>/<scenario>/figures/.
rule figures:
    input:
        target_files("figures"),
    localrule: True


# Deletes the files that neither these settings nor the last run uses. `-n` lists them.
rule prune:
    log:
        "results/logs/prune.log",
    localrule: True
    params:
        worker=worker,
        spec=publish_spec,
    shell:
        "{params.worker:q} prune {params.spec:q} 2>&1 | tee {log:q}"


include: "workflow/rules/compute.smk"
include: "workflow/rules/publish.smk"


onsuccess:
    terminal.on_success()


onerror:
    terminal.on_error()
