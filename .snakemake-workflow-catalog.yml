usage:
  mandatory-flags:
    desc: The workflow imports the id3core package, so run `pip install .` in a clone first.
    flags: ""
  software-stack-deployment:
    conda: true
    apptainer: false
    apptainer+conda: false
  report: true
