# From a table to each learner's final model.json, rules.txt and tree.svg, and its scores
# on a test file.


rule fit:
    """Learn a final tree from all rows."""
    input:
        unpack(learned_from()),
        kernels=f"{RESULTS}/.kernels",
    output:
        model=f"{MODEL}/model.json",
        provenance=f"{DATASET}/provenance/fit.{{learner}}.json",
    log:
        f"{LOGS}/fit/{{dataset}}/{{learner}}.log",
    conda:
        "../envs/id3core.yaml"
    threads: threads_by_size
    resources:
        mem_mb=memory(per_mb=25),
        runtime=minutes(per_mb=0.1),
    params:
        tracked=tracked_learning("fit", plan.fit),
    script:
        "../scripts/fit.py"


rule explain:
    """Write a final tree as rules and as a picture."""
    input:
        model=f"{MODEL}/model.json",
    output:
        rules=f"{MODEL}/rules.txt",
        picture=f"{MODEL}/tree.svg",
        provenance=f"{DATASET}/provenance/explain.{{learner}}.json",
    log:
        f"{LOGS}/explain/{{dataset}}/{{learner}}.log",
    conda:
        "../envs/id3core.yaml"
    resources:
        mem_mb=memory(per_mb=40),
        runtime=minutes(per_mb=0.05),
    params:
        tracked=tracked("explain", libraries="drawing"),
    script:
        "../scripts/explain.py"


rule score_test:
    """Score a learner's final model on the test file."""
    input:
        unpack(final_model),
        test=f"{DATASET}/test.{ROWS}",
        test_spec=f"{DATASET}/test.json",
        kernels=f"{RESULTS}/.kernels",
    output:
        scores=f"{MODEL}/test_scores.json",
        provenance=f"{DATASET}/provenance/score_test.{{learner}}.json",
    log:
        f"{LOGS}/score_test/{{dataset}}/{{learner}}.log",
    conda:
        "../envs/id3core.yaml"
    threads: threads_by_size
    resources:
        mem_mb=memory(per_mb=10),
        runtime=minutes(per_mb=0.05),
    params:
        tracked=tracked_learning("score_test", plan.fit),
    script:
        "../scripts/score_test.py"
