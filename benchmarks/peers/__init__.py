"""Other single-tree learners, at their defaults, behind one interface.

(outcome,) = PEERS["J48"].run(frame, labels, [(training_rows, test_rows)])
"""

from functools import partial

from benchmarks.peers import c50, scikit_learn, weka, ydf_cart
from benchmarks.peers.interface import Outcome, Peer, Split

__all__ = ["PEERS", "Outcome", "Peer", "Split"]

PEERS = {
    "scikit-learn, one-hot": Peer(partial(scikit_learn.run, one_hot=True), scikit_learn.version),
    "scikit-learn, codes": Peer(partial(scikit_learn.run, one_hot=False), scikit_learn.version),
    "J48": Peer(partial(weka.run, classifier="J48"), weka.version),
    "C5.0": Peer(c50.run, c50.version),
    "YDF CART": Peer(ydf_cart.run, ydf_cart.version),
}
