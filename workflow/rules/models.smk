# From a table to each learner's final model.json, rules.txt and tree.svg.


rule fit:
    """Learn each final tree from all rows."""
    input:
        unpack(learned_from()),
        kernels=f"{RESULTS}/.kernels",
    output:
        models=for_each_learner("model.json"),
        provenance=f"{DATASET}/provenance/fit.json",
    log:
        f"{LOGS}/fit/{{dataset}}.log",
    conda:
        "../envs/id3core.yaml"
    threads: threads_by_size
    resources:
        mem_mb=memory(per_mb=25),
        runtime=minutes(per_mb=0.1),
    params:
        tracked=tracked("fit", plan.fit, "growing"),
    script:
        "../scripts/fit.py"


rule explain:
    """Write each final tree as rules and as a picture."""
    input:
        models=for_each_learner("model.json"),
    output:
        rules=for_each_learner("rules.txt"),
        pictures=for_each_learner("tree.svg"),
        provenance=f"{DATASET}/provenance/explain.json",
    log:
        f"{LOGS}/explain/{{dataset}}.log",
    conda:
        "../envs/id3core.yaml"
    resources:
        mem_mb=memory(per_mb=40),
        runtime=minutes(per_mb=0.05),
    params:
        tracked=tracked("explain", libraries="drawing"),
    script:
        "../scripts/explain.py"
