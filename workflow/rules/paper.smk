# From the findings to results/paper/, only on request.


rule paper:
    """Write the figures as PDF and the tables as LaTeX.

    It names no output, since Snakemake would delete that first, and an author may keep files there.
    So it runs whenever it is asked for.
    """
    input:
        rules.all.input,  # so that the run behind the paper is whole, and can be audited
        findings=expand(f"{DATASET}/findings.json", dataset=DATASETS),
        across=f"{RESULTS}/findings.json",
    log:
        f"{LOGS}/paper.log",
    conda:
        "../envs/id3core.yaml"
    resources:
        mem_mb=memory(per_mb=20),
        runtime=minutes(per_mb=0),
    params:
        tracked=tracked(
            "paper", (dict(zip(DATASETS, TITLES)), plan.config.sweeps), "drawing"
        ),
    script:
        "../scripts/paper.py"
