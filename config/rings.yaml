# Abalone's rings as a number, beside the study's three classes. docs/experiments.md says how to
# read what the cutting costs.
#   snakemake --cores 4 --configfile config/rings.yaml
results_dir: results/rings

protocol:  # fewer points than the study's, since every tree is tuned
  repeats: 3
  sizes: log
  steps: 6

learners:
  accurate: {preset: accurate}
  # The same preset, but it always learns classes. On `rings` it cuts the target itself, and
  # answers with a number for each class, so that both learners are scored in rings.
  via-classes:
    estimator: id3core.TreeClassifier
    params: {preset: accurate}
    regression:
      estimator: id3core.study.outside.cut_target.CutTarget
      params:
        classifier: {estimator: id3core.TreeClassifier, params: {preset: accurate}}
        cuts: [8, 10]

datasets:
  rings:
    title: Abalone's rings
    source: &source
      - url: https://archive.ics.uci.edu/static/public/1/abalone.zip
        member: abalone.data
        sha256: de37cdcdcaaa50c309d514f248f7c2302a5f1f88c168905eba23fe2fbc78449f
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/abalone/abalone.data
        sha256: de37cdcdcaaa50c309d514f248f7c2302a5f1f88c168905eba23fe2fbc78449f
      - resource: abalone.data
        sha256: de37cdcdcaaa50c309d514f248f7c2302a5f1f88c168905eba23fe2fbc78449f
    columns: &columns
      [Sex, Length, Diameter, Height, Whole weight, Shucked weight, Viscera weight, Shell weight,
       Rings]
    target: Rings
    task: regression

  classes:
    title: Abalone's three classes
    source: *source
    columns: *columns
    target: Rings
    target_name: Class
    relabel: {cuts: [8, 10], labels: [Young, Middle-Aged, Old]}
