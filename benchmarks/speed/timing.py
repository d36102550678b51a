"""Clocks, and a line of the benchmark's table."""

import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

THREADS = 2
GOAL = 2
ENOUGH_SECONDS, MOST_RUNS = 3, 9


@dataclass(frozen=True)
class Line:
    work: str
    ours: str
    beside: str
    result: str
    target: str
    met: bool | None  # None where there is no target


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def faster(work: str, ours: float, peer: str, theirs: float, target: float = GOAL) -> Line:
    ratio, beside = theirs / ours, f"{peer} {duration(theirs)}"
    return Line(
        work, duration(ours), beside, f"{ratio:.1f}× as fast", f"{target}×", ratio >= target
    )


def within(work: str, ours: float, yardstick: str, theirs: float, most: float = 0) -> Line:
    ratio, beside = ours / theirs, f"{yardstick} {duration(theirs)}"
    target, met = (f"≤ {most}×", ratio <= most) if most else ("", None)
    return Line(work, duration(ours), beside, f"{ratio:.1f}× as long", target, met)


def once(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def best(measure: Callable[[], float], least_runs: int = 1) -> float:
    """The shortest of as many runs as fit in a few seconds."""
    times = [measure()]
    while len(times) < least_runs or (len(times) < MOST_RUNS and sum(times) < ENOUGH_SECONDS):
        times.append(measure())
    return min(times)


def timed(work: Callable[[], object], least_runs: int = 1) -> float:
    return best(lambda: once(work), least_runs)


def run(command: Sequence[object], folder: Path, env: dict[str, str] | None = None) -> None:
    words = [str(word) for word in command]
    finished = subprocess.run(
        words, cwd=folder, env=env, text=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    if finished.returncode:
        raise SystemExit(f"{' '.join(words)} failed:\n{finished.stderr}")
