# The functions that the rules share.
#
# All the rules start the same `worker` script with the name of a job and a job spec. That is a JSON
# file, written when the run starts, with all that the job needs. So no edit reaches a queued job.
# A param's function takes `output` so that Snakemake keeps no record of it, and reruns nothing when
# it changes.
#
# The plan's paths already have the `prefix:` of an importing workflow. local() keeps Snakemake from
# adding it a second time.

from riddlewalk.pipeline.plan import outputs
from riddlewalk.pipeline.specs import worker


def target_files(target):
    """Return the files of `all`, `tables` or `figures`, and the flag that finish_run writes."""
    return local(plan.target_files(target))


def files_to_check(wildcards):
    """Return all the files that finish_run checks for a target."""
    return local(outputs(plan.targets[wildcards.target]))


def pieces_for_shard(wildcards):
    """Return the pieces of the exact answer that a shard needs, such as the placements to score.

    They are ancient() because solving one again gives the same answer, and so the same shard.
    """
    shard = plan.paths.shard(**wildcards)
    return ancient(local(plan.specs.pieces_before(wildcards.key, shard)))


def pieces_for_batch(wildcards):
    """Return the pieces that a batch needs, and that other jobs solve."""
    return ancient(local(plan.specs[wildcards.key].after))


def compute_spec(wildcards, output):
    """Return the spec of the job for a piece, a shard or a batch."""
    return plan.specs.path(wildcards.key)


def publish_spec(wildcards, output):
    """Return the spec that all the other jobs share."""
    return plan.spec_file


def scenario_name(wildcards, output):
    """Return the scenario that a job publishes, such as board/default."""
    return Path(output.manifest).parent.relative_to(plan.paths.root)


def memory(wildcards, attempt):
    """Return the megabytes to ask of a cluster."""
    return plan.specs.megabytes(wildcards.key, attempt)


def minutes(wildcards, attempt):
    """Return the time to ask of a cluster. A shard's grows with its games."""
    games = int(wildcards.get("stop", 0)) - int(wildcards.get("first", 0))
    return plan.specs.minutes(wildcards.key, attempt, games)


def without_prefix(files):
    """Return a set's files as they are named in a rule's output, where a prefix is added."""
    return [f"results/{path.relative_to(plan.paths.root)}" for path in files.files]
