# From a dataset's sources to raw/, table.csv, bins.csv and discretised.csv.
#
# Bad input can end `download` and `prepare`, and the earlier results must then stay. Snakemake
# spares the outputs that are marked `update`. It deletes the hidden one, and so tries again.


rule download:
    """Take the bytes from the first source that has the right ones."""
    input:
        local_sources,
    output:
        raw=touch(f"{DATASET}/raw/.fetched"),
        source=update(f"{DATASET}/source.json"),
        provenance=update(f"{DATASET}/provenance/download.json"),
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
        raw=f"{DATASET}/raw/.fetched",
        source=f"{DATASET}/source.json",
    output:
        done=touch(f"{DATASET}/.prepared"),
        table=update(f"{DATASET}/table.{ROWS}"),
        table_spec=update(f"{DATASET}/table.json"),
        profile=update(f"{DATASET}/profile.json"),
        provenance=update(f"{DATASET}/provenance/prepare.json"),
    log:
        f"{LOGS}/prepare/{{dataset}}.log",
    wildcard_constraints:
        dataset=unless_edited("table"),
    conda:
        "../envs/id3core.yaml"
    threads: threads_by_size
    resources:
        mem_mb=memory(per_mb=12),
        runtime=minutes(per_mb=0.01),
    params:
        tracked=tracked("prepare", lambda dataset: dataset.reading, "reading"),
    script:
        "../scripts/prepare.py"


rule prepare_test:
    """Write the test file's rows as the table's are written."""
    input:
        unpack(checked("table")),
        source=f"{DATASET}/source.json",
        raw=f"{DATASET}/raw/.fetched",
    output:
        test=f"{DATASET}/test.{ROWS}",
        test_spec=f"{DATASET}/test.json",
        provenance=f"{DATASET}/provenance/prepare_test.json",
    log:
        f"{LOGS}/prepare_test/{{dataset}}.log",
    conda:
        "../envs/id3core.yaml"
    threads: threads_by_size
    resources:
        mem_mb=memory(per_mb=12),
        runtime=minutes(per_mb=0.01),
    params:
        tracked=tracked("prepare_test", lambda dataset: dataset.reading, "reading"),
    script:
        "../scripts/prepare_test.py"


rule cut_bins:
    """Choose the edges that cut the whole table's numbers into bins."""
    input:
        unpack(checked("table")),
    output:
        bins=f"{DATASET}/bins.csv",
        provenance=f"{DATASET}/provenance/cut_bins.json",
    log:
        f"{LOGS}/cut_bins/{{dataset}}.log",
    wildcard_constraints:
        dataset=unless_edited("bins"),
    conda:
        "../envs/id3core.yaml"
    resources:
        mem_mb=memory(per_mb=8),
        runtime=minutes(per_mb=0.01),
    params:
        tracked=tracked("cut_bins", plan.cut_bins(), "tables"),
    script:
        "../scripts/cut_bins.py"


rule discretise:
    """Write the table with readable intervals in place of its numbers."""
    input:
        unpack(checked("table", "bins")),
    output:
        discretised=f"{DATASET}/discretised.{ROWS}",
        provenance=f"{DATASET}/provenance/discretise.json",
    log:
        f"{LOGS}/discretise/{{dataset}}.log",
    conda:
        "../envs/id3core.yaml"
    threads: threads_by_size
    resources:
        mem_mb=memory(per_mb=8),
        runtime=minutes(per_mb=0.01),
    params:
        tracked=tracked("discretise", libraries="tables"),
    script:
        "../scripts/discretise.py"


rule check_costs:
    """Hold a dataset's costs to its classes, before any job learns or loses an earlier result."""
    input:
        unpack(checked("table")),
    output:
        touch(f"{DATASET}/.checked-costs"),
    log:
        f"{LOGS}/check_costs/{{dataset}}.log",
    conda:
        "../envs/id3core.yaml"
    resources:
        mem_mb=memory(per_mb=8),
        runtime=minutes(per_mb=0.01),
    params:
        tracked=tracked("check_costs", lambda dataset: dataset.costs, "tables"),
    script:
        "../scripts/check_costs.py"
