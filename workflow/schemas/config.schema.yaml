$schema: https://json-schema.org/draft/2020-12/schema
description: The workflow's config, after its layers are merged.
type: object
additionalProperties: false
properties:
  seed:
    description: Seeds every shuffle.
    type: integer
    default: 0
  offline:
    description: If true, no connection is ever opened.
    type: boolean
    default: false
  results_dir:
    description: The folder for results. Its name may not hold braces.
    type: string
    pattern: "^[^{}]+$"
    default: results
  data_dir:
    description: A local folder in which files with a pinned checksum are looked for before any download.
    type: [string, "null"]
    default: null
  audit_format:
    description: The format of the files with a line for each row of a table.
    enum: [csv, parquet]
    default: csv
  repeats_per_job:
    description: Spreads a dataset's repeats over several jobs, with the same results. Empty means one job.
    type: [integer, "null"]
    minimum: 1
    default: null
  run:
    description: The datasets to run. The default is those of the last file that defines any.
    type: [array, string]
    items: {type: string}
  compare:
    description: The learners to run, the baseline first. The default is found as for `run`.
    type: [array, string]
    items: {type: string}
  protocol:
    description: How rows are split and curves are drawn.
    type: object
    additionalProperties: false
    properties:
      validation_fraction:
        description: The part of the rows that is held out for reduced-error pruning.
        type: number
        minimum: 0
        exclusiveMaximum: 1
        default: 0.1
      folds:
        description: The number of stratified folds.
        type: integer
        minimum: 2
        maximum: 1000
        default: 5
      repeats:
        description: How often the whole protocol runs, each time with a new shuffle.
        type: integer
        minimum: 1
        maximum: 1000
        default: 10
      steps:
        description: The number of linear or log steps from ten training rows to all of them.
        type: integer
        minimum: 1
        maximum: 1000
        default: 20
      sizes:
        description: >-
          The training sizes are linear, log, full, or a list of row counts from 2. A curve always
          ends on all training rows.
        items: {type: integer}
        anyOf:
          - enum: [linear, log, full]
          - {type: array, items: {minimum: 2}, minItems: 1, maxItems: 1000}
        default: linear
      samples:
        description: Whether a training sample is drawn at random, or keeps the target's distribution.
        enum: [random, stratified]
        default: random
      metric:
        description: >-
          What curves, verdicts and ranks measure. A metric is for the datasets of its own task,
          and the others keep their default. A list gives one for each task.
        if: {type: array}
        then:
          description: It lists a metric for classes, one for numbers, or both.
          minItems: 1
          items: &metric
            enum: [accuracy, balanced_accuracy, auc, log_loss, cost, r2, rmse, mae]
        else: *metric
        default: [accuracy, r2]
      grow_on_validation:
        description: If true, learners that do not prune on the validation rows grow on them as well.
        type: boolean
        default: false
  learners:
    description: Learners by name. id3core.model.options checks the values, for every interface alike.
    type: object
    default: {}
    propertyNames: &name
      description: >-
        A name has up to 64 letters, digits, spaces, and the marks _ . + and -; it starts with a
        letter or digit, and does not end with a space or full stop.
      pattern: "^\\w([\\w .+-]{0,62}[\\w+-])?$(?!\\n)"
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        preset: {description: "A named set of options, which the others override.", type: string}
        criterion: {description: How tests are compared., type: string}
        splits: {description: "A branch for each value, or two subsets.", type: string}
        numeric: {description: How numbers and dates are cut., type: string}
        bins: {description: The number of quantile or uniform bins., type: integer}
        pruning: {description: How the grown tree is pruned., type: string}
        confidence: {description: The confidence of pessimistic pruning., type: [number, string]}
        alpha: {description: What a leaf costs in cost-complexity pruning., type: [number, string]}
        max_depth: {description: The most tests on a path., type: [integer, "null"]}
        max_leaves: {description: "The most leaves, and so rules.", type: [integer, "null"]}
        min_samples_leaf: {description: The fewest rows in a leaf., type: [integer, string]}
        min_weight_fraction_leaf: {description: The least share of all weight in a leaf., type: number}
        min_gain: {description: A test's gain must be above this., type: [number, "null"]}
        class_weight:
          description: "Balanced, or a weight for each class."
          type: [string, object, "null"]
          additionalProperties: {type: number}
        threshold_search: {description: Whether attributes compete by all thresholds; by_size is binned on large tables., type: string}
        many_values: {description: Whether an attribute with many categories loses the gain that chance would give it., type: string}
        no_branch: {description: What a row does at a test that has no branch for its value., type: string}
        smoothing: {description: "How far estimates shrink towards those higher up, in rows.", type: [number, string]}
        tune_for: {description: "What pruning and tuning aim at; log_loss is for ranking.", type: string}
        estimator: &estimator
          description: It is the dotted name of a class, such as sklearn.svm.SVC.
          type: string
          pattern: "^\\w+(\\.\\w+)+$"
        params: &params
          description: The estimator's parameters.
          type: object
          additionalProperties: {format: parameter}
        scale: &scale
          description: If true, the estimator's numbers are standardised.
          type: boolean
        regression:
          description: These keys replace their namesakes on a dataset whose target is a number.
          type: object
          additionalProperties: false
          required: [estimator]
          properties: {estimator: *estimator, params: *params, scale: *scale}
        sweep:
          description: "It names one option or parameter, as in {max_depth: [2, 4, 8]}."
          type: object
          minProperties: 1
          maxProperties: 1
          additionalProperties:
            description: It lists two values or more, and each becomes a learner.
            format: parameter
            type: array
            minItems: 2
            maxItems: 100
            items: {type: [number, string, boolean, array, "null"]}
  datasets:
    description: Datasets by name.
    type: object
    default: {}
    propertyNames: *name
    additionalProperties:
      $ref: dataset.schema.yaml
