"""Choose the part of a tree that fits a page, and which way it runs."""

import heapq
from dataclasses import dataclass, field

from id3core.export.description import Description, Node


@dataclass(frozen=True)
class Page:
    sideways: bool  # the root is on the left, not at the top
    most_ends: int  # boxes with nothing drawn after them, which stand side by side
    most_depth: int


UPRIGHT = Page(sideways=False, most_ends=8, most_depth=8)
SIDEWAYS = Page(sideways=True, most_ends=15, most_depth=4)


@dataclass
class Frame:
    """The children that are drawn, by their parent's index. They may be only its largest."""

    sideways: bool
    children: dict[int, list[Node]] = field(default_factory=dict)

    @property
    def n_nodes(self) -> int:
        return 1 + sum(map(len, self.children.values()))


def _fill(root: Node, page: Page) -> Frame:
    """Open the nodes with the most rows first, for as long as there is room."""
    frame, room = Frame(page.sideways), page.most_ends - 1
    waiting, too_wide = [(0, root.index, root)], []
    while waiting:
        *_, node = heapq.heappop(waiting)
        if node.is_leaf or node.depth == page.most_depth:
            continue
        if len(node.children) - 1 > room:
            too_wide.append(node)
            continue
        frame.children[node.index] = node.children
        room -= len(node.children) - 1
        for child in node.children:
            heapq.heappush(waiting, (-child.rows, child.index, child))
    if too_wide and room >= page.most_ends // 2:
        largest = heapq.nlargest(room, too_wide[0].children, key=lambda child: child.rows)
        frame.children[too_wide[0].index] = sorted(largest, key=lambda child: child.index)
    return frame


def choose_frame(description: Description) -> Frame:
    """All down to the description's `max_depth` if it has one, or else as much as fits a page."""
    if description.max_depth is None:
        frames = (_fill(description.root, page) for page in (UPRIGHT, SIDEWAYS))
        return max(frames, key=lambda frame: frame.n_nodes)
    nodes = list(description.walk())
    sideways = sum(not node.children for node in nodes) > UPRIGHT.most_ends
    return Frame(sideways, {node.index: node.children for node in nodes if node.children})
