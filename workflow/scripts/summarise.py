from typing import TYPE_CHECKING

from id3core.files import read_json, write_json, write_text
from id3core.pipeline.job import job
from id3core.study import findings, records
from id3core.table.table import load_arrays, load_table
from id3core.table.write import write_columns

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake) as settings:
    given, output = snakemake.input, snakemake.output
    table, splits = load_table(given.table), load_arrays(given.splits)["splits"]
    outcome, learners = records.load_outcome(given.outcomes), list(dict(settings["learners"]))
    write_columns(output.scores, records.score_columns(outcome.scores, learners))
    predictions = records.prediction_columns(outcome.predicted, splits, table.target, learners)
    write_columns(output.predictions, predictions, snakemake.threads)

    found = findings.find(table, splits, outcome, learners, settings["claims"])
    found["metrics"] += read_json(given.tested)["metrics"]
    write_json(output.findings, found)
    findings.write_classes(output.classes, found)
    findings.write_confusion(output.confusion, found)
    write_text(output.trace, records.trace(found["curve"]))
    write_json(output.settings, {k: v for k, v in settings.items() if k not in ("code", "claims")})
