$schema: https://json-schema.org/draft/2020-12/schema
description: One dataset. `source` and `target` are all that an ordinary table needs.
type: object
additionalProperties: false
required: [target]
properties:
  title:
    description: The dataset's name in figures and on the page.
    type: string
  source: &source
    description: A path or URL; or a list of sources, tried in order. Give this or `parts`.
    type: [string, object, array]
    minLength: 1
    minItems: 1
    additionalProperties: false
    properties: &source_keys
      url:
        description: An http or https address.
        type: string
      path:
        description: A file, relative to the working directory.
        type: string
      resource:
        description: A file of the offline copy in resources/.
        type: string
      member:
        description: The file inside a zip; `inner.zip!table.csv` for a zip inside a zip.
        type: string
      sha256:
        description: The checksum of the file, or of the member if one is named.
        type: string
        pattern: "^[0-9a-fA-F]{64}$"
    items:
      type: [string, object]
      additionalProperties: false
      properties: *source_keys
  parts:
    description: Several files with the same columns that make one table, each given like `source`.
    type: array
    minItems: 1
    items: *source
  test_source:
    description: A file on which the final trees are scored, given like `source`.
    type: [string, object, array]
    minLength: 1
    minItems: 1
    additionalProperties: false
    properties: *source_keys
    items:
      type: [string, object]
      additionalProperties: false
      properties: *source_keys
  target:
    description: The column that holds the class, or the number to predict.
    type: [string, number]
  task:
    description: >-
      Whether each of the target's values is a class, or the target is a number to predict. The
      default is regression for a continuous target with no `relabel`, and otherwise classification.
    enum: [classification, regression]
  target_name:
    description: What the results call the target, if not by its name in the file.
    type: string
  relabel:
    description: >-
      New classes for the target: a mapping from old labels to new ones;
      `{cuts: [8, 10], labels: [low, mid, high]}`; or a number of equal-sized classes, alone or as
      `{classes: 3, labels: [low, mid, high]}`.
    type: [object, integer]
    minimum: 2
    minProperties: 1
    properties:
      cuts:
        description: Rising numbers. A value equal to a cut is in the class below it.
        type: array
        minItems: 1
        items: {type: number}
      classes:
        description: The number of equal-sized classes.
        type: integer
        minimum: 2
      labels:
        description: One label a class, lowest first. The default is the class's interval.
        type: array
        items: &scalar {type: [string, number, boolean]}
    additionalProperties: {type: [string, number, boolean, "null"]}
  drop:
    description: Columns to leave out.
    type: [array, string]
    items: *scalar
  keep:
    description: Columns to use although they look like identifiers, or are the `group` or `time`.
    type: [array, string]
    items: *scalar
  categorical:
    description: Columns to read as categories, whatever they look like.
    type: [array, string]
    items: *scalar
  numeric:
    description: Columns to read as numbers. Any other value in them is an error.
    type: [array, string]
    items: *scalar
  dates:
    description: Columns to read as dates. Any other value in them is an error.
    type: [array, string]
    items: *scalar
  ordered:
    description: >-
      Columns of ranked categories, each with its values from the lowest to the highest, as in
      `{risk: [low, medium, high]}`.
    type: object
    additionalProperties:
      description: An order lists two values or more, from the lowest to the highest.
      type: array
      minItems: 2
      items: *scalar
  missing:
    description: >-
      Values that mean no value, besides an empty cell and `?`: a list for all columns, or a
      mapping from a column to its list.
    type: [array, object, string, number]
    items: *scalar
    additionalProperties:
      type: [array, string, number]
      items: *scalar
  case:
    description: >-
      Whether spellings that differ only in case are one value (`fold`) or not (`keep`). By default
      they are, but among one- and two-letter codes they stop the run.
    enum: [fold, keep]
  group:
    description: >-
      A column, such as a patient or site, whose rows stay on one side of every split. The default
      is an id that repeats, if there is one.
    type: [string, number]
  time:
    description: >-
      A column of dates or numbers. Every test row is then later than the rows learned from. It
      cannot be combined with `group`.
    type: [string, number]
  costs:
    description: >-
      What mistakes cost, by actual and then predicted class, as in `{yes: {no: 10}}`. Other
      mistakes cost 1.
    type: object
    additionalProperties:
      type: object
      additionalProperties: {type: number, minimum: 0}
  duplicates:
    description: >-
      Whether equal rows stay on one side of every split. The default is `together` if a numeric
      attribute or target has fractions or very many values, chance does not explain the equal rows and
      there is no `time`, and otherwise `apart`.
    enum: [together, apart]
  bins_from:
    description: The rows on which bins that ignore the target are fitted.
    enum: [training_rows, all_rows]
    default: training_rows
  columns:
    description: The names of all columns, in order, for a file with no header.
    type: array
    minItems: 1
    items: *scalar
  header:
    description: >-
      Whether the file has a header. With `columns`, `true` replaces the header's names. Without
      them, `false` names the columns `column 1`, `column 2` and so on.
    type: boolean
  header_rows:
    description: >-
      How many rows the header has. Those below the names, such as one of units, are skipped. By
      default they are the leading rows that fit none of the columns.
    type: integer
    minimum: 1
  skip_lines:
    description: Lines to skip at the top of each file. Titles and comments are found without it.
    type: integer
    minimum: 0
  delimiter:
    description: One character, or `comma`, `semicolon`, `tab`, `bar` or `whitespace`.
    type: string
    pattern: "^(.|comma|semicolon|tab|bar|whitespace)$"
  decimal:
    description: The decimal mark, `.` or `,`; or a mapping from a column to its mark.
    type: [string, object]
    pattern: "^[.,]$"
    additionalProperties: {enum: [".", ","]}
  date_format:
    description: A strptime format such as `%d/%m/%Y`, or a mapping from a column to its format.
    type: [string, object]
    additionalProperties: {type: string}
  encoding:
    description: The encoding of text that is not UTF-8, cp1252, or UTF-16 with a byte-order mark.
    type: string
  sheet:
    description: The sheet of a workbook. The default is the one that has the target.
    type: [string, number]
  claims_from:
    description: The publication that makes the claims, as the page should cite it.
    type: string
  claims:
    description: Published claims about this dataset, which the page checks against the run.
    type: array
    items:
      type: object
      additionalProperties: false
      required: [says, test, learners]
      properties:
        says:
          description: The claim in words.
          type: string
        test:
          description: How it is judged.
          enum: [about, ahead, always_ahead, neither_always_ahead]
        learners:
          description: The learners that it is about. In a comparison, the one said to lead is first.
          type: array
          minItems: 1
          uniqueItems: true
          items: {type: string}
        accuracy:
          description: For `about`, the claimed accuracy at full size, as a fraction.
          type: number
          minimum: 0
          maximum: 1
        above:
          description: A comparison covers only training sizes above this.
          type: integer
        up_to:
          description: A comparison covers only training sizes up to this.
          type: integer
      if: {properties: {test: {const: about}}}
      then: {required: [accuracy]}
      else: {properties: {learners: {minItems: 2, maxItems: 2}}}
