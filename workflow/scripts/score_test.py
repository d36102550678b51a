from typing import TYPE_CHECKING

from id3core.files import write_json
from id3core.pipeline.job import job, settings_of
from id3core.pipeline.settings import FitSettings
from id3core.study.final import score_final_estimator, score_final_tree
from id3core.study.learners import OutsideLearner
from id3core.table.file import read_table

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    learning, given = settings_of(snakemake, FitSettings).learning, snakemake.input
    (learner,) = learning.learners
    test = read_table(given.test)
    if isinstance(learner, OutsideLearner):
        scores = score_final_estimator(learner, read_table(given.table), test, learning.seed)
    else:
        scores = score_final_tree(learner.name, given.model, test, snakemake.threads)
    write_json(snakemake.output.scores, scores)
