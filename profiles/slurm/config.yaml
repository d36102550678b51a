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

# Short stages share jobs. A rule that asks for threads by the size of its input cannot share one with
# the rule that makes that input, as the size is not known when their job is submitted.
groups:
  - cut_bins=before
  - split=before
  - discretise=final
  - fit=final
  - explain=final
  - summarise=after
  - plot=after
  - combine=overview
  - plot_overview=overview
  - report=overview
group-components:
  - before=3
  - overview=3
