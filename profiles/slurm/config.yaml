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

# The short stages before and after an experiment share a job each.
groups:
  - prepare=before
  - write_table=before
  - discretise=before
  - split=before
  - fit=final
  - explain=final
  - summarise=after
  - plot=after
  - combine=overview
  - plot_overview=overview
  - report=overview
group-components:
  - overview=3
