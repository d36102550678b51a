# An edited table.csv, bins.csv or splits.csv takes the place of the rule that made it. These rules
# check it before any job reads it, so that a bad edit costs no result.


rule check_table:
    """Check the edited table, and that the source has not changed under it."""
    input:
        raw=f"{DATASET}/raw/.fetched",
        source=f"{DATASET}/source.json",
        table=f"{DATASET}/table.{ROWS}",
    output:
        touch(f"{DATASET}/.checked-table"),
    log:
        f"{LOGS}/check_table/{{dataset}}.log",
    conda:
        "../envs/id3core.yaml"
    threads: threads_by_size
    resources:
        mem_mb=memory(per_mb=12),
        runtime=minutes(per_mb=0.01),
    params:
        tracked=tracked("check_table", check_of("table"), "reading"),
    script:
        "../scripts/check_table.py"


rule check_bins:
    """Check the edited bins, and say if no tree will use them."""
    input:
        unpack(checked("table")),
        bins=f"{DATASET}/bins.csv",
    output:
        touch(f"{DATASET}/.checked-bins"),
    log:
        f"{LOGS}/check_bins/{{dataset}}.log",
    conda:
        "../envs/id3core.yaml"
    resources:
        mem_mb=memory(per_mb=8),
        runtime=minutes(per_mb=0.01),
    params:
        tracked=tracked("check_bins", check_of("bins")),
    script:
        "../scripts/check_bins.py"


rule check_splits:
    """Check the edited or supplied splits against the table and the learners."""
    input:
        unpack(checked("table")),
        splits=f"{DATASET}/splits.{ROWS}",
    output:
        touch(f"{DATASET}/.checked-splits"),
    log:
        f"{LOGS}/check_splits/{{dataset}}.log",
    conda:
        "../envs/id3core.yaml"
    resources:
        mem_mb=memory(per_mb=10),
        runtime=minutes(per_mb=0.02),
    params:
        tracked=tracked("check_splits", check_of("splits")),
    script:
        "../scripts/check_splits.py"
