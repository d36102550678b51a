# Snakemake applies these to every run in this folder.
rerun-incomplete: true  # after a crash, make half-written results again
scheduler: greedy  # the jobs are too short to be worth a solver
max-jobs-per-timespan: 100/0s  # no limit; the default one idles for a second at exit
