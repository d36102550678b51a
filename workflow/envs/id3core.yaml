# Used only with --software-deployment-method conda. These are pyproject.toml's dependencies;
# id3core.post-deploy.sh adds id3core itself, which is in no registry.
channels:
  - conda-forge
dependencies:
  - python >=3.11,<3.14
  - pip
  - pip:
      - beautifulsoup4>=4.13
      - jinja2>=3.1
      - joblib>=1.4
      - jsonschema>=4.21
      - llvmlite
      - matplotlib>=3.9
      - msgspec>=0.19
      - numba>=0.61,<0.69
      - numba<0.63; sys_platform == 'darwin' and platform_machine == 'x86_64'
      - numpy>=2.0
      - pandas>=2.2.2
      - polars>=1.30
      - pyarrow>=19
      - pygments>=2.18
      - python-calamine>=0.12
      - pyyaml>=6
      - requests>=2.32
      - resvg-py>=0.5
      - scikit-learn>=1.6
      - scipy>=1.13
      - snakemake>=9.27
      - threadpoolctl>=3.5
      - urllib3>=2
