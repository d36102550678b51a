# From a table to splits.csv, scores.csv, the trace, and the summaries of all datasets.


rule split:
    """Hold out the validation rows and divide the rest into stratified folds."""
    input:
        table=f"{WORK}/table.npz",
    output:
        listing=f"{DATASET}/splits.{ROWS}",
        splits=f"{WORK}/splits.npz",
    log:
        f"{LOGS}/split/{{dataset}}.log",
    conda:
        "../envs/id3core.yaml"
    threads: threads_by_size
    resources:
        mem_mb=memory(per_mb=40),
        runtime=minutes(per_mb=0.02),
    params:
        tracked=tracked("split", plan.split()),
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
        tracked=tracked("compile"),
    script:
        "../scripts/compile.py"


rule evaluate:
    """Grow, prune and score the trees of some repeats, on every fold and training size."""
    input:
        table=f"{WORK}/table.npz",
        splits=f"{WORK}/splits.npz",
        kernels=f"{RESULTS}/.kernels",
    output:
        outcome=f"{WORK}/repeats-{{first}}-{{last}}.npz",
    log:
        f"{LOGS}/evaluate/{{dataset}}-{{first}}-{{last}}.log",
    conda:
        "../envs/id3core.yaml"
    threads: threads_by_size
    resources:
        mem_mb=memory(per_mb=3, per_mb_and_thread=4),
        runtime=minutes(per_mb=1),
    params:
        tracked=tracked("evaluate", plan.evaluate),
    script:
        "../scripts/evaluate.py"


rule summarise:
    """Write one dataset's scores, with their intervals, verdicts and claims."""
    input:
        table=f"{WORK}/table.npz",
        splits=f"{WORK}/splits.npz",
        outcomes=[f"{WORK}/repeats-{span}.npz" for span in plan.repeat_ranges()],
        tested=f"{WORK}/tested.json",
    output:
        settings=f"{DATASET}/settings.json",
        scores=f"{DATASET}/scores.csv",
        predictions=f"{DATASET}/predictions.{ROWS}",
        classes=f"{DATASET}/classes.csv",
        confusion=f"{DATASET}/confusion.csv",
        findings=f"{DATASET}/findings.json",
        trace=f"{DATASET}/trace.txt",
    log:
        f"{LOGS}/summarise/{{dataset}}.log",
    conda:
        "../envs/id3core.yaml"
    threads: threads_by_size
    resources:
        mem_mb=memory(per_mb=8),
        runtime=minutes(per_mb=0.02),
    params:
        tracked=tracked("summarise", plan.summarise),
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
    log:
        f"{LOGS}/combine.log",
    conda:
        "../envs/id3core.yaml"
    resources:
        mem_mb=memory(per_mb=20),
        runtime=minutes(per_mb=0),
    params:
        tracked=tracked("combine", DATASETS),
    script:
        "../scripts/combine.py"
