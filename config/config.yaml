# The study's experiment. config/README.md describes every key.
seed: 0
offline: false  # true: never open a connection
results_dir: results

protocol:
  validation_fraction: 0.1
  folds: 5
  repeats: 10  # the study ran once; more repeats give steadier curves
  steps: 20

learners:  # the first is the baseline of every comparison
  unpruned: {pruning: none}
  pruned: {pruning: reduced_error}

# A table of your own needs only `source` and `target`.
datasets:
  abalone:
    title: Abalone
    source:
      - url: https://archive.ics.uci.edu/static/public/1/abalone.zip
        member: abalone.data
        sha256: de37cdcdcaaa50c309d514f248f7c2302a5f1f88c168905eba23fe2fbc78449f
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/abalone/abalone.data
        sha256: de37cdcdcaaa50c309d514f248f7c2302a5f1f88c168905eba23fe2fbc78449f
      - resource: abalone.data
        sha256: de37cdcdcaaa50c309d514f248f7c2302a5f1f88c168905eba23fe2fbc78449f
    columns:
      [Sex, Length, Diameter, Height, Whole weight, Shucked weight, Viscera weight, Shell weight,
       Rings]
    target: Rings
    target_name: Class
    relabel: {cuts: [8, 10], labels: [Young, Middle-Aged, Old]}
    bins_from: all_rows
    claims_from: Addison Sears-Collins, Iterative Dichotomiser 3 (ID3) Algorithm From Scratch (2019)
    claims:
      - says: Accuracy is about 60%.
        test: about
        learners: [unpruned, pruned]
        accuracy: 0.60
      - says: The pruned tree is ahead at every size.
        test: always_ahead
        learners: [pruned, unpruned]

  car:
    title: Car Evaluation
    source:
      - url: https://archive.ics.uci.edu/static/public/19/car+evaluation.zip
        member: car.data
        sha256: b703a9ac69f11e64ce8c223c0a40de4d2e9d769f7fb20be5f8f2e8a619893d83
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/car/car.data
        sha256: b703a9ac69f11e64ce8c223c0a40de4d2e9d769f7fb20be5f8f2e8a619893d83
      - resource: car.data
        sha256: b703a9ac69f11e64ce8c223c0a40de4d2e9d769f7fb20be5f8f2e8a619893d83
    columns: [buying, maint, doors, persons, lug_boot, safety, Class]
    target: Class
    bins_from: all_rows
    claims_from: Addison Sears-Collins, Iterative Dichotomiser 3 (ID3) Algorithm From Scratch (2019)
    claims:
      - says: Accuracy is about 92%.
        test: about
        learners: [unpruned, pruned]
        accuracy: 0.92
      - says: The pruned tree is ahead on small samples.
        test: ahead
        learners: [pruned, unpruned]
        up_to: 600
      - says: The unpruned tree is ahead beyond 600 rows.
        test: ahead
        learners: [unpruned, pruned]
        above: 600

  segmentation:
    title: Image Segmentation
    source:
      - url: https://archive.ics.uci.edu/static/public/50/image+segmentation.zip
        member: segmentation.data
        sha256: ed5b5aee8081bbe875357149f73f50d7085e22cc0897f5b52eb7b52fea969a5b
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/image/segmentation.data
        sha256: ed5b5aee8081bbe875357149f73f50d7085e22cc0897f5b52eb7b52fea969a5b
      - resource: segmentation.csv
        sha256: d6794ac7d8dddcfe2b021d0b96327a919d06f092910a6a7ff40d89b426242e9f
    columns:
      [Class, REGION-CENTROID-COL, REGION-CENTROID-ROW, REGION-PIXEL-COUNT, SHORT-LINE-DENSITY-5,
       SHORT-LINE-DENSITY-2, VEDGE-MEAN, VEDGE-SD, HEDGE-MEAN, HEDGE-SD, INTENSITY-MEAN,
       RAWRED-MEAN, RAWBLUE-MEAN, RAWGREEN-MEAN, EXRED-MEAN, EXBLUE-MEAN, EXGREEN-MEAN, VALUE-MEAN,
       SATURATION-MEAN, HUE-MEAN]
    target: Class
    bins_from: all_rows
    claims_from: Addison Sears-Collins, Iterative Dichotomiser 3 (ID3) Algorithm From Scratch (2019)
    claims:
      - says: Accuracy is about 72%.
        test: about
        learners: [unpruned, pruned]
        accuracy: 0.72
      - says: Neither tree is consistently ahead.
        test: neither_always_ahead
        learners: [pruned, unpruned]
