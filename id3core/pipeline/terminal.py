"""What a run shows at the terminal: brief progress, warnings, and its result or its fault."""

import logging
import os
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from snakemake.common import NOTHING_TO_BE_DONE_MSG
from snakemake.logging import LogEvent, get_event, logger

from id3core.pipeline.logs import RELAYED, logged
from id3core.progress import clear_progress

PROGRESS_LINES = 5  # where one line cannot be overwritten


def script_of(rule: Any) -> str:
    """A rule's own name is no guide, as a module's user may change it."""
    return Path(str(rule.script or "")).stem


def take_over_terminal(workflow: Any, rules: Collection[str], result: Callable[[], str]) -> None:
    """Snakemake's own log, in .snakemake/log/, stays whole."""
    settings = workflow.output_settings
    if settings.dryrun or settings.quiet:
        return
    for handler in logger.handlers[:]:
        if handler.name == "DefaultStreamHandler":
            logger.removeHandler(handler)
            logger.addHandler(_Terminal(handler, workflow, rules, result))


def _job_name(announcement: Any) -> str:
    return " ".join([announcement.rule_name, *list(announcement.wildcards.values())[:2]])


class _Terminal(logging.Handler):
    """It stands in for Snakemake's handler, and passes on all that it does not put more briefly."""

    def __init__(
        self, usual: Any, workflow: Any, rules: Collection[str], result: Callable[[], str]
    ) -> None:
        super().__init__()
        self.usual, self.workflow, self.rules, self.result = usual, workflow, rules, result
        self.is_tty = sys.stderr.isatty()
        self.is_ours = self.is_brief = self.has_succeeded = False
        self.running: dict[int, Any] = {}  # by job, the record that announced it
        self.progress, self.lines_shown = "", 0
        self.shown: set[str] = set()
        self.causes: list[str | None] = []  # by failed job; None if its log has none
        self.held: list[logging.LogRecord] = []  # Snakemake's warnings and errors

    def emit(self, record: Any) -> None:
        event = get_event(record)
        if event == LogEvent.WORKFLOW_STARTED:
            self._start()
        is_idle = record.msg == NOTHING_TO_BE_DONE_MSG
        if is_idle or (event == LogEvent.PROGRESS and record.done == record.total):
            self.has_succeeded = True
        is_installing = record.module == "conda"  # which takes minutes
        if is_idle or is_installing or not self.is_brief:
            self.usual.handle(record)
        elif event == LogEvent.JOB_INFO:
            self.running[record.jobid] = record
            self._redraw_progress()
        elif event == LogEvent.JOB_FINISHED:
            self._end_job(record.job_id)
        elif event == LogEvent.JOB_ERROR:
            self._end_job(record.jobid, has_failed=True)
        elif event == LogEvent.PROGRESS:
            self._count_progress(record.done, record.total)
        elif record.levelno >= logging.WARNING:
            self.held.append(record)

    def close(self) -> None:
        """Snakemake closes its handlers last of all."""
        if self.is_ours:
            self.is_ours = False
            self._end_run()
        super().close()

    def _start(self) -> None:
        workflow, settings = self.workflow, self.workflow.output_settings
        # A workflow with further rules is someone else's, and so is its terminal.
        self.is_ours = all(script_of(rule) in self.rules for rule in workflow.rules if rule.output)
        wants_detail = settings.verbose or settings.printshellcmds or settings.debug_dag
        self.is_brief = self.is_ours and workflow.local_exec and not wants_detail
        if self.is_brief:
            os.environ[RELAYED] = "1"

    def _end_job(self, number: int, has_failed: bool = False) -> None:
        if not (job := self.running.pop(number, None)):
            return
        for path in job.log:
            for warning in logged(path, "WARNING"):
                self._say(warning)
            if has_failed:
                self.causes += logged(path, "ERROR") or [None]

    def _count_progress(self, done: int, total: int) -> None:
        self.progress = f"{done} of {total} steps done"
        if self.is_tty:
            self._redraw_progress()
        elif (due := PROGRESS_LINES * done // total) > self.lines_shown:
            self.lines_shown = due
            self._say(self.progress)

    def _redraw_progress(self) -> None:
        if self.is_tty:
            jobs = [_job_name(job) for job in self.running.values()]
            line = "; ".join(filter(None, [self.progress, ", ".join(jobs)]))
            width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
            clear_progress()
            print(line[: width - 1], end="", file=sys.stderr, flush=True)

    def _end_run(self) -> None:
        clear_progress()
        are_all_explained = self.causes and None not in self.causes
        for record in [] if are_all_explained else self.held:
            self.usual.handle(record)
        for cause in filter(None, self.causes):
            self._say(cause)
        if self.has_succeeded and (result := self.result()):
            self._say(f"\n{result}")

    def _say(self, text: str) -> None:
        """Once, as several jobs may meet the same fault."""
        if text not in self.shown:
            self.shown.add(text)
            clear_progress()
            print(text, file=sys.stderr, flush=True)
