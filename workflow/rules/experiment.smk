# From a table to splits.csv, scores.csv, the findings, and the summaries of all datasets.


rule split:
    """Hold out the validation rows and divide the rest into stratified folds."""
    input:
        unpack(checked("table")),
    output:
        splits=f"{DATASET}/splits.{ROWS}",
        provenance=f"{DATASET}/provenance/split.json",
    log:
        f"{LOGS}/split/{{dataset}}.log",
    wildcard_constraints:
        dataset=unless_edited("splits"),
    conda:
        "../envs/id3core.yaml"
    threads: threads_by_size
    resources:
        mem_mb=memory(per_mb=30),
        runtime=minutes(per_mb=0.02),
    params:
        tracked=tracked("split", plan.split(), "tables"),
    script:
        "../scripts/split.py"


rule compile:
    """Compile the kernels once, before the jobs that need them start side by side."""
    output:
        touch(f"{RESULTS}/.kernels"),
    log:
        f"{LOGS}/compile.log",
    conda:
        "../envs/id3core.yaml"
    resources:
        mem_mb=memory(per_mb=0),
        runtime=minutes(per_mb=0),
    params:
        tracked=tracked("compile", libraries="growing"),
    script:
        "../scripts/compile.py"


rule evaluate:
    """Score one learner on every fold and training size; or several that share their trees."""
    input:
        unpack(learned_from("splits")),
        kernels=f"{RESULTS}/.kernels",
    output:
        part=f"{DATASET}/.parts/{{family}}.{{part}}.npz",
    log:
        f"{LOGS}/evaluate/{{dataset}}/{{family}}.{{part}}.log",
    priority: priority_of_learners
    conda:
        "../envs/id3core.yaml"
    threads: threads_to_evaluate
    resources:
        mem_mb=memory(per_mb=12, per_mb_and_thread=2),
        runtime=minutes(per_mb=0.5),
    params:
        tracked=tracked_learning("evaluate", plan.evaluate),
        n_parts=lambda wildcards: plan.n_parts(dataset_of(wildcards)),
    script:
        "../scripts/evaluate.py"


rule gather:
    """Join the learners' scores and predictions into one file of each."""
    input:
        unpack(checked("table", "splits")),
        parts=all_parts,
    output:
        scores=f"{DATASET}/scores.csv",
        predictions=f"{DATASET}/predictions.{ROWS}",
        provenance=f"{DATASET}/provenance/gather.json",
    log:
        f"{LOGS}/gather/{{dataset}}.log",
    conda:
        "../envs/id3core.yaml"
    threads: threads_by_size
    resources:
        mem_mb=memory(per_mb=6),
        runtime=minutes(per_mb=0.02),
    params:
        # Snakemake does not compare the parameters of a part that has been deleted.
        tracked=tracked_learning("evaluate", plan.evaluate),
        code=tracked("gather"),
    script:
        "../scripts/gather.py"


rule summarise:
    """Turn one dataset's scores into intervals, verdicts and judged claims."""
    input:
        unpack(checked("table", "splits")),
        scores=f"{DATASET}/scores.csv",
        predictions=f"{DATASET}/predictions.{ROWS}",
        test_scores=all_test_scores,
    output:
        settings=f"{DATASET}/settings.json",
        findings=f"{DATASET}/findings.json",
        classes=f"{DATASET}/classes.csv",
        confusion=f"{DATASET}/confusion.csv",
        trace=f"{DATASET}/trace.txt",
        provenance=f"{DATASET}/provenance/summarise.json",
    log:
        f"{LOGS}/summarise/{{dataset}}.log",
    conda:
        "../envs/id3core.yaml"
    threads: threads_by_size
    resources:
        mem_mb=memory(per_mb=6),
        runtime=minutes(per_mb=0.02),
    params:
        tracked=tracked("summarise", plan.summarise, "statistics"),
    script:
        "../scripts/summarise.py"


rule combine:
    """Join the datasets' findings into tables, and compare the learners across them."""
    input:
        findings=expand(f"{DATASET}/findings.json", dataset=DATASETS),
    output:
        summary=f"{RESULTS}/summary.csv",
        comparison=f"{RESULTS}/comparison.csv",
        metrics=f"{RESULTS}/metrics.csv",
        claims=f"{RESULTS}/claims.csv",
        ranks=f"{RESULTS}/ranks.csv",
        pairs=f"{RESULTS}/pairs.csv",
        findings=f"{RESULTS}/findings.json",
        provenance=f"{RESULTS}/provenance/combine.json",
    log:
        f"{LOGS}/combine.log",
    conda:
        "../envs/id3core.yaml"
    resources:
        mem_mb=memory(per_mb=20),
        runtime=minutes(per_mb=0),
    params:
        tracked=tracked("combine", (DATASETS, plan.config.protocol), "ranking"),
    script:
        "../scripts/combine.py"
