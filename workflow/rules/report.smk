# From the findings to figures and report.html; and, only on request, results/published/.
import time

PUBLISHED_FILES = {
    name: f"{RESULTS}/{name}"
    for name in (
        "summary.csv",
        "comparison.csv",
        "metrics.csv",
        "claims.csv",
        "learning_curves.png",
        "tree_sizes.png",
    )
} | {
    f"{name}.png": f"{RESULTS}/datasets/{name}/learning_curve.png" for name in DATASETS
}
TITLES = [dataset.title for dataset in plan.config.datasets]


rule plot:
    """Draw one dataset's learning curves, paired differences and predictions."""
    input:
        findings=f"{DATASET}/findings.json",
    output:
        png=report(
            f"{DATASET}/learning_curve.png",
            caption="../report/learning_curve.rst",
            category="Figures",
        ),
        svg=f"{DATASET}/learning_curve.svg",
        difference=f"{DATASET}/difference.svg",
        roc=f"{DATASET}/roc.svg",
        calibration=f"{DATASET}/calibration.svg",
        predicted=f"{DATASET}/predicted.svg",
        provenance=f"{DATASET}/provenance/plot.json",
    log:
        f"{LOGS}/plot/{{dataset}}.log",
    conda:
        "../envs/id3core.yaml"
    resources:
        mem_mb=memory(per_mb=20),
        runtime=minutes(per_mb=0),
    params:
        tracked=tracked("plot", lambda dataset: dataset.title, "drawing"),
    script:
        "../scripts/plot.py"


rule plot_overview:
    """Draw all datasets together: scores, tree sizes, ranks and sweeps."""
    input:
        findings=expand(f"{DATASET}/findings.json", dataset=DATASETS),
        across=f"{RESULTS}/findings.json",
    output:
        curves_png=report(
            f"{RESULTS}/learning_curves.png",
            caption="../report/learning_curves.rst",
            category="Figures",
        ),
        curves_svg=f"{RESULTS}/learning_curves.svg",
        sizes_png=report(
            f"{RESULTS}/tree_sizes.png",
            caption="../report/tree_sizes.rst",
            category="Figures",
        ),
        sizes_svg=f"{RESULTS}/tree_sizes.svg",
        ranks=f"{RESULTS}/critical_difference.svg",
        sweeps_png=in_results(layout.sweep_files("png")),
        sweeps_svg=in_results(layout.sweep_files("svg")),
        provenance=f"{RESULTS}/provenance/plot_overview.json",
    log:
        f"{LOGS}/plot_overview.log",
    conda:
        "../envs/id3core.yaml"
    resources:
        mem_mb=memory(per_mb=20),
        runtime=minutes(per_mb=0),
    params:
        tracked=tracked("plot_overview", (TITLES, plan.config.sweeps), "drawing"),
    script:
        "../scripts/plot_overview.py"


rule report:
    """Write the one page that holds the whole run."""
    input:
        in_results(layout.behind_page()),
    output:
        page=f"{RESULTS}/report.html",
        provenance=f"{RESULTS}/provenance/report.json",
    log:
        f"{LOGS}/report.log",
    conda:
        "../envs/id3core.yaml"
    resources:
        mem_mb=memory(per_mb=2),
        runtime=minutes(per_mb=0.01),
    params:
        tracked=tracked("report", plan.report(), "page"),
    script:
        "../scripts/report.py"


rule retire:
    """Move away the files of datasets, learners and sweeps that have left the run, if any."""
    output:
        touch(f"{RESULTS}/.retired"),
    log:
        f"{LOGS}/retire.log",
    localrule: True
    conda:
        "../envs/id3core.yaml"
    resources:
        mem_mb=memory(per_mb=0),
        runtime=minutes(per_mb=0),
    params:
        tracked=tracked("retire", STALE),
        asked_at=time.time_ns(),  # so that it runs whenever `all` asks for it
    script:
        "../scripts/retire.py"


rule publish:
    """Refresh the committed figures and tables that the README shows."""
    input:
        list(PUBLISHED_FILES.values()),
    output:
        [f"{PUBLISHED}/{name}" for name in PUBLISHED_FILES],
    log:
        f"{LOGS}/publish.log",
    localrule: True
    conda:
        "../envs/id3core.yaml"
    resources:
        mem_mb=memory(per_mb=0),
        runtime=minutes(per_mb=0),
    params:
        tracked=tracked("publish"),
    script:
        "../scripts/publish.py"
