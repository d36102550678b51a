from typing import TYPE_CHECKING

from id3core.pipeline.job import job, settings_of
from id3core.pipeline.parts import join_parts
from id3core.pipeline.settings import EvaluateSettings
from id3core.study.score_files import write_predictions, write_scores
from id3core.study.scores import Outcome
from id3core.table.file import read_table
from id3core.table.splits_file import read_splits

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake) as versions:
    table = read_table(snakemake.input.table)
    splits = read_splits(snakemake.input.splits, len(table))
    learners = settings_of(snakemake, EvaluateSettings).learning.on(table.task).names
    empty = Outcome.empty(learners, len(splits.fold), table)
    outcome, versions_of_parts = join_parts(snakemake.input.parts, into=empty)
    versions.update(versions_of_parts)
    write_scores(snakemake.output.scores, outcome)
    write_predictions(snakemake.output.predictions, outcome, splits, table.target)
