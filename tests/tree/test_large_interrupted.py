"""Ctrl-C stops a fit that would take many minutes, and the next fit works."""

import subprocess
import sys

import pytest

PROGRAM = """
import os, signal, sys, threading
import numpy as np
from id3core import ID3Classifier

# Each test parts one row from the rest.
X, y = np.arange(400_000.0)[:, None], np.arange(400_000) % 2
tree = ID3Classifier(preset=sys.argv[1], numeric="threshold", n_jobs=int(sys.argv[2]))
if tree.preset == "cart":
    tree.set_params(min_samples_leaf="auto")
tree.fit(X[:60], y[:60])
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    tree.fit(X, y, groups=np.arange(len(y)) // 1000)
except KeyboardInterrupt:
    print(ID3Classifier(n_jobs=2).fit(y[:, None], y).get_n_leaves())
"""


@pytest.mark.parametrize(("preset", "threads"), [("id3", 1), ("id3", 2), ("cart", 2)])
def test_a_long_fit_is_interrupted(preset, threads):
    command = [sys.executable, "-c", PROGRAM, preset, str(threads)]
    assert subprocess.check_output(command, text=True, timeout=180) == "2\n"
