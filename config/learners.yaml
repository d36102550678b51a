# The presets and the three reduced-error rules, on the datasets of config.yaml.
#   snakemake --cores 4 --configfile config/learners.yaml
results_dir: results/learners

learners:
  id3: {preset: id3}
  reduced_error: {pruning: reduced_error}
  reduced_error_smallest: {pruning: reduced_error_smallest}
  reduced_error_branch: {pruning: reduced_error_branch}
  c45: {preset: c45}
  cart: {preset: cart}
  accurate: {preset: accurate}
