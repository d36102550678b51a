# What the rules ask of the machine.
from id3core.pipeline.resources import (
    memory_to_request,
    minutes_to_request,
    threads_to_request,
)

# Little is known of an outside learner, but most are far slower than a tree, and each of its
# threads is a process with a dense copy of the table.
OUTSIDE_THREADS, OUTSIDE_MEMORY, OUTSIDE_MINUTES = 4, 4, 20


def threads_by_size(wildcards, input):
    return threads_to_request(input)


def threads_to_evaluate(wildcards, input):
    return max(
        threads_to_request(input), OUTSIDE_THREADS if is_outside(wildcards) else 1
    )


def memory(per_mb, per_mb_and_thread=0):
    def of(wildcards, input, threads, attempt):
        factor = attempt * (OUTSIDE_MEMORY if is_outside(wildcards) else 1)
        return factor * memory_to_request(input, per_mb + per_mb_and_thread * threads)

    return of


def minutes(per_mb):
    def of(wildcards, input, attempt):
        factor = attempt * (OUTSIDE_MINUTES if is_outside(wildcards) else 1)
        return factor * minutes_to_request(input, per_mb)

    return of


def is_outside(wildcards):
    """Whether the job is that of one outside learner."""
    has_own_learners = wildcards.get("family") or wildcards.get("learner")
    return bool(has_own_learners) and not trees_among(learners_of(wildcards))
