from dataclasses import replace
from typing import TYPE_CHECKING

from id3core.files import read_json, write_json
from id3core.model.file import save_model
from id3core.pipeline.job import job
from id3core.study.curves import Experiment
from id3core.study.metrics import on_test_file
from id3core.table.table import load_table

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake) as settings:
    table, test = load_table(snakemake.input.table), load_table(snakemake.input.test)
    experiment, metrics = Experiment.of(table, settings), []
    reading = read_json(snakemake.input.profile)["reading"]
    for learner, path in zip(experiment.learners, snakemake.output.models, strict=True):
        model = experiment.final_model(learner, settings["validation_fraction"], snakemake.threads)
        save_model(replace(model, reading=reading), path)
        if len(test):
            metrics.append({"learner": learner} | on_test_file(model, test, snakemake.threads))
    write_json(snakemake.output.tested, {"metrics": metrics})
