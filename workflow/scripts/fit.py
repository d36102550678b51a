from typing import TYPE_CHECKING

from id3core.files import write_json
from id3core.model.file import save_model
from id3core.pipeline.job import job, settings_of
from id3core.pipeline.settings import FitSettings
from id3core.study.curves import Experiment
from id3core.study.metrics import on_test_file
from id3core.table.table import load_table

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    settings = settings_of(snakemake, FitSettings)
    table, test = load_table(snakemake.input.table), load_table(snakemake.input.test)
    experiment, metrics = Experiment(table, settings.learning), []
    for learner, path in zip(settings.learning.learners, snakemake.output.models, strict=True):
        model = experiment.final_model(learner, settings.validation_fraction, snakemake.threads)
        save_model(model, path)
        if len(test):
            metrics.append(on_test_file(learner.name, model, test, snakemake.threads))
    write_json(snakemake.output.tested, metrics)
