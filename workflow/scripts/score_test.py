from typing import TYPE_CHECKING

from id3core.files import write_json
from id3core.pipeline.job import job, settings_of
from id3core.pipeline.settings import FitSettings
from id3core.study.final import score_final_model
from id3core.table.file import read_table

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    settings, given = settings_of(snakemake, FitSettings), snakemake.input
    test = read_table(given.test)
    learning = settings.learning.on(test.task)
    (learner,) = learning.learners
    scores = score_final_model(
        learner,
        learning,
        test,
        model_file=given.get("model"),
        read_table=lambda: read_table(given.table),
        threads=snakemake.threads,
    )
    write_json(snakemake.output.scores, scores)
