# From a dataset's sources to raw/, table.csv, profile.json, discretised.csv and bins.csv.


rule download:
    """Take the bytes from the first source that has the right ones."""
    input:
        lambda wildcards: plan.local_files(dataset_of(wildcards)),
    output:
        raw=directory(f"{WORK}/raw"),
        source=f"{WORK}/source.json",
    log:
        f"{LOGS}/download/{{dataset}}.log",
    localrule: True
    conda:
        "../envs/id3core.yaml"
    resources:
        mem_mb=memory(per_mb=3),
        runtime=minutes(per_mb=0.01),
    params:
        tracked=tracked("download", plan.download),
    script:
        "../scripts/download.py"


rule prepare:
    """Read the files, relabel the target, and decide each column's kind and use."""
    input:
        raw=f"{WORK}/raw",
        source=f"{WORK}/source.json",
    output:
        table=f"{WORK}/table.npz",
        test=f"{WORK}/test.npz",
        profile=f"{WORK}/profile.json",
    log:
        f"{LOGS}/prepare/{{dataset}}.log",
    conda:
        "../envs/id3core.yaml"
    threads: threads_by_size
    resources:
        mem_mb=memory(per_mb=12),
        runtime=minutes(per_mb=0.01),
    params:
        tracked=tracked("prepare", lambda dataset: dataset.reading),
    script:
        "../scripts/prepare.py"


rule write_table:
    """Keep the bytes and their table. Snakemake deletes a job's outputs before it starts, so these
    are apart from `download` and `prepare`, where bad input can end a run."""
    input:
        table=f"{WORK}/table.npz",
        profile=f"{WORK}/profile.json",
        raw=f"{WORK}/raw",
        source=f"{WORK}/source.json",
    output:
        raw=directory(f"{DATASET}/raw"),
        source=f"{DATASET}/source.json",
        table=f"{DATASET}/table.{ROWS}",
        profile=f"{DATASET}/profile.json",
    log:
        f"{LOGS}/write_table/{{dataset}}.log",
    conda:
        "../envs/id3core.yaml"
    threads: threads_by_size
    resources:
        mem_mb=memory(per_mb=2),
        runtime=minutes(per_mb=0.01),
    params:
        tracked=tracked("write_table"),
    script:
        "../scripts/write_table.py"


rule discretise:
    """Cut the whole table's numbers into readable intervals."""
    input:
        table=f"{WORK}/table.npz",
    output:
        discretised=f"{DATASET}/discretised.{ROWS}",
        bins=f"{DATASET}/bins.csv",
    log:
        f"{LOGS}/discretise/{{dataset}}.log",
    conda:
        "../envs/id3core.yaml"
    threads: threads_by_size
    resources:
        mem_mb=memory(per_mb=6),
        runtime=minutes(per_mb=0.01),
    params:
        tracked=tracked("discretise", plan.discretise()),
    script:
        "../scripts/discretise.py"
