"""Choose the edges of bins. Intervals are closed on the right, and no bin is empty."""

import math

import numpy as np

from id3core.tree.impurity import x_log_x
from id3core.tree.nodes import TIE


def fit_edges(
    numbers: np.ndarray,
    method: str,
    bins: int,
    labels: np.ndarray | None = None,
    weights: np.ndarray | None = None,
) -> tuple[float, ...]:
    """Rising edges by `quantile`, `uniform` or `mdl`. Only `mdl` looks at the labels."""
    if method == "mdl" or weights is not None:
        order = np.argsort(numbers)
        rising = numbers[order]
    else:
        rising = np.sort(numbers)
    known = int(rising.searchsorted(np.nan))
    rising = rising[:known]
    if known == 0 or rising[0] == rising[-1]:
        return ()
    if weights is not None:
        weights = weights[order[:known]]
    if method == "mdl":
        assert labels is not None
        cuts = _mdl_cuts(rising, labels[order[:known]], weights)
    elif method == "uniform":
        cuts = [_between(rising[0], rising[-1], part / bins) for part in range(1, bins)]
    else:
        cuts = _quantiles(rising, bins, weights)
    return _one_edge_a_gap(rising, cuts)


def _between(low: float, high: float, part: float) -> float:
    return float(low) if low == high else float(low) * (1 - part) + float(high) * part


def _quantiles(rising: np.ndarray, bins: int, weights: np.ndarray | None) -> list[float]:
    """Linear interpolation. A row of weight 3 counts as three rows."""
    # Weights below 1 are scaled up, since the definition needs each row to fill a place.
    ends = None if weights is None else np.cumsum(weights / min(weights.min(), 1))
    last = len(rising) - 1 if ends is None else ends[-1] - 1
    cuts = []
    for part in range(1, bins):
        position = last * part / bins
        low, high = math.floor(position), math.ceil(position)
        fraction = position - low
        if ends is not None:
            low, high = np.minimum(ends.searchsorted((low, high), "right"), len(rising) - 1)
        cuts.append(_between(rising[low], rising[high], fraction))
    return cuts


def _one_edge_a_gap(rising: np.ndarray, cuts: list[float]) -> tuple[float, ...]:
    """Of the cuts that fall between the same two numbers, keep the most central.

    A cut on the greatest number would part nothing, so it moves down to give that number a bin.
    """
    edges: dict[int, float] = {}
    for cut, above in zip(cuts, rising.searchsorted(cuts, "right").tolist(), strict=True):
        if above == 0:  # rounding put it below the least number
            continue
        on_top = above == len(rising)
        above = int(rising.searchsorted(rising[-1])) if on_top else above
        low, high = float(rising[above - 1]), float(rising[above])
        middle = _between(low, high, 0.5)
        cut = middle if on_top else cut
        cut = next(edge for edge in (float(f"{cut:.12g}"), cut, low) if low <= edge < high)
        if above not in edges or abs(cut - middle) < abs(edges[above] - middle):
            edges[above] = cut
    return tuple(sorted(edges.values()))


def _prefix_information(labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Entropy times weight of each prefix, without a table of rows by classes."""
    by_class = np.argsort(labels, kind="stable")
    totals = np.bincount(labels, weights)
    so_far = np.empty(len(labels))  # the weight of a row's own class, up to that row
    so_far[by_class] = np.cumsum(weights[by_class])
    so_far -= (np.cumsum(totals) - totals)[labels]
    return x_log_x(np.cumsum(weights)) - np.cumsum(x_log_x(so_far) - x_log_x(so_far - weights))


def _mdl_cuts(rising: np.ndarray, labels: np.ndarray, weights: np.ndarray | None) -> list[float]:
    """Fayyad and Irani (1993): cut at the best gain for as long as the cut pays for itself."""
    weights = np.ones(len(rising)) if weights is None else weights
    cuts, ranges = [], [(0, len(rising))]
    while ranges:
        start, end = ranges.pop()
        own_labels, own_weights = labels[start:end], weights[start:end]
        gaps = np.flatnonzero(np.diff(rising[start:end]))
        if len(gaps) == 0:
            continue
        low = _prefix_information(own_labels, own_weights)
        high = _prefix_information(own_labels[::-1], own_weights[::-1])[::-1]
        total = own_weights.sum()
        gains = (low[-1] - low[gaps] - high[gaps + 1]) / total
        size = gaps[np.argmax(gains >= gains.max() - TIE)] + 1
        sides = (own_labels, own_labels[:size], own_labels[size:])
        # The paper's k is the number of classes that are present.
        k, k_low, k_high = (int(np.count_nonzero(np.bincount(side))) for side in sides)
        cost = math.log2(max(total - 1, 1)) + math.log2(3**k - 2) - k * low[-1] / total
        cost += k_low * low[size - 1] / own_weights[:size].sum()
        cost += k_high * high[size] / own_weights[size:].sum()
        if k > 1 and gains.max() > max(cost / total, TIE):
            cuts.append(_between(rising[start + size - 1], rising[start + size], 0.5))
            ranges += [(start, start + size), (start + size, end)]
    return cuts
