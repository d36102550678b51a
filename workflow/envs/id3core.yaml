# Used only with --software-deployment-method conda. Snakemake builds it two folders below the
# working directory, so the path is that of a checkout.
channels:
  - conda-forge
dependencies:
  - python >=3.11
  - pip
  - pip:
      - --editable ../..
