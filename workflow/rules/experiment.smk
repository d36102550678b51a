# From a table to splits.csv, scores.csv, the findings, and the summaries of all datasets.

OUTCOME = {
    "scores": f"{DATASET}/scores.csv",
    "predictions": f"{DATASET}/predictions.{ROWS}",
    "provenance": f"{DATASET}/provenance/evaluate.json",
}
PART = f"{DATASET}/.parts/{{part}}.npz"  # only under `repeats_per_job`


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
    """Grow, prune and score the trees, on every fold and training size."""
    input:
        unpack(learned_from("splits")),
        kernels=f"{RESULTS}/.kernels",
    output:
        **(OUTCOME if plan.n_parts == 1 else {"part": temp(PART)}),
    log:
        f"{LOGS}/evaluate/{{dataset}}{'' if plan.n_parts == 1 else '-{part}'}.log",
    conda:
        "../envs/id3core.yaml"
    threads: threads_by_size
    resources:
        mem_mb=memory(per_mb=8, per_mb_and_thread=2),
        runtime=minutes(per_mb=0.5),
    params:
        tracked=tracked("evaluate", plan.evaluate, "growing"),
        n_parts=plan.n_parts,
    script:
        "../scripts/evaluate.py"


if plan.n_parts > 1:

    rule gather:
        """Join the repeats that were scored by separate jobs."""
        input:
            unpack(learned_from("splits")),
            parts=expand(PART, part=range(1, plan.n_parts + 1), allow_missing=True),
        output:
            **OUTCOME,
        log:
            f"{LOGS}/gather/{{dataset}}.log",
        conda:
            "../envs/id3core.yaml"
        threads: threads_by_size
        resources:
            mem_mb=memory(per_mb=10),
            runtime=minutes(per_mb=0.02),
        params:
            tracked=tracked("evaluate", plan.evaluate, "growing"),
            code=tracked("gather"),
        script:
            "../scripts/gather.py"


rule summarise:
    """Turn one dataset's scores into intervals, verdicts and judged claims."""
    input:
        unpack(checked("table", "splits")),
        unpack(test_file_and_models),
        scores=f"{DATASET}/scores.csv",
        predictions=f"{DATASET}/predictions.{ROWS}",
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
    """Join the datasets' findings into tables."""
    input:
        findings=expand(f"{DATASET}/findings.json", dataset=DATASETS),
    output:
        summary=f"{RESULTS}/summary.csv",
        comparison=f"{RESULTS}/comparison.csv",
        metrics=f"{RESULTS}/metrics.csv",
        claims=f"{RESULTS}/claims.csv",
        provenance=f"{RESULTS}/provenance/combine.json",
    log:
        f"{LOGS}/combine.log",
    conda:
        "../envs/id3core.yaml"
    resources:
        mem_mb=memory(per_mb=20),
        runtime=minutes(per_mb=0),
    params:
        tracked=tracked("combine", DATASETS, "tables"),
    script:
        "../scripts/combine.py"
