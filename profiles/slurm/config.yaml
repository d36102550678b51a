# snakemake --workflow-profile profiles/slurm
# Add your site's account and partition under default-resources.
executor: slurm
jobs: 100
cores: 256  # across all jobs; a rule asks for at most 8
local-cores: 2  # downloads stay on the submit host, which has the network
max-jobs-per-timespan: 5/1s
latency-wait: 30
rerun-incomplete: true
scheduler: greedy
show-failed-logs: true  # a job's error message would otherwise stay on its node

# Short stages share jobs. `prepare` has its own, as the size of its table decides what they ask for.
groups:
  - cut_bins=before
  - discretise=before
  - split=before
  - fit=final
  - explain=final
  - gather=after
  - summarise=after
  - plot=after
  - combine=overview
  - plot_overview=overview
  - report=overview
group-components:
  - before=3
  - overview=3
