"""Grow a whole tree, on one thread or several. The tree is the same either way."""

import math

import numpy as np

from id3core.threads import parallel_map
from id3core.tree.compact import compact, renumber_steps
from id3core.tree.grow.keys import BY_CLASS
from id3core.tree.grow.loop import Task, grow_nodes
from id3core.tree.grow.records import UNLIMITED, GrowthSettings
from id3core.tree.grow.running_impurity import Measure, x_log_x_table
from id3core.tree.grow.sample import MULTIWAY, Sample
from id3core.tree.grow.steps import NO_NODES, nodes_with_branches, nodes_with_steps
from id3core.tree.grow.subtraction import rows_to_keep_tables
from id3core.tree.grow.workspace import SPAN, Growth, allocate, most_branches, table_shape
from id3core.tree.majority import majorities
from id3core.tree.nodes import LINK, MOMENTS, NODE, Tree
from id3core.tree.tally import StoppedRows, tally

# A thread's share is cut into this many tasks, so that uneven subtrees even out.
TASKS_PER_THREAD = 6
# The top of the tree is split a level at a time, at most this often, to make those tasks.
TOP_LEVELS = 40
# The first guess at the room for links.
LINKS_PER_SLOT, SPARE_LINKS = 16, 2**23
# Rows × depth × attributes × classes, up to which a tree grows in about a second.
MOST_QUICK_WORK = 500_000_000


class _OutOfLinksError(Exception):
    pass


def grow_tree(
    sample: Sample, settings: GrowthSettings, threads: int = 1, keep_steps: bool = False
) -> Tree:
    # Subsets of many categories can need any number of links, so start over if a guess is short.
    n_values = most_branches(sample)
    spare_links = min(n_values**2, SPARE_LINKS)  # for parting the values off one at a time
    links_per_slot = min(n_values, max(LINKS_PER_SLOT, spare_links // sample.n_rows))
    while True:
        try:
            return _Schedule(sample, settings, threads, keep_steps, links_per_slot).grow()
        except _OutOfLinksError:
            links_per_slot *= 4
            sample.lists.sort()


def _most_work(sample: Sample) -> int:
    """A path has one multiway test of an attribute, but may have a two-way test for each row."""
    n_attributes, is_multiway = len(sample.attributes), sample.attributes["style"] == MULTIWAY
    depth = n_attributes if is_multiway.all() else sample.n_rows
    return sample.n_rows * depth * n_attributes * sample.n_classes


class _Schedule:
    def __init__(
        self,
        sample: Sample,
        settings: GrowthSettings,
        threads: int,
        keep_steps: bool,
        links_per_slot: int,
    ) -> None:
        n_rows = sample.n_rows
        self.sample, self.settings = sample, settings
        self.threads = threads if settings.max_leaves == UNLIMITED else 1
        has_wide = len(sample.lists) > 1
        # Scans of wide attributes look up every row count; tables rarely need the large ones.
        n_terms = 1 << (n_rows if has_wide else min(n_rows, 4000)).bit_length()
        table = x_log_x_table(0 if len(sample.weights) else n_terms)
        self.measure = Measure(settings.criterion.impurity, table)

        self.max_branches = most_branches(sample)
        top_slots = min(n_rows, self.max_branches * self.threads * TASKS_PER_THREAD) * TOP_LEVELS
        n_slots = 1 + 2 * n_rows + (top_slots if self.threads > 1 else 0)
        if n_slots * links_per_slot > UNLIMITED:
            raise MemoryError("the tree is too large to grow; limit its depth or its leaves")
        large = rows_to_keep_tables(sample)
        self.growth = Growth(
            nodes=np.empty(n_slots, NODE),
            spans=np.empty(n_slots, SPAN),
            moments=np.empty(n_slots if len(sample.targets) else 0, MOMENTS),
            links=np.empty(n_slots * links_per_slot, LINK),
            spare=np.empty(n_rows, np.int64),
            branch_at=np.empty(n_rows, np.uint32),
            branch_of_row=np.empty(len(sample.labels) if has_wide else 0, np.uint32),
            kept_tables=np.empty((n_rows // large, math.prod(table_shape(sample)))),
            rows_to_keep_tables=large,
            links_per_slot=links_per_slot,
            with_steps=nodes_with_steps(sample) if keep_steps else NO_NODES,
            with_branches=nodes_with_branches(sample) if keep_steps else NO_NODES,
        )
        self.growth.spans[0] = 0
        self.growth.spans[0]["n_rows"] = n_rows
        self.next_slot = 1
        self.is_slow = _most_work(sample) > MOST_QUICK_WORK
        self.steps: dict[int, np.ndarray] = {}
        self.branches: dict[int, np.ndarray] = {}

    def grow(self) -> Tree:
        open_nodes = np.zeros(1, np.int64)
        if self.is_slow:  # if the kernel must be compiled, then here, where Ctrl-C is heard
            self._do(Task(roots=open_nodes[:0], descends=False, first_slot=0, end_slot=0))
        if self.threads == 1:
            self._run([open_nodes], descends=True)
        else:
            self._grow_on_threads(open_nodes)
        return self._finished_tree()

    def _finished_tree(self) -> Tree:
        nodes, links, origin = compact(self.growth.nodes[: self.next_slot], self.growth.links)
        starts, sizes = (self.growth.spans[field][origin] for field in ("start", "n_rows"))
        moments = self.growth.moments.take(origin) if len(self.sample.targets) else None
        del self.growth  # the counts can then reuse its memory
        sizes[nodes["n_children"] > 0] = 0
        stopped = StoppedRows(self.sample.lists[BY_CLASS], starts, sizes, self.sample.weights)
        counts, weights = tally(nodes, stopped, self.sample.n_classes)
        steps = renumber_steps(self.steps, origin, nodes)
        branches = renumber_steps(self.branches, origin, nodes)
        kept_weights = weights if len(self.sample.weights) else None
        tree = Tree(nodes, links, counts, kept_weights, steps, branches, moments=moments)
        nodes["majority"] = majorities(tree.parents, tree.mass)
        return tree

    def _grow_on_threads(self, open_nodes: np.ndarray) -> None:
        nodes, n_rows = self.growth.nodes, self.growth.spans["n_rows"]
        n_tasks = self.threads * TASKS_PER_THREAD
        share = self.sample.n_rows / n_tasks
        for _ in range(TOP_LEVELS):
            is_large = n_rows[open_nodes] > share
            if not is_large.any():
                break
            large = open_nodes[is_large]
            self._run(list(large[:, None]), descends=False)
            children = (n["first_child"] + np.arange(n["n_children"]) for n in nodes[large])
            open_nodes = np.concatenate([open_nodes[~is_large], *children])
        open_nodes = open_nodes[np.argsort(-n_rows[open_nodes], kind="stable")]
        task_of_node = np.cumsum(n_rows[open_nodes]) // (share / 2)
        task_starts = np.flatnonzero(np.diff(task_of_node)) + 1
        self._run(np.split(open_nodes, task_starts), descends=True)

    def _run(self, roots_by_task: list[np.ndarray], descends: bool) -> None:
        """Give each task its nodes, and as many slots as their rows could possibly fill."""
        tasks = []
        for roots in roots_by_task:
            n_rows = self._count_rows(roots)
            n_slots = 2 * n_rows if descends else min(n_rows, self.max_branches)
            tasks.append(Task(roots, descends, self.next_slot, self.next_slot + n_slots))
            self.next_slot += n_slots
        parallel_map(self._do, tasks, self.threads, self.is_slow)

    def _do(self, task: Task) -> None:
        work = allocate(self.sample, self._count_rows(task.roots), self.growth)
        if not grow_nodes(self.sample, self.settings, self.measure, self.growth, work, task):
            raise _OutOfLinksError
        progress = work.progress[0]
        if progress["was_interrupted"]:
            raise KeyboardInterrupt
        kept = slice(progress["n_steps"])
        self.steps.update(zip(work.step_nodes[kept].tolist(), work.steps[kept].copy(), strict=True))
        counts = work.branch_counts[: progress["n_branch_counts"]].copy()
        for slot, first, end in work.branch_nodes[: progress["n_branch_nodes"]].tolist():
            if end > first:
                self.branches[slot] = counts[first:end]

    def _count_rows(self, nodes: np.ndarray) -> int:
        return int(self.growth.spans["n_rows"][nodes].sum())
