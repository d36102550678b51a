# The presets beside three of scikit-learn's classifiers, on the datasets of config.yaml.
#   snakemake --cores 4 --configfile config/baselines.yaml
results_dir: results/baselines

protocol:  # fewer points than the study's, since a forest is slow
  repeats: 3
  sizes: log
  steps: 6

learners:
  id3: {preset: id3}
  c45: {preset: c45}
  cart: {preset: cart}
  accurate: {preset: accurate}
  sklearn-tree:
    estimator: sklearn.tree.DecisionTreeClassifier
  logistic:
    estimator: sklearn.linear_model.LogisticRegression
    params: {max_iter: 1000}
    scale: true
  forest:
    estimator: sklearn.ensemble.RandomForestClassifier
    params: {n_estimators: 100}
